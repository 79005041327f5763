/* See histogram.h. */
#include "tools/content/palette/histogram.h"

static Rgb666 colour_at(const Histogram *histogram, guint index)
{
    return g_array_index(histogram->colours, Rgb666, index);
}

void histogram_add(Histogram *histogram, Rgb666 colour, double weight)
{
    if (histogram->weights[colour] == 0)
        g_array_append_val(histogram->colours, colour);
    histogram->weights[colour] += weight;
}

void histogram_clear(Histogram *histogram)
{
    for (guint i = 0; i < histogram->colours->len; i++)
        histogram->weights[colour_at(histogram, i)] = 0;
    g_array_set_size(histogram->colours, 0);
}

/* Half of the samples favour the colours with most weight, and half treat all alike. The first is
 * always black, which the histogram may lack. */
Backgrounds histogram_sample(const Histogram *histogram)
{
    enum { HALF = BACKGROUND_SAMPLES / 2 };
    Backgrounds samples = {{RGB666_BLACK}};
    const guint count = histogram->colours->len;
    double total = 0;
    for (guint i = 0; i < count; i++)
        total += histogram->weights[colour_at(histogram, i)];
    double passed = 0;
    for (guint i = 0, next = 0; count > 0 && i < HALF; i++) {
        while (passed <= total / HALF * i)
            passed += histogram->weights[colour_at(histogram, next++)];
        samples.colours[i] = colour_at(histogram, next - 1);
        samples.colours[HALF + i] = colour_at(histogram, i * count / HALF);
    }
    samples.colours[0] = RGB666_BLACK;
    return samples;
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

void histogram_add_mixes(Histogram *histogram, const Backgrounds *backgrounds, Rgb666 front)
{
    static const unsigned weight_by_quarters[] = {[1] = 2, [2] = 8, [3] = 2};
    for (int i = 0; i < BACKGROUND_SAMPLES; i++)
        for (unsigned quarters = 1; quarters < 4; quarters++)
            histogram_add(histogram, mix_of(front, backgrounds->colours[i], quarters),
                          weight_by_quarters[quarters]);
}

void histogram_add_blends(Histogram *histogram, const Backgrounds *backgrounds,
                          const BlendPalette *fronts, bool only_of_sprites)
{
    for (const BlendEntry *front = fronts->chosen; front < fronts->chosen + fronts->count;
         front++) {
        const uint64_t pixels = only_of_sprites ? front->sprite_pixels : front->pixels;
        for (int i = 0; pixels > 0 && i < BACKGROUND_SAMPLES; i++)
            histogram_add(
                histogram,
                blending_through(fronts->blending, front->colour, backgrounds->colours[i]),
                (double)pixels / BACKGROUND_SAMPLES);
    }
}
