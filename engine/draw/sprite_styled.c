#include "engine/draw/sprite.h"
#include "engine/draw/sprite_mapped.h"

enum { PIVOT_MAX = INT16_MAX, FAR_AWAY = 1 << 28 };

static bool is_mapped(const SpriteStyle *style)
{
    return (style->scale != 0 && style->scale != FIXED_ONE) ||
           (style->scale_y != 0 && style->scale_y != FIXED_ONE) || style->angle % ANGLE_TURN != 0;
}

ALWAYS_INLINE void keep_within(int *value, int limit)
{
    if (RARELY((unsigned)*value + (unsigned)limit > 2U * (unsigned)limit))
        *value = *value < 0 ? -limit : limit;
}

/* Replaces a scale of 0 with `otherwise`, and limits it. False if it is too small to draw at. */
ALWAYS_INLINE bool settle_scale(Fixed *scale, Fixed otherwise)
{
    if (*scale == 0)
        *scale = otherwise;
    else if (RARELY(*scale < SCALE_MIN))
        return false;
    else if (RARELY(*scale > SCALE_MAX))
        *scale = SCALE_MAX;
    return true;
}

/* The image less its blank rows. The pivot keeps its place on it. */
ALWAYS_INLINE Surface trimmed_image(const Sprite *part, SpriteStyle *style)
{
    Surface image = {.pixels = part->image.pixels,
                     .width = part->image.width,
                     .height = part->image.height,
                     .pitch = part->image.pitch};
    const int blank_before = style->flip & FLIP_Y ? part->blank_below : part->blank_above;
    if (USUALLY(style->pivot.y - blank_before >= -PIVOT_MAX)) {
        style->pivot.y -= blank_before;
        image.pixels = pixel_address(&image, 0, part->blank_above);
        image.height -= part->blank_above + part->blank_below;
    }
    return image;
}

/* Clamps the position, the image and the style to the limits in sprite_mapped.h, and draws. */
NEVER_INLINE void draw_mapped(const Surface *target, const Sprite *part, SpriteStyle *style,
                              Point at, const uint8_t *blend_table)
{
    if (!settle_scale(&style->scale, FIXED_ONE) || !settle_scale(&style->scale_y, style->scale))
        return;
    keep_within(&at.x, FAR_AWAY);
    keep_within(&at.y, FAR_AWAY);
    keep_within(&style->pivot.x, PIVOT_MAX);
    keep_within(&style->pivot.y, PIVOT_MAX);
    Surface image = trimmed_image(part, style);
    if (image.width == 0 || image.height == 0)
        return;
    keep_within(&image.width, MAPPED_SIDE_MAX);
    keep_within(&image.height, MAPPED_SIDE_MAX);
    style->angle &= ANGLE_TURN - 1;
    if (style->angle % (ANGLE_TURN / 2) == 0)
        sprite_draw_upright(target, &image, at, (Paint){style, blend_table});
    else
        sprite_draw_turned(target, &image, at, (Paint){style, blend_table});
}

/* Returns false, having drawn nothing, if the compiled sprite cannot be used. */
static bool recolour_compiled(const Surface *target, const Sprite *part, Point corner,
                              const SpriteStyle *style)
{
    if (!part->compiled || target->pitch != COMPILED_PITCH || style->translucency ||
        style->flip & FLIP_Y || !sprite_is_inside(target, part, corner))
        return false;
    uint8_t *pixels = pixels_to_draw(target, sprite_box(part, corner));
    if (style->flash)
        compiled_draw_flashed(pixels, part->compiled, style->flip & FLIP_X, style->flash_colour);
    else
        compiled_draw_mapped(pixels, part->compiled, style->flip & FLIP_X, style->colour_map);
    return true;
}

NEVER_INLINE void draw_painted(const Surface *target, const Sprite *part, Point corner, Paint paint)
{
    const SpriteStyle *style = paint.style;
    Block block;
    if (paint_is_plain(paint))
        sprite_draw(target, part, corner, style->flip);
    else if (!recolour_compiled(target, part, corner, style) &&
             sprite_block(target, part, corner, style->flip, &block))
        paint_block(&block, paint, style->flip & FLIP_X);
}

/* May change the style. */
ALWAYS_INLINE void draw_part(const Surface *target, const Sprite *part, Point at,
                             SpriteStyle *style, const uint8_t *blend_table)
{
    if (is_mapped(style)) {
        draw_mapped(target, part, style, at, blend_table);
        return;
    }
    /* Unsigned, since this may overflow. If it does, the corner is still far off the target. */
    const Point corner = {(int)((unsigned)at.x - (unsigned)style->pivot.x),
                          (int)((unsigned)at.y - (unsigned)style->pivot.y)};
    const Paint paint = {style, blend_table};
    const uint8_t *table = paint_blend_table(paint);
    if (table)
        sprite_blend(target, part, corner, style->flip, table);
    else
        draw_painted(target, part, corner, paint);
}

/* draw_part() with a copy of the style, which leaves the caller's as it was. */
NEVER_INLINE void draw_part_anew(const Surface *target, const Sprite *part, Point at,
                                 SpriteStyle style, const uint8_t *blend_table)
{
    draw_part(target, part, at, &style, blend_table);
}

NEVER_INLINE void draw_translucent(const Surface *target, const Sprite *sprite, Point at,
                                   const SpriteStyle *style)
{
    const Sprite opaque = sprite_opaque_part(sprite);
    const Sprite blend_indices = sprite_translucent_part(sprite);
    draw_part_anew(target, &opaque, at, *style, NULL);
    draw_part_anew(target, &blend_indices, at, *style, sprite->soft_alpha->table);
}

void sprite_draw_styled(const Surface *target, const Sprite *sprite, Point at, SpriteStyle style)
{
    if (sprite->soft_alpha)
        draw_translucent(target, sprite, at, &style);
    else
        draw_part(target, sprite, at, &style, NULL);
}
