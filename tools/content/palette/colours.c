/* See colours.h. */
#include "tools/content/palette/colours.h"

#include "engine/base/colour.h"
#include "tools/content/palette/k_means.h"
#include "tools/content/palette/quantise.h"
#include <string.h>
#include <tileboot/random.h>

enum { DROPPED_BITS = 2 };

/* libimagequant takes whole numbers, and a blend may stand for a small part of a pixel. */
enum { COUNTS_PER_PIXEL = 256 };

typedef struct {
    uint32_t group : 24; /* the number of the group for which `index` was found */
    uint32_t index : 8;
} CachedIndex;

/* These are large, so the groups take turns with them. */
struct ColourTables {
    Histogram histogram, scenery, blends; /* empty between groups */
    CachedIndex nearest[2][RGB666_COUNT]; /* by `keyed`, then by colour */
};

Colours *colours_new(Job *job, const Colours *previous)
{
    Colours *colours = JOB_NEW(job, Colours, 1);
    colours->job = job;
    colours->number = previous ? previous->number + 1 : 1;
    colours->tables = previous ? previous->tables : JOB_NEW(job, ColourTables, 1);
    if (!previous) {
        colours->tables->histogram.colours = job_array(job, sizeof(Rgb666));
        colours->tables->scenery.colours = job_array(job, sizeof(Rgb666));
        colours->tables->blends.colours = job_array(job, sizeof(Rgb666));
    }
    for (int i = 0; i < COLOUR_STANDARD_COUNT; i++)
        colours->taken[i] = true;
    return colours;
}

static void count_art(Histogram *histogram, Art art, double weight)
{
    /* Where index 0 is not transparent it is black, so black needs no index of its own. */
    for (size_t i = 0; i < art.count; i++)
        if (pixel_is_opaque(art.pixels[i]) && (art.keyed || art.pixels[i] != RGB666_BLACK))
            histogram_add(histogram, art.pixels[i], weight);
}

void colours_count_scenery(Colours *colours, Art art, double weight)
{
    colours->has_art = true;
    count_art(&colours->tables->histogram, art, weight);
    count_art(&colours->tables->scenery, art, weight);
}

void colours_count_picture(Colours *colours, Art art)
{
    colours->has_art = true;
    count_art(&colours->tables->histogram, art, 1);
    if (art.count > colours->largest_picture.count)
        colours->largest_picture = art;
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

static WantedColour wanted_blend(Rgb666 blend, double weight)
{
    const Colour colour = rgb666_to_colour(blend);
    return (WantedColour){colour, weight, hue_weight_of(colour)};
}

/* As WantedColour, the histogram's colours that no taken index of `palette` has. Index 0 serves
 * only blends, since it is transparent in sprites. */
static GArray *list_missing(Histogram *histogram, const Palette *palette, const bool *taken,
                            bool are_blends)
{
    g_autofree bool *is_there = g_new0(bool, RGB666_COUNT);
    for (int i = !are_blends; i < PALETTE_SIZE; i++)
        is_there[rgb666_from_colour(palette->colours[i])] |= taken[i];
    GArray *missing = g_array_new(false, false, sizeof(WantedColour));
    histogram_sort(histogram);
    for (guint i = 0; i < histogram->colours->len; i++) {
        const Rgb666 colour = g_array_index(histogram->colours, Rgb666, i);
        WantedColour wanted = wanted_blend(colour, histogram->weights[colour]);
        wanted.hue_weight *= are_blends;
        if (!is_there[colour])
            g_array_append_val(missing, wanted);
    }
    return missing;
}

static GArray *list_missing_art(Colours *colours)
{
    return list_missing(&colours->tables->histogram, &colours->palette, colours->taken, false);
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
    g_autoptr(GArray) missing = list_missing_art(colours);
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

/* Adds what the translucent colours make of `backgrounds`, with `scale` for each of their pixels.
 */
static void add_soft_alpha(const Colours *colours, Histogram *histogram,
                           const Backgrounds *backgrounds, double scale, bool only_of_sprites)
{
    const BlendPalette *fronts = colours->blend_palette;
    for (guint i = 0; fronts && i < fronts->count; i++) {
        const BlendEntry *front = &fronts->chosen[i];
        histogram_add_blends(histogram, backgrounds, fronts->blending, front->colour,
                             scale *
                                 (double)(only_of_sprites ? front->sprite_pixels : front->pixels));
    }
}

/* If the art must be reduced anyway, the blends of sprites and darkness compete with it. */
static void count_blends_as_art(Colours *colours)
{
    Histogram *histogram = &colours->tables->histogram;
    g_autoptr(GArray) missing = list_missing_art(colours);
    if (missing->len <= count_spare(colours))
        return;
    const Backgrounds backgrounds = histogram_sample(histogram);
    if (colours->job->request->shades_colours)
        histogram_add_shades(histogram, &backgrounds, histogram_total(histogram));
    add_soft_alpha(colours, histogram, &backgrounds, 1, true);
}

/* Adds all that a game may make of `backgrounds`. Each way of blending has the same weight, except
 * darkness, which fills the screen. Only the first `front_count` indices are mixed at run time. */
static void count_possible_blends(Colours *colours, const Backgrounds *backgrounds, int front_count)
{
    enum { SHADES_WEIGHT = 4 };
    Histogram *blends = &colours->tables->blends;
    const ContentRequest *request = colours->job->request;
    const BlendPalette *soft = colours->blend_palette;
    double soft_pixels = 0;
    for (guint i = 0; soft && i < soft->count; i++)
        soft_pixels += (double)soft->chosen[i].pixels;
    add_soft_alpha(colours, blends, backgrounds, 1 / MAX(soft_pixels, 1), false);
    if (request->shades_colours)
        histogram_add_shades(blends, backgrounds, SHADES_WEIGHT);
    if (!request->mixes_colours)
        return;
    /* Most fills are black: shadows, and boxes for text. */
    histogram_add_mixes(blends, backgrounds, RGB666_BLACK, 0.5);
    for (int i = 1; i < front_count; i++)
        histogram_add_mixes(blends, backgrounds, rgb666_from_colour(colours->palette.colours[i]),
                            0.5 / front_count);
}

/* Gives spare indices to the blends that were counted: all that they need if there are so many, and
 * otherwise `most`. The colours of `served` are there for them already, and it gains the new ones.
 */
static void place_blends(Colours *colours, Palette *served, guint most)
{
    Histogram *blends = &colours->tables->blends;
    g_autoptr(GArray) missing = list_missing(blends, served, colours->taken, true);
    histogram_clear(blends);
    const bool all_fit = missing->len <= count_spare(colours);
    guint left = all_fit ? missing->len : most;
    bool fixed[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++) {
        fixed[i] = colours->taken[i] || left == 0;
        left -= !fixed[i];
    }
    if (missing->len > 0)
        k_means_seed(served, fixed, missing);
    if (!all_fit)
        k_means_refine(served, fixed, missing);
    for (int i = 0; i < PALETTE_SIZE; i++) {
        if (!fixed[i]) {
            colours->palette.colours[i] = served->colours[i];
            colours->taken[i] = true;
        }
    }
}

/* Gives the indices that the art has left over to colours that a game may make by blending. They
 * come last, so that they never make an exact palette inexact. Returns the palette for blends over
 * the scenery, in which the colours that they must not depend on are black. */
static Palette place_possible_blends(Colours *colours)
{
    /* The scenery's share goes in steps, so that a few more colours of art seldom change it. */
    enum { SHARE_STEP = 32 };
    const guint share = count_spare(colours) * 4 / 5 / SHARE_STEP * SHARE_STEP;
    int art_end = PALETTE_SIZE;
    while (!colours->taken[art_end - 1])
        art_end--;
    Palette steady = colours->palette;
    for (int i = COLOUR_STANDARD_COUNT; i < PALETTE_SIZE; i++)
        if (colours->tables->scenery.weights[rgb666_from_colour(steady.colours[i])] == 0)
            steady.colours[i] = steady.colours[0];
    if (share > 0) {
        count_possible_blends(colours, &colours->scenery, COLOUR_STANDARD_COUNT);
        place_blends(colours, &steady, share);
    }
    const Backgrounds all = histogram_sample(&colours->tables->histogram);
    count_possible_blends(colours, &all, art_end);
    place_blends(colours, &colours->palette, count_spare(colours));
    return share > 0 ? steady : colours->palette;
}

/* The taken indices get their colours from `base`. Returns as place_possible_blends() does. */
static Palette choose(Colours *colours, const Palette *base)
{
    const ContentRequest *request = colours->job->request;
    for (int i = 0; i < PALETTE_SIZE; i++)
        if (colours->taken[i])
            colours->palette.colours[i] = base->colours[i];
    if (colours->blend_palette || request->shades_colours)
        count_blends_as_art(colours);
    place_art(colours);
    const bool blends = colours->blend_palette || request->shades_colours || request->mixes_colours;
    return blends && count_spare(colours) > 0 ? place_possible_blends(colours) : colours->palette;
}

/* Row 0 is for pixels that are not translucent, and changes nothing. */
static GBytes *make_blend_table(Colours *colours, const Palette *over_scenery)
{
    const BlendPalette *fronts = colours->blend_palette;
    uint8_t(*rows)[PALETTE_SIZE] = g_malloc_n(fronts->count + 1, sizeof *rows);
    for (int index = 0; index < PALETTE_SIZE; index++) {
        const Rgb666 behind = rgb666_from_colour(colours->palette.colours[index]);
        const bool is_scenery = behind == rgb666_from_colour(over_scenery->colours[index]);
        const Palette *choices = is_scenery ? over_scenery : &colours->palette;
        rows[0][index] = (uint8_t)index;
        for (guint i = 0; i < fronts->count; i++) {
            const Rgb666 blend =
                blending_through(fronts->blending, fronts->chosen[i].colour, behind);
            rows[i + 1][index] = nearest_from(choices, 0, wanted_blend(blend, 1));
        }
    }
    return job_own(colours->job, g_bytes_new_take(rows, (fronts->count + 1) * sizeof *rows),
                   (GDestroyNotify)g_bytes_unref);
}

void colours_settle(Colours *colours, const Palette *given)
{
    Histogram *scenery = &colours->tables->scenery;
    if (scenery->colours->len == 0)
        count_art(scenery, colours->largest_picture, 1);
    colours->scenery = histogram_sample(scenery);
    const Palette *base = colours->offered ? colours->offered : &palette_default;
    colours->pinned = given || !colours->has_art || (colours->offered && !colours->has_indices);
    if (colours->blend_palette)
        blend_palette_settle(colours->blend_palette);
    if (colours->pinned)
        colours->palette = given ? *given : *base;
    const Palette over_scenery = colours->pinned ? colours->palette : choose(colours, base);
    if (colours->blend_palette)
        colours->blend_table = make_blend_table(colours, &over_scenery);
    histogram_clear(&colours->tables->histogram);
    histogram_clear(scenery);
}

uint8_t colours_index_of(Colours *colours, Rgb666 colour, bool keyed)
{
    CachedIndex *cached = &colours->tables->nearest[keyed][colour];
    if (cached->group != colours->number)
        *cached = (CachedIndex){colours->number,
                                nearest_from(&colours->palette, keyed,
                                             (WantedColour){.colour = rgb666_to_colour(colour)})};
    return cached->index;
}

uint8_t colours_index_over(Colours *colours, Pixel pixel, uint8_t behind)
{
    if (!pixel_is_translucent(pixel))
        return pixel_is_opaque(pixel) ? colours_index_of(colours, pixel, false) : behind;
    uint8_t row;
    blend_palette_map(colours->blend_palette, (Art){&pixel, 1, false}, &row);
    return (
        (const uint8_t *)g_bytes_get_data(colours->blend_table, NULL))[row * PALETTE_SIZE + behind];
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

double colours_error_of(const Colours *colours, Rgb666 wanted, uint8_t shown)
{
    return colour_distance(colours->palette.colours[shown], rgb666_to_colour(wanted)) / 3.0;
}

/* Each translucent pixel is laid over one background or more. */
double colours_sprite_blend_error(Colours *colours, Art sprite)
{
    enum { LEAST_PAIRS = 1 << 14 };
    g_autoptr(GArray) fronts = g_array_new(false, false, sizeof(Pixel));
    for (size_t i = 0; i < sprite.count; i++)
        if (pixel_is_translucent(sprite.pixels[i]))
            g_array_append_val(fronts, sprite.pixels[i]);
    const guint pairs = fronts->len > 0 ? MAX(fronts->len, LEAST_PAIRS) : 0;
    Random random = {1};
    double error = 0;
    for (guint i = 0; i < pairs; i++) {
        const Pixel front = g_array_index(fronts, Pixel, i % fronts->len);
        const Rgb666 behind =
            colours->scenery.colours[random_between(&random, 0, BACKGROUND_SAMPLES - 1)];
        const uint8_t shown =
            colours_index_over(colours, front, colours_index_of(colours, behind, false));
        error += colours_error_of(
            colours, blending_through(colours->blend_palette->blending, front, behind), shown);
    }
    return error / MAX(pairs, 1);
}

double colours_shade_error(Colours *colours)
{
    Histogram *shades = &colours->tables->blends;
    histogram_add_shades(shades, &colours->scenery, 1);
    double error = 0;
    for (guint i = 0; i < shades->colours->len; i++) {
        const Rgb666 shade = g_array_index(shades->colours, Rgb666, i);
        const uint8_t shown = nearest_from(&colours->palette, 0, wanted_blend(shade, 1));
        error += shades->weights[shade] * colours_error_of(colours, shade, shown);
    }
    histogram_clear(shades);
    return error;
}
