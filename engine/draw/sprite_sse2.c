/* A short cut for the commonest sprites: 16 or 32 wide, unflipped, and not cut at the sides. With
 * SSE2 their rows are so quick that one more call would cost a tenth of the time. */
#include "engine/draw/blitter/vectors.h"

#include "engine/draw/blitter/loop_strips.h"
#include "engine/draw/sprite.h"

ALWAYS_INLINE void overlay_rows(const Surface *target, const Sprite *sprite, Point at, int width)
{
    const Surface *image = &sprite->image;
    int top = sprite->blank_above, end = image->height - sprite->blank_below;
    if (RARELY(at.y < 0 || at.y > target->height - image->height)) {
        if (at.y <= -end || at.y >= target->height - top)
            return;
        top = int_max(top, -at.y);
        end = int_min(end, target->height - at.y);
    }
    const Block block = {.target =
                             pixels_to_draw(target, (Rect){at.x, at.y + top, width, end - top}),
                         .source = pixel_address(image, 0, top),
                         .target_pitch = target->pitch,
                         .source_pitch = image->pitch,
                         .height = end - top};
    strip(OVERLAY_KEYED, &block, 0, width);
}

FAST_CALL void sprite_draw_sse2(const Surface *target, const Sprite *sprite, Flip flip, int x,
                                int y)
{
    const Point at = {x, y};
    const bool is_plain = flip == FLIP_NONE && x >= 0 && x <= target->width - sprite->image.width;
    if (USUALLY(is_plain && sprite->image.width == 16))
        overlay_rows(target, sprite, at, 16);
    else if (is_plain && sprite->image.width == 32)
        overlay_rows(target, sprite, at, 32);
    else
        sprite_draw_any(target, sprite, flip, x, y);
}
