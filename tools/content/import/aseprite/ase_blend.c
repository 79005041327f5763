/* Aseprite's blend modes. See ase_file.h.
 *
 * Over an opaque pixel they are the usual ones of PDF, which pixman has. Over a translucent one
 * Aseprite weighs the blend in its own way. So pixman blends the two colours without their alpha,
 * and the source takes on that colour by Aseprite's weight. Then it is drawn as a normal layer is.
 */
#include "tools/content/import/aseprite/ase_file.h"

#include <pixman.h>

#define ARGB_COLOUR 0x00FFFFFFU

/* In the file's order. pixman lacks subtract and divide, which are add and dodge with one side
 * inverted. */
static const struct {
    pixman_op_t operation;
    uint32_t source_mask, backdrop_mask; /* for XOR; the backdrop's applies to the result too */
} modes[ASE_BLEND_COUNT] = {
    {.operation = PIXMAN_OP_OVER},
    {.operation = PIXMAN_OP_MULTIPLY},
    {.operation = PIXMAN_OP_SCREEN},
    {.operation = PIXMAN_OP_OVERLAY},
    {.operation = PIXMAN_OP_DARKEN},
    {.operation = PIXMAN_OP_LIGHTEN},
    {.operation = PIXMAN_OP_COLOR_DODGE},
    {.operation = PIXMAN_OP_COLOR_BURN},
    {.operation = PIXMAN_OP_HARD_LIGHT},
    {.operation = PIXMAN_OP_SOFT_LIGHT},
    {.operation = PIXMAN_OP_DIFFERENCE},
    {.operation = PIXMAN_OP_EXCLUSION},
    {.operation = PIXMAN_OP_HSL_HUE},
    {.operation = PIXMAN_OP_HSL_SATURATION},
    {.operation = PIXMAN_OP_HSL_COLOR},
    {.operation = PIXMAN_OP_HSL_LUMINOSITY},
    {.operation = PIXMAN_OP_ADD},
    {.operation = PIXMAN_OP_ADD, .backdrop_mask = ARGB_COLOUR},       /* subtract */
    {.operation = PIXMAN_OP_COLOR_DODGE, .source_mask = ARGB_COLOUR}, /* divide */
};

/* Replaces `blends`, a row of the backdrop, by its blend with that row of the source. */
static void blend_colours(int mode, uint32_t *blends, const uint32_t *source, int width)
{
    uint32_t *colours = g_new(uint32_t, width);
    for (int x = 0; x < width; x++) {
        colours[x] = (source[x] | ARGB_OPAQUE) ^ modes[mode].source_mask;
        blends[x] = (blends[x] | ARGB_OPAQUE) ^ modes[mode].backdrop_mask;
    }
    const int pitch = width * (int)sizeof *blends;
    pixman_image_t *from = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, 1, colours, pitch);
    pixman_image_t *to = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, 1, blends, pitch);
    pixman_image_composite32(modes[mode].operation, from, NULL, to, 0, 0, 0, 0, 0, 0, width, 1);
    pixman_image_unref(to);
    pixman_image_unref(from);
    g_free(colours);
    for (int x = 0; x < width; x++)
        blends[x] ^= modes[mode].backdrop_mask;
}

/* The colour that is `part` / `whole` of the way from one to the other, with no alpha. */
static uint32_t between(uint32_t from, uint32_t to, int part, int whole)
{
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += CHAR_BIT) {
        const int start = (uint8_t)(from >> shift);
        colour |= (uint32_t)(start + ((uint8_t)(to >> shift) - start) * part / whole) << shift;
    }
    return colour;
}

void ase_blend_row(uint32_t *canvas, const uint32_t *source, int width, int mode, int opacity)
{
    uint32_t *blends =
        mode != ASE_BLEND_NORMAL ? g_memdup2(canvas, (size_t)width * sizeof *canvas) : NULL;
    if (blends)
        blend_colours(mode, blends, source, width);
    for (int x = 0; x < width; x++) {
        const int alpha = ase_scale((int)argb_alpha(source[x]), opacity);
        if (alpha == 0)
            continue;
        const int behind = (int)argb_alpha(canvas[x]);
        uint32_t colour = source[x] & ARGB_COLOUR;
        if (blends) {
            const int weight = behind + ase_scale(UINT8_MAX - behind, ase_scale(behind, alpha));
            colour = between(colour, blends[x], weight, UINT8_MAX);
        }
        const int both = alpha + behind - ase_scale(alpha, behind);
        canvas[x] = (uint32_t)both << 24 |
                    (alpha == both ? colour : between(canvas[x], colour, alpha, both));
    }
    g_free(blends);
}
