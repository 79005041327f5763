/* An image: pixels in full colour, with alpha. */
#pragma once

#include "tools/content/import/image/codec.h"
#include "tools/content/job/job.h"

#define ARGB_OPAQUE 0xFF000000U
#define ARGB_WHITE  0xFFFFFFFFU

typedef struct {
    int width, height;
    uint32_t *pixels; /* 0xAARRGGBB, premultiplied, row by row */
} Image;

static inline uint32_t argb_alpha(uint32_t pixel)
{
    return pixel >> 24;
}

static inline uint32_t argb_from_rgba(const uint8_t rgba[4])
{
    return (uint32_t)rgba[3] << 24 | (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
}

static inline uint32_t argb_premultiplied(uint32_t colour)
{
    const uint32_t alpha = argb_alpha(colour);
    uint32_t pixel = alpha;
    for (int shift = 16; shift >= 0; shift -= 8)
        pixel = pixel << 8 | ((uint8_t)(colour >> shift) * alpha + UINT8_MAX / 2) / UINT8_MAX;
    return pixel;
}

static inline Rect image_rect(const Image *image)
{
    return (Rect){0, 0, image->width, image->height};
}

/* Counts an image of this size towards the limits. False, and a fault, if it passes them. */
bool image_allow(Job *job, const char *place, int width, int height);

/* Transparent. NULL if it would pass the limits. */
Image *image_new(Job *job, const char *place, int width, int height);

/* Makes every pixel of this opaque colour transparent. 0 stands for none. */
void image_clear_colour(Image *image, uint32_t colour);

typedef struct {
    Image image;
    const uint8_t *indices; /* with `palette`, NULL unless they were wanted and the file has them */
    const Palette *palette;
} ImageFile;
