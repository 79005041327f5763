/* Glass and text are slow to draw. This keeps a picture of them, and of what lay behind, so that
 * they are drawn again only when that changes. */
#pragma once

#include <tileboot.h>

typedef struct {
    Surface place; /* a window on the stage */
    Surface behind, shown;
    bool is_valid; /* clear it when what is drawn there changes */
} Kept;

Kept kept_new(const Surface *target, Rect area);

/* Once the level is drawn. If it returns false, draw there, and then call kept_note(). */
bool kept_show(Kept *kept);
void kept_note(Kept *kept);
