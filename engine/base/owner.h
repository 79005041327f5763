/* What memory is being allocated for, so that the kernel can name it in a panic. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *kind; /* such as "view"; NULL if there is no owner */
    const char *name; /* may be NULL */
    unsigned serial;  /* differs from one owner to the next */
} Owner;

const Owner *owner_now(void);

/* Names the owner of what is allocated until owner_end(), which takes this call's result. If such
 * pairs are nested, the outermost owner is the one that is named. */
bool owner_begin(const char *kind, const char *name);
void owner_end(bool is_outermost);
