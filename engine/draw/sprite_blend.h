/* Blending a sprite that is neither scaled nor turned. */
#pragma once

#include "engine/draw/blitter/blend.h"
#include "engine/draw/sprite.h"

/* A short cut for sprite_block(), where the sprite is inside the target and not upside down. The
 * block has no masks. */
ALWAYS_INLINE bool sprite_block_inside(const Surface *target, const Sprite *sprite, Point at,
                                       Block *block)
{
    const Surface *image = &sprite->image;
    const Rect area = {at.x, at.y + sprite->blank_above, image->width,
                       image->height - sprite->blank_above - sprite->blank_below};
    if (rect_is_empty(area))
        return false;
    *block = (Block){.target = pixels_to_draw(target, area),
                     .source = pixel_address(image, 0, sprite->blank_above),
                     .target_pitch = target->pitch,
                     .source_pitch = image->pitch,
                     .width = area.width,
                     .height = area.height};
    return true;
}

/* `table` is as blitter/blend.h wants it. */
ALWAYS_INLINE void sprite_blend(const Surface *target, const Sprite *sprite, Point at, Flip flip,
                                const uint8_t *table)
{
    Block block;
    if (USUALLY(sprite_is_inside(target, sprite, at) && !(flip & FLIP_Y))
            ? sprite_block_inside(target, sprite, at, &block)
            : sprite_block(target, sprite, at, flip, &block))
        blend_block(&block, table, flip & FLIP_X);
}
