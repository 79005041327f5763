/* See histogram.h. */
#include "tools/content/palette/histogram.h"

#include "engine/draw/light.h"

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

double histogram_total(const Histogram *histogram)
{
    double total = 0;
    for (guint i = 0; i < histogram->colours->len; i++)
        total += histogram->weights[colour_at(histogram, i)];
    return total;
}

void histogram_clear(Histogram *histogram)
{
    for (guint i = 0; i < histogram->colours->len; i++)
        histogram->weights[colour_at(histogram, i)] = 0;
    g_array_set_size(histogram->colours, 0);
}

static int compare_rgb666(const void *a, const void *b)
{
    return (int)*(const Rgb666 *)a - (int)*(const Rgb666 *)b;
}

void histogram_sort(Histogram *histogram)
{
    g_array_sort(histogram->colours, compare_rgb666);
}

/* Half of the samples favour the colours with most weight, and half treat all alike. The first is
 * always black, which the histogram may lack. */
Backgrounds histogram_sample(Histogram *histogram)
{
    histogram_sort(histogram);
    enum { HALF = BACKGROUND_SAMPLES / 2 };
    Backgrounds samples = {{RGB666_BLACK}};
    const guint count = histogram->colours->len;
    const double total = histogram_total(histogram);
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

void histogram_add_mixes(Histogram *histogram, const Backgrounds *backgrounds, Rgb666 front,
                         double weight)
{
    static const double share_by_quarters[] = {[1] = 1.0 / 6, [2] = 4.0 / 6, [3] = 1.0 / 6};
    for (int i = 0; i < BACKGROUND_SAMPLES; i++)
        for (unsigned quarters = 1; quarters < 4; quarters++)
            histogram_add(histogram, rgb666_mix(front, backgrounds->colours[i], quarters, 4),
                          weight * share_by_quarters[quarters] / BACKGROUND_SAMPLES);
}

void histogram_add_shades(Histogram *histogram, const Backgrounds *backgrounds, double weight)
{
    for (int i = 0; i < BACKGROUND_SAMPLES; i++)
        for (unsigned shade = SHADE_BLACK + 1; shade < SHADE_FULL; shade++)
            histogram_add(histogram,
                          rgb666_mix(backgrounds->colours[i], RGB666_BLACK, shade, SHADE_FULL),
                          weight / (SHADE_FULL - 1) / BACKGROUND_SAMPLES);
}

void histogram_add_blends(Histogram *histogram, const Backgrounds *backgrounds,
                          const Blending *blending, Pixel front, double weight)
{
    for (int i = 0; weight > 0 && i < BACKGROUND_SAMPLES; i++)
        histogram_add(histogram, blending_through(blending, front, backgrounds->colours[i]),
                      weight / BACKGROUND_SAMPLES);
}
