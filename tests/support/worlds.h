/* Random worlds, and a per-pixel model of what a view of one shows. */
#pragma once

#include "canvas.h"
#include "pack_builder.h"

/* Asset 0 is the world, with a layer "changing" that is dynamic and an object "hero" whose sheet
 * is asset 1. */
Pack *any_pack(Canvas *canvas);

/* The same, but larger than a screen, and more like a game's. */
Pack *any_large_pack(Canvas *canvas);

const PackWorld *world_record(const Pack *pack);

void add_soft_alpha(Canvas *canvas, Pack *pack, PackSoftAlpha *soft_alpha, size_t pixel_count);

/* What `behind` looks like through the soft alpha's pixel `index`. */
uint8_t model_blend(const PackSoftAlpha *soft_alpha, int index, uint8_t behind);

typedef struct {
    const PackWorld *world;
    Size size;
    Point camera;
    uint32_t ticks;
} ViewModel;

void model_move_to(ViewModel *model, Point camera);

/* The view's pixel (x, y), with only the planes before the foreground if `background_only`. */
uint8_t model_pixel(const ViewModel *model, int x, int y, bool background_only);
