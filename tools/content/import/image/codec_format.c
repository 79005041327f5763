/* Knowing an image's format by its first bytes, and the few kinds that ImageMagick misreads. */
#include "tools/content/import/image/codec.h"

#include <string.h>
#include <zlib.h>

/* Offsets in the headers. */
enum { BMP_INFO_SIZE = 14, BMP_COMPRESSION = 30, BMP_ALPHA_MASK = 66 };
enum { PCX_VERSION = 1, PCX_ENCODING = 2, PCX_BITS = 3, PCX_PLANES = 65, PCX_HEADER_SIZE = 128 };
enum { PNG_FIRST_CHUNK = 8, PNG_WIDTH = 16, PNG_HEIGHT = 20 };
enum { CHUNK_TYPE = 4, CHUNK_DATA = 8, CHUNK_OVERHEAD = 12 };
enum { TGA_HAS_MAP = 1, TGA_TYPE = 2, TGA_MAP_BITS = 7, TGA_WIDTH = 12, TGA_HEIGHT = 14 };
enum { TGA_BITS = 16 };

/* Values in them. */
enum { BMP_PLAIN_INFO = 40, BMP_INFO_WITH_ALPHA = 56, BMP_RLE8 = 1, BMP_RLE4 = 2 };
enum { PCX_NEWEST = 5, TGA_MAPPED = 1, TGA_TRUE_COLOUR = 2, TGA_GREY = 3, TGA_RLE = 8 };

/* Little-endian; 0 beyond the end. */
static uint32_t number_at(GBytes *bytes, size_t offset, size_t size)
{
    uint32_t number = 0;
    const void *field = g_bytes_get_region(bytes, size, offset, 1);
    if (field)
        memcpy(&number, field, size);
    return GUINT32_FROM_LE(number);
}

static uint32_t png_number_at(GBytes *bytes, size_t offset)
{
    return GUINT32_SWAP_LE_BE(number_at(bytes, offset, sizeof(uint32_t)));
}

static bool has_text(GBytes *bytes, size_t offset, const char *text)
{
    const void *field = g_bytes_get_region(bytes, strlen(text), offset, 1);
    return field && memcmp(field, text, strlen(text)) == 0;
}

/* Two letters are not enough, since a module starts with its title. A file that ends before its
 * header's size is a BMP that was cut short. */
static bool is_bmp(GBytes *bytes)
{
    static const uint32_t info_sizes[] = {12, 16, 40, 52, 56, 64, 108, 124};
    bool has_info = g_bytes_get_size(bytes) < BMP_INFO_SIZE + sizeof(uint32_t);
    for (size_t i = 0; i < G_N_ELEMENTS(info_sizes); i++)
        has_info |= number_at(bytes, BMP_INFO_SIZE, 4) == info_sizes[i];
    return has_info && has_text(bytes, 0, "BM");
}

static bool is_pcx(GBytes *bytes)
{
    const uint32_t bits = number_at(bytes, PCX_BITS, 1);
    return has_text(bytes, 0, "\x0A") && g_bytes_get_size(bytes) >= PCX_HEADER_SIZE &&
           number_at(bytes, PCX_VERSION, 1) <= PCX_NEWEST &&
           number_at(bytes, PCX_ENCODING, 1) <= 1 &&
           (bits == 1 || bits == 2 || bits == 4 || bits == 8);
}

/* It has no signature, so every field must make sense. */
static bool is_tga(GBytes *bytes)
{
    const uint32_t type = number_at(bytes, TGA_TYPE, 1) & ~(uint32_t)TGA_RLE;
    const uint32_t has_map = number_at(bytes, TGA_HAS_MAP, 1);
    const uint32_t bits = number_at(bytes, TGA_BITS, 1);
    const uint32_t colour = type == TGA_MAPPED ? number_at(bytes, TGA_MAP_BITS, 1) : bits;
    const bool is_colour = colour == 15 || colour == 16 || colour == 24 || colour == 32;
    return has_map <= 1 && number_at(bytes, TGA_WIDTH, 2) > 0 &&
           number_at(bytes, TGA_HEIGHT, 2) > 0 &&
           ((type == TGA_MAPPED && has_map && bits == 8 && is_colour) ||
            (type == TGA_TRUE_COLOUR && is_colour) || (type == TGA_GREY && bits == 8));
}

const char *codec_format(GBytes *bytes)
{
    static const char *const signatures[][2] = {
        {"\x89PNG", "PNG"}, {"\xFF\xD8\xFF", "JPEG"}, {"GIF8", "GIF"}};
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (has_text(bytes, 0, signatures[i][0]))
            return signatures[i][1];
    if (has_text(bytes, 0, "RIFF") && has_text(bytes, strlen("RIFFsize"), "WEBP"))
        return "WEBP";
    if (is_bmp(bytes))
        return "BMP";
    if (is_pcx(bytes))
        return "PCX";
    return is_tga(bytes) ? "TGA" : NULL;
}

/* ImageMagick calls the header of a PNG that is over its limits damaged, and gives no size. */
bool codec_declared_size(GBytes *bytes, Size *size)
{
    const uint32_t width = png_number_at(bytes, PNG_WIDTH);
    const uint32_t height = png_number_at(bytes, PNG_HEIGHT);
    *size = (Size){(int)MIN(width, INT32_MAX), (int)MIN(height, INT32_MAX)};
    return has_text(bytes, 0, "\x89PNG\r\n\x1A\n") && has_text(bytes, PNG_WIDTH - 4, "IHDR");
}

static uint32_t bmp_field(GBytes *bytes, size_t offset, size_t size, uint32_t least_info_size)
{
    const bool has_it =
        has_text(bytes, 0, "BM") && number_at(bytes, BMP_INFO_SIZE, 4) >= least_info_size;
    return has_it ? number_at(bytes, offset, size) : 0;
}

/* Its offset; 0 unless this is a PNG that has the whole of such a chunk. */
static size_t find_chunk(GBytes *bytes, const char *type)
{
    for (uint64_t at = PNG_FIRST_CHUNK, end = 0; has_text(bytes, 0, "\x89PNG"); at = end) {
        end = at + png_number_at(bytes, at) + CHUNK_OVERHEAD;
        if (end > g_bytes_get_size(bytes))
            break;
        if (has_text(bytes, at + CHUNK_TYPE, type))
            return at;
    }
    return 0;
}

/* ImageMagick refuses a PNG with an index beyond its palette, which by the standard is black. Other
 * faults must stay faults: the checksum goes on from the file's own, and a palette with more alphas
 * than colours is left as it is. */
static GBytes *with_full_palette(GBytes *bytes, size_t chunk)
{
    static const uint8_t black[3 * PALETTE_SIZE];
    const uint32_t length = png_number_at(bytes, chunk);
    const size_t alphas = find_chunk(bytes, "tRNS");
    if (length == 0 || length >= sizeof black || length % 3 != 0 ||
        (alphas > 0 && png_number_at(bytes, alphas) > length / 3))
        return g_bytes_ref(bytes);
    const size_t end = chunk + CHUNK_DATA + length;
    const guint missing = sizeof black - length;
    const uint32_t full = GUINT32_TO_BE(sizeof black);
    const uint32_t checksum = GUINT32_TO_BE(crc32(png_number_at(bytes, end), black, missing));
    GString *file =
        g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    g_string_overwrite_len(file, chunk, (const char *)&full, sizeof full);
    g_string_overwrite_len(file, end, (const char *)&checksum, sizeof checksum);
    return g_string_free_to_bytes(
        g_string_insert_len(file, (gssize)end, (const char *)black, missing));
}

GBytes *codec_padded(GBytes *bytes)
{
    const size_t palette = find_chunk(bytes, "PLTE");
    if (palette > 0)
        return with_full_palette(bytes, palette);
    /* It reads two bytes past the mark that ends a BMP's runs. */
    const uint32_t compression = bmp_field(bytes, BMP_COMPRESSION, 4, BMP_PLAIN_INFO);
    if (compression != BMP_RLE8 && compression != BMP_RLE4)
        return g_bytes_ref(bytes);
    GByteArray *array = g_bytes_unref_to_array(g_bytes_ref(bytes));
    return g_byte_array_free_to_bytes(g_byte_array_append(array, (const guint8[]){0, 0}, 2));
}

/* It drops the indices of a PNG that has transparent entries. This removes their chunk. */
GBytes *codec_without_transparency(GBytes *bytes)
{
    const size_t chunk = find_chunk(bytes, "tRNS");
    GByteArray *array = g_bytes_unref_to_array(g_bytes_ref(bytes));
    if (chunk > 0)
        g_byte_array_remove_range(array, (guint)chunk,
                                  png_number_at(bytes, chunk) + CHUNK_OVERHEAD);
    return g_byte_array_free_to_bytes(array);
}

/* It takes the spare byte of a 32-bit BMP for alpha, and does not scale a 16-bit BMP's alpha up. */
static void mend_bmp_alpha(GBytes *bytes, uint8_t *rgba, size_t count)
{
    const int bits = __builtin_popcount(bmp_field(bytes, BMP_ALPHA_MASK, 4, BMP_INFO_WITH_ALPHA));
    for (size_t i = 0; bits < CHAR_BIT && i < count; i++) {
        uint8_t *alpha = &rgba[i * CODEC_CHANNELS + CODEC_ALPHA];
        *alpha = bits == 0
                     ? UINT8_MAX
                     : (uint8_t)((*alpha >> (CHAR_BIT - bits)) * UINT8_MAX / ((1 << bits) - 1));
    }
}

void codec_mend(GBytes *bytes, Decoded *decoded)
{
    const size_t count = (size_t)decoded->size.width * (size_t)decoded->size.height;
    if (has_text(bytes, 0, "BM"))
        mend_bmp_alpha(bytes, decoded->rgba, count);

    /* It swaps black and white in a PCX of one bit a pixel. */
    const bool is_swapped =
        is_pcx(bytes) && number_at(bytes, PCX_BITS, 1) * number_at(bytes, PCX_PLANES, 1) == 1;
    for (size_t i = 0; is_swapped && i < count; i++) {
        uint8_t *pixel = &decoded->rgba[i * CODEC_CHANNELS];
        memset(pixel, UINT8_MAX - pixel[0], CODEC_ALPHA);
        if (decoded->indices)
            decoded->indices[i] ^= 1;
    }
}
