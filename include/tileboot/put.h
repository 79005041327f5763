/* Copying pixels from one surface to another: a blit.
 *
 *     const Surface behind = surface_copy(screen());
 *     surface_put(screen(), &behind, (Point){0, 0}, PUT_PSET);
 *
 * The names are those of QBasic's GET and PUT. Its SCREEN 13 arrays are here too: the width times 8
 * and the height, 16 bits each, then the pixels. */
#pragma once

#include <stddef.h>
#include <tileboot/surface.h>

typedef enum {
    PUT_PSET,   /* copy */
    PUT_PRESET, /* copy, with every bit inverted */
    PUT_AND,
    PUT_OR,
    PUT_XOR, /* twice restores the target */
} PutAction;

/* GET: a copy of `area` that lasts until the scene ends. Pixels off the source are 0. */
Surface surface_get(const Surface *source, Rect area);

/* PUT: copies `source`, colour 0 too, with its top left corner at `at`. They may be windows into
 * one surface. */
void surface_put(const Surface *target, const Surface *source, Point at, PutAction action);

/* A surface whose pixels are the array's own. Empty if `size` bytes hold no whole image. */
Surface surface_over_array(void *array, size_t size);

/* Returns the bytes that the array takes, and writes it if `capacity` is that large.
 * Returns 0 for a surface that no array can hold: wider than 8191 or taller than 65535. */
size_t surface_to_array(const Surface *source, void *array, size_t capacity);
