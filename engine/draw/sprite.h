/* What the ways of drawing a sprite share.
 *
 * A sprite with soft alpha is drawn in two parts: first its opaque pixels, and then its translucent
 * ones. Its masks and blank rows describe the opaque part. */
#pragma once

#include "engine/base/compiler.h"
#include "engine/draw/blitter/blend.h"
#include "engine/draw/clip.h"
#include "engine/draw/dirty.h"

/* Shared by the sprites of a sheet. The three arrays have a byte for each of the sheet's pixels. */
typedef struct SoftAlpha {
    uint8_t *image, *opaque, *blend_indices;
    const uint8_t *table; /* see PackSoftAlpha */
} SoftAlpha;

/* Each part is returned as a sprite without soft alpha. */
static inline Sprite sprite_opaque_part(const Sprite *sprite)
{
    Sprite part = *sprite;
    if (sprite->soft_alpha)
        part.image.pixels =
            sprite->soft_alpha->opaque + (part.image.pixels - sprite->soft_alpha->image);
    part.soft_alpha = NULL;
    return part;
}

/* The result's pixels are blend indices, and its masks must not be used. */
static inline Sprite sprite_translucent_part(const Sprite *sprite)
{
    Sprite part = {.image = sprite->image,
                   .masks = sprite->masks,
                   .blank_above = sprite->hard_above,
                   .blank_below = sprite->hard_below};
    part.image.pixels =
        sprite->soft_alpha->blend_indices + (part.image.pixels - sprite->soft_alpha->image);
    return part;
}

static inline bool sprite_is_inside(const Surface *target, const Sprite *sprite, Point at)
{
    return at.x >= 0 && at.y >= 0 && at.x <= target->width - sprite->image.width &&
           at.y <= target->height - sprite->image.height;
}

/* Clips a sprite, less its blank rows, and lists it as dirty. False if nothing shows. For
 * FLIP_X the block must be drawn mirrored. */
ALWAYS_INLINE bool sprite_block(const Surface *target, const Sprite *sprite, Point at, Flip flip,
                                Block *block)
{
    const Surface *image = &sprite->image;
    Rect part;
    if (!clip_picture(target, at, surface_size(image), &part))
        return false;
    const int blank_before = flip & FLIP_Y ? sprite->blank_below : sprite->blank_above;
    const int blank_after = sprite->blank_above + sprite->blank_below - blank_before;
    const int end = int_min(part.y + part.height, image->height - blank_after);
    part.y = int_max(part.y, blank_before);
    part.height = end - part.y;
    if (part.height <= 0)
        return false;

    const int left = flip & FLIP_X ? image->width - part.x - part.width : part.x;
    const int top = flip & FLIP_Y ? image->height - 1 - part.y : part.y;
    const ptrdiff_t offset = (ptrdiff_t)top * image->pitch + left;
    *block = (Block){
        .target =
            pixels_to_draw(target, (Rect){at.x + part.x, at.y + part.y, part.width, part.height}),
        .source = image->pixels + offset,
        .masks = sprite->masks + offset,
        .target_pitch = target->pitch,
        .source_pitch = flip & FLIP_Y ? -image->pitch : image->pitch,
        .width = part.width,
        .height = part.height,
    };
    return true;
}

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

/* Blends a sprite that is neither scaled nor turned. blitter/blend.h describes `table`. */
ALWAYS_INLINE void sprite_blend(const Surface *target, const Sprite *sprite, Point at, Flip flip,
                                const uint8_t *table)
{
    Block block;
    if (USUALLY(sprite_is_inside(target, sprite, at) && !(flip & FLIP_Y))
            ? sprite_block_inside(target, sprite, at, &block)
            : sprite_block(target, sprite, at, flip, &block))
        blend_block(&block, table, flip & FLIP_X);
}
