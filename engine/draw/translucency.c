#include "engine/draw/translucency.h"
#include "engine/base/platform.h"
#include "engine/draw/blitter/look_up.h"
#include "engine/draw/dirty.h"
#include "engine/draw/matcher.h"
#include <string.h>

const Translucency *translucency_new(const Palette *palette, Fixed opacity)
{
    Matcher matcher = {0};
    matcher_start(&matcher, palette);
    matcher_set_opacity(&matcher, opacity);
    Translucency *translucency = memory_alloc(sizeof(Translucency));
    for (int i = 0; i < PALETTE_SIZE; i++) {
        uint8_t *row = (uint8_t *)translucency_row(translucency, (uint8_t)i);
        if (matcher.lowest[i] < i)
            memcpy(row, translucency_row(translucency, matcher.lowest[i]), PALETTE_SIZE);
        else
            matcher_fill_row(&matcher, matcher.palette.colours[i], row);
        translucency->table[i] = (uint8_t)i;
    }
    return translucency;
}

void surface_fill_translucent(const Surface *target, Rect area, uint8_t colour,
                              const Translucency *translucency)
{
    const Rect part = rect_intersect(area, surface_bounds(target));
    if (rect_is_empty(part))
        return;
    const uint8_t *table = translucency_row(translucency, colour);
    const Surface box = surface_to_draw(target, part);
    look_up_box(&box, table);
}
