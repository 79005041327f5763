/* A sprite is a picture whose colour 0 is transparent. One from a file with soft alpha is drawn
 * with it; in its `image`, and for collisions, a pixel is there if it is more than half opaque. */
#pragma once

#include <tileboot/surface.h>

typedef enum { FLIP_NONE, FLIP_X, FLIP_Y, FLIP_BOTH } Flip;

typedef struct {
    Surface image;

    /* Private, and worked out from the image, which must not change afterwards. */
    const uint8_t *masks;         /* 0xFF for each transparent pixel, laid out like the image */
    int blank_above, blank_below; /* rows with nothing to draw */
    const struct CompiledSprite *compiled; /* a faster form for old PCs, or NULL */
    const struct SoftAlpha *soft_alpha;    /* its soft alpha, or NULL */
    uint16_t hard_above, hard_below;       /* rows with no soft alpha */
} Sprite;

/* A sprite with its own copy of `image`. It lasts until the scene ends. */
Sprite sprite_new(const Surface *image);

/* The part of `area` that lies on `sprite`, sharing its memory. On a PC without SSE2, it draws more
 * slowly than a small sprite from sprite_new() or a sheet. */
Sprite sprite_cut(const Sprite *sprite, Rect area);

/* `at` is the top left corner, flipped or not. */
void sprite_draw(const Surface *target, const Sprite *sprite, Point at, Flip flip);

/* What the sprite covers when drawn at `at`; for box collision with rect_overlaps(). */
static inline Rect sprite_box(const Sprite *sprite, Point at)
{
    return rect_at(at, surface_size(&sprite->image));
}

/* Pixel-exact collision: whether drawing both would put two opaque pixels in one place. */
bool sprite_touches(const Sprite *a, Point a_at, Flip a_flip, const Sprite *b, Point b_at,
                    Flip b_flip);
