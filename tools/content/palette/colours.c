/* See colours.h. */
#include "tools/content/palette/colours.h"

#include "engine/base/colour.h"
#include "tools/content/palette/k_means.h"
#include "tools/content/palette/quantise.h"
#include <string.h>

enum { DROPPED_BITS = 2 };

/* libimagequant takes whole numbers, and a blend may stand for a small part of a pixel. */
enum { COUNTS_PER_PIXEL = 256 };

typedef struct {
    uint32_t group : 24; /* the number of the group for which `index` was found */
    uint32_t index : 8;
} CachedIndex;

/* These are large, so the groups take turns with them. */
struct ColourTables {
    Histogram histogram;                  /* empty between groups */
    CachedIndex nearest[2][RGB666_COUNT]; /* by `keyed`, then by colour */
};

Colours *colours_new(Job *job, const Colours *previous)
{
    Colours *colours = JOB_NEW(job, Colours, 1);
    colours->job = job;
    colours->number = previous ? previous->number + 1 : 1;
    colours->tables = previous ? previous->tables : JOB_NEW(job, ColourTables, 1);
    if (!previous)
        colours->tables->histogram.colours = job_array(job, sizeof(Rgb666));
    for (int i = 0; i < COLOUR_STANDARD_COUNT; i++)
        colours->taken[i] = true;
    return colours;
}

void colours_count(Colours *colours, Art art, double weight)
{
    colours->has_art = true;
    /* Where index 0 is not transparent it is black, so black needs no index of its own. */
    for (size_t i = 0; i < art.count; i++)
        if (pixel_is_opaque(art.pixels[i]) && (art.keyed || art.pixels[i] != RGB666_BLACK))
            histogram_add(&colours->tables->histogram, art.pixels[i], weight);
}

void colours_count_translucent(Colours *colours, Art art, bool is_sprite)
{
    if (!colours->blend_palette)
        colours->blend_palette = blend_palette_new(colours->job);
    blend_palette_count(colours->blend_palette, art, is_sprite);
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

/* The histogram's colours that have no index yet, as WantedColour. */
static GArray *list_missing(Colours *colours)
{
    Histogram *histogram = &colours->tables->histogram;
    g_autofree bool *is_there = g_new0(bool, RGB666_COUNT);
    for (int i = 1; i < PALETTE_SIZE; i++) /* 0 is transparent in sprites */
        is_there[rgb666_from_colour(colours->palette.colours[i])] |= colours->taken[i];
    GArray *missing = g_array_new(false, false, sizeof(WantedColour));
    g_array_sort(histogram->colours, compare_rgb666);
    for (guint i = 0; i < histogram->colours->len; i++) {
        const Rgb666 colour = g_array_index(histogram->colours, Rgb666, i);
        const WantedColour wanted = {rgb666_to_colour(colour), histogram->weights[colour]};
        if (!is_there[colour])
            g_array_append_val(missing, wanted);
    }
    return missing;
}

static GArray *entries_of(const GArray *missing)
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

/* Gives the spare indices to the colours in `missing`, or to fewer that stand for them. */
static void place(Colours *colours, const GArray *missing)
{
    g_autoptr(GArray) entries = entries_of(missing);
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

/* libimagequant gives k-means the better start for smooth art of many colours. With few it is
 * several dB behind, since it weighs green most and knows nothing of the indices that are taken. */
static void place_art(Colours *colours)
{
    enum { FEW_COLOURS = 4096 };
    g_autoptr(GArray) missing = list_missing(colours);
    if (missing->len <= count_spare(colours)) {
        place(colours, missing);
        return;
    }
    bool fixed[PALETTE_SIZE];
    memcpy(fixed, colours->taken, sizeof fixed);
    if (missing->len <= FEW_COLOURS)
        k_means_seed(&colours->palette, fixed, missing);
    else
        place(colours, missing);
    k_means_refine(&colours->palette, fixed, missing);
    memset(colours->taken, true, sizeof colours->taken);
}

/* If the art must be reduced anyway, the blends that sprites may make compete with it. */
static void count_sprite_blends(Colours *colours)
{
    Histogram *histogram = &colours->tables->histogram;
    g_autoptr(GArray) missing = list_missing(colours);
    if (missing->len > count_spare(colours)) {
        const Backgrounds backgrounds = histogram_sample(histogram);
        histogram_add_blends(histogram, &backgrounds, colours->blend_palette, true);
    }
}

/* Gives the indices that the art has left over to colours that a game may make by blending. They
 * come last, so that they never make an exact palette inexact. */
static void place_possible_blends(Colours *colours)
{
    Histogram *histogram = &colours->tables->histogram;
    const Backgrounds backgrounds = histogram_sample(histogram);
    for (int i = 0; colours->job->request->mixes_colours && i < PALETTE_SIZE; i++)
        if (colours->taken[i])
            histogram_add_mixes(histogram, &backgrounds,
                                rgb666_from_colour(colours->palette.colours[i]));
    if (colours->blend_palette)
        histogram_add_blends(histogram, &backgrounds, colours->blend_palette, false);
    g_autoptr(GArray) possible = list_missing(colours);
    place(colours, possible);
}

/* The taken indices get their colours from `base`. */
static void choose(Colours *colours, const Palette *base)
{
    for (int i = 0; i < PALETTE_SIZE; i++)
        if (colours->taken[i])
            colours->palette.colours[i] = base->colours[i];
    if (colours->blend_palette)
        count_sprite_blends(colours);
    place_art(colours);
    if (count_spare(colours) > 0 &&
        (colours->blend_palette || colours->job->request->mixes_colours))
        place_possible_blends(colours);
}

/* Row 0 is for pixels that are not translucent, and changes nothing. */
static GBytes *make_blend_table(Colours *colours)
{
    const BlendPalette *fronts = colours->blend_palette;
    uint8_t(*rows)[PALETTE_SIZE] = g_malloc_n(fronts->count + 1, sizeof *rows);
    for (int index = 0; index < PALETTE_SIZE; index++) {
        const Rgb666 behind = rgb666_from_colour(colours->palette.colours[index]);
        rows[0][index] = (uint8_t)index;
        for (guint i = 0; i < fronts->count; i++)
            rows[i + 1][index] = colours_index_of(
                colours, blending_through(fronts->blending, fronts->chosen[i].colour, behind),
                false);
    }
    return job_own(colours->job, g_bytes_new_take(rows, (fronts->count + 1) * sizeof *rows),
                   (GDestroyNotify)g_bytes_unref);
}

void colours_settle(Colours *colours, const Palette *given)
{
    const Palette *base = colours->offered ? colours->offered : &palette_default;
    colours->pinned = given || !colours->has_art || (colours->offered && !colours->has_indices);
    if (colours->blend_palette)
        blend_palette_settle(colours->blend_palette);
    if (colours->pinned)
        colours->palette = given ? *given : *base;
    else
        choose(colours, base);
    if (colours->blend_palette)
        colours->blend_table = make_blend_table(colours);
    histogram_clear(&colours->tables->histogram);
}

uint8_t colours_index_of(Colours *colours, Rgb666 colour, bool keyed)
{
    CachedIndex *cached = &colours->tables->nearest[keyed][colour];
    if (cached->group != colours->number) {
        const Colour wanted = rgb666_to_colour(colour);
        *cached =
            (CachedIndex){colours->number, keyed ? nearest_unkeyed(&colours->palette, wanted)
                                                 : palette_nearest(&colours->palette, wanted)};
    }
    return cached->index;
}

void colours_map(Colours *colours, Art art, uint8_t *indices)
{
    for (size_t i = 0; i < art.count; i++)
        indices[i] = pixel_is_opaque(art.pixels[i])
                         ? colours_index_of(colours, art.pixels[i], art.keyed)
                         : 0;
}

ColoursFit colours_fit(Colours *colours, const Art *pieces, size_t count)
{
    Histogram *wanted = &colours->tables->histogram;
    bool is_used[PALETTE_SIZE] = {false};
    uint64_t error = 0;
    uint64_t pixels = 0;
    for (size_t piece = 0; piece < count; piece++) {
        const Art *art = &pieces[piece];
        for (size_t i = 0; i < art->count; i++) {
            const Pixel pixel = art->pixels[i];
            if (!pixel_is_opaque(pixel))
                continue;
            const uint8_t index = colours_index_of(colours, pixel, art->keyed);
            histogram_add(wanted, pixel, 1);
            is_used[index] = true;
            error +=
                (uint64_t)colour_distance(colours->palette.colours[index], rgb666_to_colour(pixel));
            pixels++;
        }
    }
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL); /* two indices may look alike */
    for (int i = 0; i < PALETTE_SIZE; i++)
        if (is_used[i])
            g_hash_table_add(shown,
                             GUINT_TO_POINTER(rgb666_from_colour(colours->palette.colours[i])));
    const ColoursFit fit = {wanted->colours->len, g_hash_table_size(shown),
                            (double)error / (3 * (double)MAX(pixels, 1))};
    histogram_clear(wanted);
    return fit;
}
