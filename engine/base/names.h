/* Looking things up by name, with a panic that says what there is to choose from. */
#pragma once

#include <stdbool.h>

/* The name of item `index`; "" for one that has none or is not to be offered. */
typedef const char *NameOf(const void *items, int index);

bool names_have(const char *name, const void *items, int count, NameOf *name_of);

/* The index of the first item called `name`. `kind` is the panic's noun for an item, such as
 * "layer". */
int names_find(const char *kind, const char *name, const void *items, int count, NameOf *name_of);
