/* Drawing a stamp by one of Tiled's blend modes. See stamp.h. */
#include "tools/content/bake/stamp.h"

#include <math.h>

static const pixman_op_t operations[] = {
    [BLEND_NORMAL] = PIXMAN_OP_OVER,
    [BLEND_ADD] = PIXMAN_OP_ADD,
    [BLEND_MULTIPLY] = PIXMAN_OP_MULTIPLY,
    [BLEND_SCREEN] = PIXMAN_OP_SCREEN,
    [BLEND_OVERLAY] = PIXMAN_OP_OVERLAY,
    [BLEND_DARKEN] = PIXMAN_OP_DARKEN,
    [BLEND_LIGHTEN] = PIXMAN_OP_LIGHTEN,
    [BLEND_COLOUR_DODGE] = PIXMAN_OP_COLOR_DODGE,
    [BLEND_COLOUR_BURN] = PIXMAN_OP_COLOR_BURN,
    [BLEND_HARD_LIGHT] = PIXMAN_OP_HARD_LIGHT,
    [BLEND_SOFT_LIGHT] = PIXMAN_OP_SOFT_LIGHT,
    [BLEND_DIFFERENCE] = PIXMAN_OP_DIFFERENCE,
    [BLEND_EXCLUSION] = PIXMAN_OP_EXCLUSION,
};

static void composite(const Stamp *stamp, StampStep step, pixman_image_t *target, Point at)
{
    pixman_image_composite32(operations[stamp->mode], step.image, NULL, target, 0, 0, 0, 0,
                             at.x + step.box.x, at.y + step.box.y, step.box.width, step.box.height);
}

static uint32_t faded(uint32_t before, uint32_t after, double opacity)
{
    uint32_t pixel = ARGB_OPAQUE;
    for (int shift = 0; shift < 24; shift += CHAR_BIT) {
        const int from = (uint8_t)(before >> shift);
        pixel |= (uint32_t)lround(from + ((uint8_t)(after >> shift) - from) * opacity) << shift;
    }
    return pixel;
}

bool stamp_draw(const Stamp *stamp, StampStep step, pixman_image_t *target, Point at)
{
    if (stamp->mode == BLEND_NORMAL) {
        composite(stamp, step, target, at);
        return true;
    }
    uint32_t *pixels = pixman_image_get_data(target);
    const size_t count =
        (size_t)pixman_image_get_width(target) * (size_t)pixman_image_get_height(target);
    for (size_t i = 0; i < count; i++)
        if (argb_alpha(pixels[i]) != UINT8_MAX)
            return false;
    g_autofree uint32_t *before =
        stamp->opacity < 1 ? g_memdup2(pixels, count * sizeof *pixels) : NULL;
    composite(stamp, step, target, at);
    for (size_t i = 0; before && i < count; i++)
        pixels[i] = faded(before[i], pixels[i], stamp->opacity);
    return true;
}
