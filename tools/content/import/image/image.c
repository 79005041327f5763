/* See image.h. */
#include "tools/content/import/image/image.h"

#include "formats/pack.h"

bool image_allow(Job *job, const char *place, int width, int height)
{
    if (width < 1 || height < 1 || width > PACK_MAX_IMAGE_SIDE || height > PACK_MAX_IMAGE_SIDE)
        return job_fail(job, place,
                        "a picture of %dx%d pixels is outside the limits, 1 to %d a side", width,
                        height, PACK_MAX_IMAGE_SIDE);
    return job_spend(job, place, LIMIT_IMAGE_PIXELS, (uint64_t)width * (uint64_t)height);
}

Image *image_new(Job *job, const char *place, int width, int height)
{
    if (!image_allow(job, place, width, height))
        return NULL;
    Image *image = JOB_NEW(job, Image, 1);
    *image = (Image){width, height, JOB_NEW(job, uint32_t, (size_t)width * (size_t)height)};
    return image;
}

void image_clear_colour(Image *image, uint32_t colour)
{
    for (size_t i = 0; colour && i < (size_t)image->width * (size_t)image->height; i++)
        if (image->pixels[i] == colour)
            image->pixels[i] = 0;
}
