/* Image files to pixels and back, through ImageMagick. It needs no job, so screenshots use it too.
 *
 * ImageMagick knows hundreds of formats, and runs other programs for some. It is always told the
 * format, and so never guesses. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <tileboot/geometry.h>
#include <tileboot/palette.h>

#define CODEC_FORMATS "PNG, BMP, JPEG, GIF, PCX, TGA or WebP"

enum { CODEC_CHANNELS = 4, CODEC_ALPHA = 3 };

/* The caller frees both lists with g_free(). */
typedef struct {
    Size size;
    uint8_t *rgba;    /* row by row, not premultiplied */
    uint8_t *indices; /* into `palette`; NULL unless they were wanted, and the file has them */
    Palette palette;
} Decoded;

/* ImageMagick's name for the format; NULL if it is none of ours. */
const char *codec_format(GBytes *bytes);

/* `format` is such a name. This reads only the header. */
bool codec_measure(const char *format, GBytes *bytes, Size *size, GError **error);

/* Of an animation, the first frame. */
bool codec_decode(const char *format, GBytes *bytes, bool wants_indices, Decoded *decoded,
                  GError **error);

/* `rgb` has three bytes a pixel. */
GBytes *codec_encode_png(Size size, const uint8_t *rgb, GError **error);

/* For codec.c: what ImageMagick needs before it reads a file, and what it gets wrong. */
void codec_start_with_limits(void (*start)(void));
bool codec_declared_size(GBytes *bytes, Size *size);
GBytes *codec_padded(GBytes *bytes);
GBytes *codec_without_transparency(GBytes *bytes);
void codec_mend(GBytes *bytes, Decoded *decoded);
