/* See image_file.h. */
#include "tools/content/import/image_file.h"

#include "tools/content/import/aseprite/aseprite.h"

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
    if (codec_measure(format, bytes, &size, &error) &&
        image_allow(job, place, size.width, size.height) &&
        codec_decode(format, bytes, wants_indices, &decoded, &error)) {
        ImageFile *file = keep(job, &decoded);
        if (decoded.size.width == size.width && decoded.size.height == size.height)
            return file;
    }
    job_fail(job, place, "%s", error ? error->message : "the image's header is damaged");
    return NULL;
}

ImageFile *image_load(Job *job, const char *place, const char *path, bool wants_indices)
{
    g_autoptr(GBytes) bytes = job_read_file(job, place, path);
    return bytes ? image_decode(job, job_printf(job, "%s: %s", place, path), bytes, wants_indices)
                 : NULL;
}
