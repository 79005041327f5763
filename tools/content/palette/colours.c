/* See colours.h. */
#include "tools/content/palette/colours.h"

#include "tools/content/palette/quantise.h"
#include "tools/content/palette/refine.h"
#include "tools/content/palette/weights.h"
#include <string.h>

enum { DROPPED_BITS = 2 };

/* libimagequant takes whole numbers, and a blend may stand for a small part of a pixel. */
enum { COUNTS_PER_PIXEL = 256 };

Colours *colours_new(Job *job, const Colours *previous)
{
    Colours *colours = JOB_NEW(job, Colours, 1);
    colours->job = job;
    colours->number = previous ? previous->number + 1 : 1;
    colours->tables = previous ? previous->tables : JOB_NEW(job, Rgb666Tables, 1);
    if (!previous)
        colours->tables->counted = job_array(job, sizeof(Rgb666));
    for (int i = 0; i < COLOUR_STANDARD_COUNT; i++)
        colours->taken[i] = true;
    return colours;
}

void colours_count(Colours *colours, Art art, unsigned weight)
{
    colours->has_rgb666 = true;
    /* Where index 0 is not transparent it is black, so black needs no index of its own. */
    weights_add_art(colours->tables, art, weight, art.keyed ? PIXEL_CLEAR : RGB666_BLACK);
}

void colours_count_translucent(Colours *colours, Art art, bool roams)
{
    if (!colours->blend_palette) {
        colours->blend_palette = blend_palette_new(colours->job);
        colours->seen = job_array(colours->job, sizeof(SeenBlends));
    }
    blend_palette_count(colours->blend_palette, art, roams);
}

void colours_count_blends(Colours *colours, const GArray *blends, double weight)
{
    g_array_append_vals(colours->seen, &(SeenBlends){blends, weight}, 1);
}

void colours_keep_indices(Colours *colours, const uint8_t *indices, size_t count)
{
    colours->has_indices = true;
    for (size_t i = 0; i < count; i++)
        colours->taken[indices[i]] = true;
}

void colours_offer(Colours *colours, const Palette *palette)
{
    if (!colours->offered)
        colours->offered = palette;
}

static uint8_t widen(uint8_t level)
{
    return (uint8_t)(level << DROPPED_BITS | level >> (6 - DROPPED_BITS));
}

static int compare_rgb666(const void *a, const void *b)
{
    return (int)*(const Rgb666 *)a - (int)*(const Rgb666 *)b;
}

/* The RGB666 colours that have a weight and no index yet, as WantedColour. */
static GArray *list_missing(Colours *colours)
{
    Rgb666Tables *tables = colours->tables;
    g_autofree bool *is_there = g_new0(bool, RGB666_COUNT);
    for (int i = 1; i < PALETTE_SIZE; i++) /* 0 is transparent in sprites */
        is_there[rgb666_from_colour(colours->palette.colours[i])] |= colours->taken[i];
    GArray *missing = g_array_new(false, false, sizeof(WantedColour));
    g_array_sort(tables->counted, compare_rgb666);
    for (guint i = 0; i < tables->counted->len; i++) {
        const Rgb666 rgb666 = g_array_index(tables->counted, Rgb666, i);
        const WantedColour wanted = {rgb666_to_colour(rgb666), tables->weights[rgb666]};
        if (!is_there[rgb666])
            g_array_append_val(missing, wanted);
    }
    return missing;
}

static GArray *histogram_of(const GArray *missing)
{
    GArray *entries = g_array_new(false, false, sizeof(liq_histogram_entry));
    for (guint i = 0; i < missing->len; i++) {
        const WantedColour wanted = g_array_index(missing, WantedColour, i);
        const Colour colour = wanted.colour;
        const liq_histogram_entry entry = {
            {widen(colour.red), widen(colour.green), widen(colour.blue), UINT8_MAX},
            (unsigned)CLAMP(wanted.weight * COUNTS_PER_PIXEL, 1, INT32_MAX)};
        g_array_append_val(entries, entry);
    }
    return entries;
}

static guint count_spare(const Colours *colours)
{
    guint room = 0;
    for (int i = 0; i < PALETTE_SIZE; i++)
        room += !colours->taken[i];
    return room;
}

/* Gives the spare indices to the RGB666 colours in `missing`. */
static void place(Colours *colours, const GArray *missing)
{
    g_autoptr(GArray) entries = histogram_of(missing);
    const guint room = count_spare(colours);
    liq_color chosen[PALETTE_SIZE];
    const guint listed = MIN(entries->len, room);
    for (guint i = 0; i < listed; i++)
        chosen[i] = g_array_index(entries, liq_histogram_entry, i).color;
    if (entries->len > room && room >= QUANTISE_LEAST)
        quantise(colours->job, entries, room, chosen);
    for (guint index = 0, i = 0; i < listed; index++) {
        if (colours->taken[index])
            continue;
        const liq_color entry = chosen[i++];
        colours->palette.colours[index] =
            (Colour){entry.r >> DROPPED_BITS, entry.g >> DROPPED_BITS, entry.b >> DROPPED_BITS};
        colours->taken[index] = true;
    }
}

static void place_art(Colours *colours)
{
    g_autoptr(GArray) missing = list_missing(colours);
    const bool is_reduced = missing->len > count_spare(colours);
    bool fixed[PALETTE_SIZE];
    memcpy(fixed, colours->taken, sizeof fixed);
    place(colours, missing);
    if (is_reduced)
        refine_palette(&colours->palette, fixed, missing);
}

static void weigh_mixes(Colours *colours, const Backdrops *backdrops)
{
    Rgb666 fronts[PALETTE_SIZE];
    size_t count = 0;
    for (int i = 0; i < PALETTE_SIZE; i++)
        if (colours->taken[i])
            fronts[count++] = rgb666_from_colour(colours->palette.colours[i]);
    weights_add_mixes(colours->tables, backdrops, (Art){fronts, count, false});
}

/* The taken indices get their colours from `base`, and the RGB666 colours share the rest. The
 * blends that are only possible get what is left over, so that they never make an exact palette
 * inexact. */
static void choose(Colours *colours, const Palette *base)
{
    for (int i = 0; i < PALETTE_SIZE; i++)
        if (colours->taken[i])
            colours->palette.colours[i] = base->colours[i];
    if (colours->blend_palette) {
        weights_add_seen_blends(colours->tables, colours->seen);
        g_autoptr(GArray) missing = list_missing(colours);
        if (missing->len > count_spare(colours)) {
            const Backdrops backdrops = weights_sample(colours->tables);
            weights_add_possible_blends(colours->tables, &backdrops, colours->blend_palette, true);
        }
    }
    place_art(colours);
    const bool mixes = colours->job->request->mixes_colours;
    if (count_spare(colours) == 0 || !(colours->blend_palette || mixes))
        return;
    const Backdrops backdrops = weights_sample(colours->tables);
    if (mixes)
        weigh_mixes(colours, &backdrops);
    if (colours->blend_palette)
        weights_add_possible_blends(colours->tables, &backdrops, colours->blend_palette, false);
    g_autoptr(GArray) possible = list_missing(colours);
    place(colours, possible);
}

void colours_settle(Colours *colours, const Palette *given)
{
    const Palette *base = colours->offered ? colours->offered : &palette_default;
    colours->pinned = given || !colours->has_rgb666 || (colours->offered && !colours->has_indices);
    if (colours->blend_palette)
        blend_palette_settle(colours->blend_palette);
    if (colours->pinned)
        colours->palette = given ? *given : *base;
    else
        choose(colours, base);
    weights_forget(colours->tables);
}

static uint8_t nearest(const Colours *colours, Rgb666 rgb666, bool keyed)
{
    Palette choices = colours->palette;
    if (keyed)
        choices.colours[0] = choices.colours[1];
    return MAX(palette_nearest(&choices, rgb666_to_colour(rgb666)), (uint8_t)keyed);
}

uint8_t colours_index_of(Colours *colours, Rgb666 rgb666, bool keyed)
{
    MappedRgb666 *known = &colours->tables->mapped[keyed][rgb666];
    if (known->group != colours->number)
        *known = (MappedRgb666){colours->number, nearest(colours, rgb666, keyed)};
    return known->index;
}

void colours_map(Colours *colours, Art art, uint8_t *indices)
{
    for (size_t i = 0; i < art.count; i++)
        indices[i] =
            art.pixels[i] >= PIXEL_CLEAR ? 0 : colours_index_of(colours, art.pixels[i], art.keyed);
}

ColoursFit colours_fit(Colours *colours, const Art *pieces, size_t count)
{
    Rgb666Tables *tables = colours->tables;
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    bool is_used[PALETTE_SIZE] = {false};
    uint64_t error = 0;
    uint64_t pixels = 0;
    for (size_t i = 0; i < count; i++) {
        const Art art = pieces[i];
        weights_add_art(tables, art, 1, PIXEL_CLEAR);
        for (size_t j = 0; j < art.count; j++) {
            if (art.pixels[j] >= PIXEL_CLEAR)
                continue;
            const uint8_t index = colours_index_of(colours, art.pixels[j], art.keyed);
            is_used[index] = true;
            error += (uint64_t)colour_distance(colours->palette.colours[index],
                                               rgb666_to_colour(art.pixels[j]));
            pixels++;
        }
    }
    for (int i = 0; i < PALETTE_SIZE; i++)
        if (is_used[i])
            g_hash_table_add(shown,
                             GUINT_TO_POINTER(rgb666_from_colour(colours->palette.colours[i])));
    const ColoursFit fit = {tables->counted->len, g_hash_table_size(shown),
                            (double)error / (3 * (double)MAX(pixels, 1))};
    weights_forget(tables);
    return fit;
}
