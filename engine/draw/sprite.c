#include "engine/draw/sprite.h"
#include "engine/base/owner.h"
#include "engine/draw/compile.h"
#include <tileboot/put.h>
#include <tileboot/sprite.h>

static bool row_is_blank(const Surface *image, int y)
{
    const uint8_t *row = pixel_address(image, 0, y);
    for (int x = 0; x < image->width; x++)
        if (row[x] != 0)
            return false;
    return true;
}

static Sprite sprite_of(Surface image, const uint8_t *masks)
{
    int top = 0;
    int bottom = image.height;
    while (top < bottom && row_is_blank(&image, top))
        top++;
    while (top < bottom && row_is_blank(&image, bottom - 1))
        bottom--;
    return (Sprite){image, masks, .blank_above = top, .blank_below = image.height - bottom};
}

Sprite sprite_new(const Surface *image)
{
    const bool owns = owner_begin("sprite", NULL);
    const Surface copy = surface_copy(image);
    Sprite sprite =
        sprite_of(copy, masks_new(copy.pixels, (size_t)copy.pitch * (size_t)copy.height));
    sprite.compiled = compiled_new(&copy, &(size_t){0});
    owner_end(owns);
    return sprite;
}

Sprite sprite_cut(const Sprite *sprite, Rect area)
{
    const Surface whole = sprite_opaque_part(sprite).image;
    const Surface opaque = surface_window(&whole, area);
    Sprite part = sprite_of(opaque, sprite->masks + (opaque.pixels - whole.pixels));
    part.image = surface_window(&sprite->image, area);
    part.soft_alpha = sprite->soft_alpha;
    if (part.soft_alpha) { /* counts cut to 16 bits are too low, which does no harm */
        const Sprite blend_indices = sprite_of(sprite_translucent_part(&part).image, NULL);
        part.hard_above = (uint16_t)blend_indices.blank_above;
        part.hard_below = (uint16_t)blend_indices.blank_below;
    }
    return part;
}

/* These take x and y, because GCC copies a Point each time that it passes one on. */
NEVER_INLINE FAST_CALL void draw_masked(const Surface *target, const Sprite *sprite, Flip flip,
                                        int x, int y)
{
    Block block;
    if (!sprite_block(target, sprite, (Point){x, y}, flip, &block))
        return;
    if (flip & FLIP_X)
        blitter_for(target)->overlay_mirrored(&block);
    else
        blitter_for(target)->overlay(&block);
}

NEVER_INLINE FAST_CALL void draw_compiled(const Surface *target, const Sprite *sprite, Flip flip,
                                          int x, int y)
{
    uint8_t *corner = pixels_to_draw(target, sprite_box(sprite, (Point){x, y}));
    if (flip & FLIP_X)
        compiled_draw_mirrored(corner, sprite->compiled);
    else
        compiled_draw(corner, sprite->compiled);
}

ALWAYS_INLINE void draw_opaque(const Surface *target, const Sprite *sprite, Point at, Flip flip)
{
    if (compiled_suits(target->tier, target->pitch) && sprite->compiled && !(flip & FLIP_Y) &&
        sprite_is_inside(target, sprite, at))
        draw_compiled(target, sprite, flip, at.x, at.y);
    else
        draw_masked(target, sprite, flip, at.x, at.y);
}

NEVER_INLINE void draw_opaque_part(const Surface *target, const Sprite *sprite, Point at, Flip flip)
{
    const Sprite opaque = sprite_opaque_part(sprite);
    draw_opaque(target, &opaque, at, flip);
}

NEVER_INLINE FAST_CALL void draw_translucent(const Surface *target, const Sprite *sprite, Flip flip,
                                             int x, int y)
{
    const Point at = {x, y};
    if (sprite->blank_above < sprite->image.height)
        draw_opaque_part(target, sprite, at, flip);
    const Sprite blend_indices = sprite_translucent_part(sprite);
    sprite_blend(target, &blend_indices, at, flip, sprite->soft_alpha->table);
}

void sprite_draw(const Surface *target, const Sprite *sprite, Point at, Flip flip)
{
    if (RARELY(sprite->soft_alpha != NULL))
        draw_translucent(target, sprite, flip, at.x, at.y);
    else
        draw_opaque(target, sprite, at, flip);
}

/* How to read a flipped sprite's pixels in the order in which they are drawn. */
typedef struct {
    const uint8_t *first;
    ptrdiff_t across, down;
} Reader;

static Reader reader_from(const Sprite *sprite, Flip flip, Point start)
{
    const Surface *image = &sprite->image;
    return (Reader){
        .first = pixel_address(image, flip & FLIP_X ? image->width - 1 - start.x : start.x,
                               flip & FLIP_Y ? image->height - 1 - start.y : start.y),
        .across = flip & FLIP_X ? -1 : 1,
        .down = flip & FLIP_Y ? -image->pitch : image->pitch,
    };
}

bool sprite_touches(const Sprite *a, Point a_at, Flip a_flip, const Sprite *b, Point b_at,
                    Flip b_flip)
{
    const Rect shared = rect_intersect(sprite_box(a, a_at), sprite_box(b, b_at));
    if (rect_is_empty(shared))
        return false;
    const Reader one = reader_from(a, a_flip, point_subtract(rect_corner(shared), a_at));
    const Reader other = reader_from(b, b_flip, point_subtract(rect_corner(shared), b_at));
    for (int y = 0; y < shared.height; y++)
        for (int x = 0; x < shared.width; x++)
            if (one.first[y * one.down + x * one.across] &&
                other.first[y * other.down + x * other.across])
                return true;
    return false;
}
