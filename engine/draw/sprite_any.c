/* Drawing a sprite that no short cut suits. */
#include "engine/draw/sprite.h"

FAST_CALL void sprite_draw_any(const Surface *target, const Sprite *sprite, Flip flip, int x, int y)
{
    Block block;
    if (!sprite_block(target, sprite, (Point){x, y}, flip, &block))
        return;
    if (flip & FLIP_X)
        blitter_for(target)->overlay_mirrored(&block);
    else
        blitter_for(target)->overlay(&block);
}
