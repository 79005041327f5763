/* See weights.h. */
#include "tools/content/palette/weights.h"

/* A blend that is blended again needs an index too, but less of its error shows. */
static const double covered_share = 0.05;

static void add(Rgb666Tables *tables, Rgb666 rgb666, double weight)
{
    if (tables->weights[rgb666] == 0)
        g_array_append_val(tables->counted, rgb666);
    tables->weights[rgb666] += weight;
}

static Rgb666 counted_at(const Rgb666Tables *tables, guint index)
{
    return g_array_index(tables->counted, Rgb666, index);
}

void weights_add_art(Rgb666Tables *tables, Art art, unsigned weight, Pixel ignored)
{
    for (size_t i = 0; i < art.count; i++)
        if (art.pixels[i] != ignored && art.pixels[i] < PIXEL_CLEAR)
            add(tables, art.pixels[i], weight);
}

void weights_add_seen_blends(Rgb666Tables *tables, const GArray *seen)
{
    for (guint i = 0; i < seen->len; i++) {
        const SeenBlends world = g_array_index(seen, SeenBlends, i);
        for (guint j = 0; j < world.blends->len; j++) {
            const Blend blend = g_array_index(world.blends, Blend, j);
            if (blend.result != RGB666_BLACK)
                add(tables, blend.result, world.weight * (blend.is_covered ? covered_share : 1));
        }
    }
}

/* Half of the samples go by weight, and half treat every RGB666 colour alike. The first is black.
 */
Backdrops weights_sample(const Rgb666Tables *tables)
{
    Backdrops backdrops = {{RGB666_BLACK}};
    Rgb666 *samples = backdrops.colours;
    enum { HALF = BACKDROP_SAMPLES / 2 };
    const guint count = tables->counted->len;
    double total = 0;
    for (guint i = 0; i < count; i++)
        total += tables->weights[counted_at(tables, i)];
    double passed = 0;
    for (guint i = 0, next = 0; count > 0 && i < HALF; i++) {
        while (passed <= total / HALF * i)
            passed += tables->weights[counted_at(tables, next++)];
        samples[i] = counted_at(tables, next - 1);
        samples[HALF + i] = counted_at(tables, i * count / HALF);
    }
    samples[0] = RGB666_BLACK;
    return backdrops;
}

static Rgb666 mix_of(Rgb666 front, Rgb666 behind, unsigned quarters)
{
    Rgb666 mix = 0;
    for (int shift = 12; shift >= 0; shift -= 6)
        mix |=
            ((front >> shift & 0x3F) * quarters + (behind >> shift & 0x3F) * (4 - quarters) + 2) / 4
            << shift;
    return mix;
}

void weights_add_mixes(Rgb666Tables *tables, const Backdrops *backdrops, Art fronts)
{
    static const unsigned weight_by_quarters[] = {[1] = 2, [2] = 8, [3] = 2};
    for (size_t front = 0; front < fronts.count; front++)
        for (int i = 0; i < BACKDROP_SAMPLES; i++)
            for (unsigned quarters = 1; quarters < 4; quarters++)
                add(tables, mix_of(fronts.pixels[front], backdrops->colours[i], quarters),
                    weight_by_quarters[quarters]);
}

void weights_add_possible_blends(Rgb666Tables *tables, const Backdrops *backdrops,
                                 const BlendPalette *blend_palette, bool only_roaming)
{
    for (const BlendEntry *entry = blend_palette->chosen;
         entry < blend_palette->chosen + blend_palette->count; entry++) {
        const uint64_t pixels = only_roaming ? entry->roaming_pixels : entry->pixels;
        for (int i = 0; pixels > 0 && i < BACKDROP_SAMPLES; i++)
            add(tables,
                blending_through(blend_palette->blending, entry->colour, backdrops->colours[i]),
                (double)pixels / BACKDROP_SAMPLES);
    }
}

void weights_forget(Rgb666Tables *tables)
{
    for (guint i = 0; i < tables->counted->len; i++)
        tables->weights[counted_at(tables, i)] = 0;
    g_array_set_size(tables->counted, 0);
}
