/* See blending.h. */
#include "tools/content/palette/blending.h"

#include <string.h>

struct Blending {
    Job *job;
    uint16_t dropped[RGB666_COUNT]; /* 4 bits a channel: bit n, if low bits n were seen */
    GPtrArray *curves;
    GHashTable *known; /* by Curve */
};

static guint hash_curve(const void *curve)
{
    guint hash = 0;
    for (int i = 0; i < CURVE_POINTS; i++)
        hash = hash * 31 + ((const Curve *)curve)->over[i];
    return hash;
}

static gboolean curves_equal(const void *first, const void *second)
{
    return memcmp(first, second, sizeof(Curve)) == 0;
}

Blending *blending_of(Job *job)
{
    if (!job->blending) {
        job->blending = JOB_NEW(job, Blending, 1);
        job->blending->job = job;
        job->blending->curves = job_list(job);
        job->blending->known = job_table(job, hash_curve, curves_equal);
    }
    return job->blending;
}

static void remember(Blending *blending, uint32_t rgb)
{
    blending->dropped[rgb666_from_rgb(rgb)] |=
        (uint16_t)(0x100 << (rgb >> 16 & 0x3) | 0x10 << (rgb >> 8 & 0x3) | 0x1 << (rgb & 0x3));
}

void blending_remember(Blending *blending, const uint32_t *argb, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (argb[i] >> 24 == UINT8_MAX)
            remember(blending, argb[i]);
}

Pixel blending_add_curve(Blending *blending, const char *place, const Curve *curve)
{
    bool is_level = true;
    bool is_clear = true;
    for (int i = 0; i < CURVE_POINTS; i++) {
        is_level &= curve->over[i] == curve->over[0];
        is_clear &= curve->over[i] == curve_grey(i);
    }
    if (is_level) {
        remember(blending, curve->over[0]);
        return rgb666_from_rgb(curve->over[0]);
    }
    Pixel front =
        is_clear ? PIXEL_CLEAR : GPOINTER_TO_UINT(g_hash_table_lookup(blending->known, curve));
    if (front == 0 && job_spend(blending->job, place, LIMIT_BAKED_PIXELS, CURVE_POINTS)) {
        Curve *kept = job_own(blending->job, g_memdup2(curve, sizeof *curve), g_free);
        front = PIXEL_FIRST_CURVE + blending->curves->len;
        g_ptr_array_add(blending->curves, kept);
        g_hash_table_insert(blending->known, kept, GUINT_TO_POINTER(front));
    }
    return front;
}

static const Curve *curve_of(const Blending *blending, Pixel front)
{
    return blending->curves->pdata[front - PIXEL_FIRST_CURVE];
}

static int value_of(uint32_t argb, int channel)
{
    return (int)(argb >> 8 * channel & UINT8_MAX);
}

int blending_curve_distance(const Blending *blending, Pixel first, Pixel second, int enough)
{
    static const int points[] = {30, 20, 40, 10, 50, 0}; /* mid-greys first: they differ most */
    const Curve *a = curve_of(blending, first);
    const Curve *b = curve_of(blending, second);
    int sum = first != second;
    for (size_t i = 0; i < G_N_ELEMENTS(points) && sum < enough; i++) {
        for (int channel = 0; channel < 3; channel++) {
            const int gap =
                value_of(a->over[points[i]], channel) - value_of(b->over[points[i]], channel);
            sum += gap * gap;
        }
    }
    return sum;
}

static int value_through(const Blending *blending, Pixel front, int channel, int behind)
{
    if (!pixel_is_curve(front)) {
        const int shown = (behind * (UINT8_MAX - (int)(front >> 24)) + 127) / UINT8_MAX;
        return MIN(value_of(front, channel) + shown, UINT8_MAX);
    }
    const uint32_t *point = &curve_of(blending, front)->over[behind / CURVE_STEP];
    const int past = behind % CURVE_STEP;
    return (value_of(point[0], channel) * (CURVE_STEP - past) +
            value_of(point[past > 0], channel) * past + CURVE_STEP / 2) /
           CURVE_STEP;
}

uint32_t blending_rgb_of(const Blending *blending, Rgb666 rgb666)
{
    /* For each set of the values 0 to 3, the value half way between its least and its greatest. */
    static const uint8_t middles[16] = {0, 0, 1, 0, 2, 1, 1, 1, 3, 1, 2, 1, 2, 1, 2, 1};
    const uint32_t dropped = blending->dropped[rgb666];
    uint32_t rgb = 0;
    for (int channel = 2; channel >= 0; channel--) {
        const uint32_t level = rgb666 >> 6 * channel & 0x3F;
        const uint32_t low = dropped ? middles[dropped >> 4 * channel & 0xF] : level >> 4;
        rgb = rgb << 8 | level << 2 | low;
    }
    return rgb;
}

uint32_t blending_rgb_through(const Blending *blending, Pixel front, uint32_t behind)
{
    uint32_t rgb = 0;
    for (int channel = 2; channel >= 0; channel--)
        rgb =
            rgb << 8 | (uint32_t)value_through(blending, front, channel, value_of(behind, channel));
    return rgb;
}

Rgb666 blending_through(const Blending *blending, Pixel front, Rgb666 behind)
{
    return rgb666_from_rgb(
        blending_rgb_through(blending, front, blending_rgb_of(blending, behind)));
}
