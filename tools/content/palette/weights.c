/* See weights.h. */
#include "tools/content/palette/weights.h"

/* A blend that is blended again needs an index too, but less of its error shows. */
static const double covered_share = 0.05;

static void add(ShadeTables *tables, Shade shade, double weight)
{
    if (tables->weights[shade] == 0)
        g_array_append_val(tables->counted, shade);
    tables->weights[shade] += weight;
}

static Shade counted_at(const ShadeTables *tables, guint index)
{
    return g_array_index(tables->counted, Shade, index);
}

void weights_add_art(ShadeTables *tables, Art art, unsigned weight, Shade ignored)
{
    for (size_t i = 0; i < art.count; i++)
        if (art.shades[i] != ignored && art.shades[i] < SHADE_CLEAR)
            add(tables, art.shades[i], weight);
}

void weights_add_seen_blends(ShadeTables *tables, const GArray *seen)
{
    for (guint i = 0; i < seen->len; i++) {
        const SeenBlends world = g_array_index(seen, SeenBlends, i);
        for (guint j = 0; j < world.blends->len; j++) {
            const Blend blend = g_array_index(world.blends, Blend, j);
            if (blend.result != SHADE_BLACK)
                add(tables, blend.result, world.weight * (blend.is_covered ? covered_share : 1));
        }
    }
}

/* Half of the samples go by weight, and half treat every shade alike. The first is black. */
Backdrops weights_sample(const ShadeTables *tables)
{
    Backdrops backdrops = {{SHADE_BLACK}};
    Shade *samples = backdrops.shades;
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
    samples[0] = SHADE_BLACK;
    return backdrops;
}

static Shade mix_of(Shade front, Shade behind, unsigned quarters)
{
    Shade mix = 0;
    for (int shift = 12; shift >= 0; shift -= 6)
        mix |=
            ((front >> shift & 0x3F) * quarters + (behind >> shift & 0x3F) * (4 - quarters) + 2) / 4
            << shift;
    return mix;
}

void weights_add_mixes(ShadeTables *tables, const Backdrops *backdrops, Art fronts)
{
    static const unsigned weight_by_quarters[] = {[1] = 2, [2] = 8, [3] = 2};
    for (size_t front = 0; front < fronts.count; front++)
        for (int i = 0; i < BACKDROP_SAMPLES; i++)
            for (unsigned quarters = 1; quarters < 4; quarters++)
                add(tables, mix_of(fronts.shades[front], backdrops->shades[i], quarters),
                    weight_by_quarters[quarters]);
}

void weights_add_possible_blends(ShadeTables *tables, const Backdrops *backdrops,
                                 const Glazes *glazes, bool only_roaming)
{
    for (const Glaze *glaze = glazes->chosen; glaze < glazes->chosen + glazes->count; glaze++) {
        const uint64_t pixels = only_roaming ? glaze->roaming_pixels : glaze->pixels;
        for (int i = 0; pixels > 0 && i < BACKDROP_SAMPLES; i++)
            add(tables, blending_through(glazes->blending, glaze->shade, backdrops->shades[i]),
                (double)pixels / BACKDROP_SAMPLES);
    }
}

void weights_forget(ShadeTables *tables)
{
    for (guint i = 0; i < tables->counted->len; i++)
        tables->weights[counted_at(tables, i)] = 0;
    g_array_set_size(tables->counted, 0);
}
