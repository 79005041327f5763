/* The table by which the engine blends. An index stands for all the colours that are near it, so
 * blending the palette's own colour would round twice. Where a glaze is known to be put over an
 * index, the entry is instead what it makes of the colours that are really there. */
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
        const guint entry = glazes_number_of(colours->glazes, blend->glaze) * PALETTE_SIZE + index;
        colour_sum_add(&sums[entry], shade_to_colour(blend->result), 1);
        index = table[entry];
    }
    return are_stacked;
}

/* Returns whether any glazes are stacked. */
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
                colours_index_of(colours, shade_from_colour(colour_sum_mean(sums[i])), false);
    g_free(sums);
    return are_stacked;
}

GBytes *colours_glaze_table(Colours *colours)
{
    if (colours->glaze_table)
        return colours->glaze_table;
    const Glazes *glazes = colours->glazes;
    const size_t size = (glazes->count + 1) * (size_t)PALETTE_SIZE;
    uint8_t *table = g_malloc(size);
    for (int behind = 0; behind < PALETTE_SIZE; behind++) {
        const Shade shade = shade_from_colour(colours->palette.colours[behind]);
        table[behind] = (uint8_t)behind;
        for (size_t i = 0; i < glazes->count; i++)
            table[(i + 1) * PALETTE_SIZE + (size_t)behind] = colours_index_of(
                colours, blending_through(glazes->blending, glazes->chosen[i].shade, shade), false);
    }
    if (fit(colours, table, size)) /* the upper glazes may now be over other indices */
        fit(colours, table, size);
    colours->glaze_table =
        job_own(colours->job, g_bytes_new_take(table, size), (GDestroyNotify)g_bytes_unref);
    return colours->glaze_table;
}
