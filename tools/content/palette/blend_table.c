/* The table by which the engine blends. An index stands for all the colours that are near it, so
 * blending the palette's own colour would round twice. Where a translucent colour is known to be
 * put over an index, the entry is instead what it makes of the colours that are really there. */
#include "tools/content/palette/colour_sum.h"
#include "tools/content/palette/colours.h"

/* Follows the blends through the table, and adds each true result to its entry's sum. Returns
 * whether any was over another. */
static bool follow(Colours *colours, const uint8_t *table, const GArray *blends, ColourSum *sums)
{
    bool are_stacked = false;
    uint8_t index = 0;
    for (guint i = 0; i < blends->len; i++) {
        const Blend *blend = &g_array_index(blends, Blend, i);
        are_stacked |= blend->is_over_blend;
        if (!blend->is_over_blend)
            index = colours_index_of(colours, blend->behind, blend->is_keyed);
        const guint entry =
            blend_palette_index_of(colours->blend_palette, blend->front) * PALETTE_SIZE + index;
        colour_sum_add(&sums[entry], rgb666_to_colour(blend->result), 1);
        index = table[entry];
    }
    return are_stacked;
}

/* Returns whether any translucent colours are stacked. */
static bool fit(Colours *colours, uint8_t *table, size_t size)
{
    ColourSum *sums = g_new0(ColourSum, size);
    bool are_stacked = false;
    for (guint i = 0; i < colours->seen->len; i++)
        are_stacked |=
            follow(colours, table, g_array_index(colours->seen, SeenBlends, i).blends, sums);
    for (size_t i = 0; i < size; i++)
        if (sums[i].weight > 0)
            table[i] =
                colours_index_of(colours, rgb666_from_colour(colour_sum_mean(sums[i])), false);
    g_free(sums);
    return are_stacked;
}

GBytes *colours_blend_table(Colours *colours)
{
    if (colours->blend_table)
        return colours->blend_table;
    const BlendPalette *blend_palette = colours->blend_palette;
    const size_t size = (blend_palette->count + 1) * (size_t)PALETTE_SIZE;
    uint8_t *table = g_malloc(size);
    for (int behind = 0; behind < PALETTE_SIZE; behind++) {
        const Rgb666 rgb666 = rgb666_from_colour(colours->palette.colours[behind]);
        table[behind] = (uint8_t)behind;
        for (size_t i = 0; i < blend_palette->count; i++)
            table[(i + 1) * PALETTE_SIZE + (size_t)behind] = colours_index_of(
                colours,
                blending_through(blend_palette->blending, blend_palette->chosen[i].colour, rgb666),
                false);
    }
    if (fit(colours, table, size)) /* the upper translucent colours may now be over other indices */
        fit(colours, table, size);
    colours->blend_table =
        job_own(colours->job, g_bytes_new_take(table, size), (GDestroyNotify)g_bytes_unref);
    return colours->blend_table;
}
