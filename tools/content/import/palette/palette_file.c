/* See palette_file.h. */
#include "tools/content/import/palette/palette_file.h"

#include "tools/content/import/image_file.h"
#include "tools/content/import/qbasic/qbasic.h"
#include <string.h>

typedef struct {
    char name[4];
    uint32_t size;
} Chunk;

enum { RIFF_HEADER_SIZE = 12, RIFF_COLOUR_SIZE = 4 };

static bool is_riff(GBytes *bytes)
{
    const char *header = g_bytes_get_region(bytes, RIFF_HEADER_SIZE, 0, 1);
    return header && !memcmp(header, "RIFF", 4) && !memcmp(header + sizeof(Chunk), "PAL ", 4);
}

/* The chunk "data" has a version and a count, of 16 bits each, and then the colours. */
static bool read_riff(Job *job, const char *path, GBytes *bytes, Palette *palette)
{
    size_t at = RIFF_HEADER_SIZE;
    for (const void *start; (start = g_bytes_get_region(bytes, sizeof(Chunk) + 4, at, 1));) {
        Chunk chunk;
        memcpy(&chunk, start, sizeof chunk);
        at += sizeof chunk;
        if (memcmp(chunk.name, "data", sizeof chunk.name) != 0) {
            at += ((size_t)GUINT32_FROM_LE(chunk.size) + 1) / 2 * 2;
            continue;
        }
        const uint8_t *data = (const uint8_t *)start + sizeof chunk;
        const size_t count = data[2] | (size_t)data[3] << 8;
        if (count < 1 || count > PALETTE_SIZE)
            return job_fail(job, path, "it has %zu colours, not 1 to 256", count);
        const uint8_t *colours = g_bytes_get_region(bytes, RIFF_COLOUR_SIZE, at + 4, count);
        if (!colours)
            break;
        for (size_t i = 0; i < count; i++)
            palette->colours[i] = palette_file_colour(&colours[i * RIFF_COLOUR_SIZE]);
        return true;
    }
    return job_fail(job, path, "it is truncated: it ends before its colours do");
}

static bool read_indexed_image(Job *job, const char *path, GBytes *bytes, Palette *palette)
{
    const ImageFile *image = image_decode(job, path, bytes, true);
    if (!image || !image->palette)
        return job_fail(job, path,
                        "it is an image with no palette: save it in indexed mode, with up to 256 "
                        "colours");
    *palette = *image->palette;
    return true;
}

bool palette_file_is_known(GBytes *bytes)
{
    return palette_text_is_known(bytes) || is_riff(bytes) || qbasic_is_palette(bytes);
}

bool palette_file_read(Job *job, const char *path, GBytes *bytes, Palette *palette)
{
    *palette = (Palette){0};
    if (palette_text_is_known(bytes))
        return palette_text_read(job, path, bytes, palette);
    if (is_riff(bytes))
        return read_riff(job, path, bytes, palette);
    if (image_is_known(bytes) && !qbasic_is_palette(bytes))
        return read_indexed_image(job, path, bytes, palette);
    return qbasic_read_palette(bytes, palette) ||
           job_fail(job, path,
                    "it is not a palette: Tileboot reads JASC, GPL, HEX and RIFF files, indexed "
                    "images, and 256 colours as bytes (768), LONGs (1024) or INTEGERs (1536), bare "
                    "or BSAVEd");
}
