/* See image.h. */
#include "tools/content/import/image/image.h"

#include "formats/pack.h"
#include "tools/content/import/aseprite/aseprite.h"

static bool allow(Job *job, const char *place, int width, int height)
{
    if (width < 1 || height < 1 || width > PACK_MAX_IMAGE_SIDE || height > PACK_MAX_IMAGE_SIDE)
        return job_fail(job, place,
                        "a picture of %dx%d pixels is outside the limits, 1 to %d a side", width,
                        height, PACK_MAX_IMAGE_SIDE);
    return job_spend(job, place, LIMIT_IMAGE_PIXELS, (uint64_t)width * (uint64_t)height);
}

Image *image_new(Job *job, const char *place, int width, int height)
{
    if (!allow(job, place, width, height))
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

bool image_is_known(GBytes *bytes)
{
    return aseprite_is_file(bytes) || codec_format(bytes) != NULL;
}

/* Takes over the memory of `decoded`. */
static ImageFile *keep(Job *job, const Decoded *decoded)
{
    uint32_t *pixels = job_own(job, decoded->rgba, g_free);
    for (size_t i = 0; i < (size_t)decoded->size.width * (size_t)decoded->size.height; i++)
        pixels[i] = argb_premultiplied(argb_from_rgba(&decoded->rgba[i * CODEC_CHANNELS]));
    ImageFile *file = JOB_NEW(job, ImageFile, 1);
    file->image = (Image){decoded->size.width, decoded->size.height, pixels};
    if (decoded->indices) {
        file->indices = job_own(job, decoded->indices, g_free);
        file->palette = job_own(job, g_memdup2(&decoded->palette, sizeof(Palette)), g_free);
    }
    return file;
}

ImageFile *image_decode(Job *job, const char *place, GBytes *bytes, bool wants_indices)
{
    if (aseprite_is_file(bytes))
        return aseprite_first_frame(job, place, bytes, wants_indices);
    const char *format = codec_format(bytes);
    if (!format) {
        job_fail(job, place, "it is not an Aseprite file or a " CODEC_FORMATS " image");
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    Size size;
    Decoded decoded;
    if (codec_measure(format, bytes, &size, &error) && allow(job, place, size.width, size.height) &&
        codec_decode(format, bytes, wants_indices, &decoded, &error)) {
        ImageFile *file = keep(job, &decoded);
        if (decoded.size.width == size.width && decoded.size.height == size.height)
            return file;
    }
    job_fail(job, place, "%s", error ? error->message : "the image's header is damaged");
    return NULL;
}
