/* See blend_palette.h. */
#include "tools/content/palette/blend_palette.h"

#include "tools/content/palette/quantise.h"

BlendPalette *blend_palette_new(Job *job)
{
    BlendPalette *blend_palette = JOB_NEW(job, BlendPalette, 1);
    blend_palette->job = job;
    blend_palette->blending = blending_of(job);
    blend_palette->wanted = job_array(job, sizeof(BlendEntry));
    blend_palette->numbers = job_table(job, NULL, NULL);
    return blend_palette;
}

guint blend_palette_index_of(const BlendPalette *blend_palette, Pixel colour)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(blend_palette->numbers, GUINT_TO_POINTER(colour)));
}

static void set_number(BlendPalette *blend_palette, Pixel colour, guint number)
{
    g_hash_table_insert(blend_palette->numbers, GUINT_TO_POINTER(colour), GUINT_TO_POINTER(number));
}

void blend_palette_count(BlendPalette *blend_palette, Art art, bool roams)
{
    for (size_t i = 0; i < art.count; i++) {
        const Pixel colour = art.pixels[i];
        if (!pixel_is_translucent(colour))
            continue;
        guint number = blend_palette_index_of(blend_palette, colour);
        if (number == 0) {
            number =
                g_array_append_vals(blend_palette->wanted, &(BlendEntry){.colour = colour}, 1)->len;
            set_number(blend_palette, colour, number);
        }
        BlendEntry *entry = &g_array_index(blend_palette->wanted, BlendEntry, number - 1);
        entry->pixels++;
        entry->roaming_pixels += roams;
    }
}

static int channel(Pixel front, int shift)
{
    return (int)(front >> shift & UINT8_MAX);
}

static liq_color unmultiplied(Pixel front)
{
    const int alpha = channel(front, 24);
    uint8_t levels[3];
    for (int i = 0; i < 3; i++)
        levels[i] =
            (uint8_t)MIN((channel(front, 8 * i) * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX);
    return (liq_color){levels[2], levels[1], levels[0], (uint8_t)alpha};
}

static Pixel multiplied(liq_color colour)
{
    const uint8_t levels[] = {colour.r, colour.g, colour.b};
    Pixel front = colour.a;
    for (int i = 0; i < 3; i++)
        front = front << 8 | (levels[i] * (Pixel)colour.a + UINT8_MAX / 2) / UINT8_MAX;
    return front;
}

/* How differently two translucent colours look: plain ones, over black and over white. */
static int distance(const BlendPalette *blend_palette, Pixel a, Pixel b, int enough)
{
    if (pixel_is_curve(a) != pixel_is_curve(b))
        return INT_MAX;
    if (pixel_is_curve(a))
        return blending_curve_distance(blend_palette->blending, a, b, enough);
    const int alpha = channel(a, 24) - channel(b, 24);
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const int over_black = channel(a, shift) - channel(b, shift);
        sum += over_black * over_black + (over_black - alpha) * (over_black - alpha);
    }
    return sum;
}

static void choose_plain(BlendPalette *blend_palette, const GArray *plain, guint room)
{
    if (plain->len <= room) {
        for (; blend_palette->count < plain->len; blend_palette->count++)
            blend_palette->chosen[blend_palette->count].colour =
                g_array_index(plain, BlendEntry, blend_palette->count).colour;
        return;
    }
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(liq_histogram_entry));
    for (guint i = 0; i < plain->len; i++) {
        const BlendEntry *entry = &g_array_index(plain, BlendEntry, i);
        const liq_histogram_entry counted = {unmultiplied(entry->colour),
                                             (unsigned)MIN(entry->pixels, INT32_MAX)};
        g_array_append_val(entries, counted);
    }
    liq_color colours[BLEND_INDEX_MAX];
    blend_palette->count = quantise(blend_palette->job, entries, room, colours);
    for (guint i = 0; i < blend_palette->count; i++)
        blend_palette->chosen[i].colour = multiplied(colours[i]);
}

/* A curve is no colour, so libimagequant cannot help. Each number that is left goes to the curve
 * whose pixels are served worst so far. */
static void choose_curves(BlendPalette *blend_palette, GArray *curves)
{
    enum { MOST_CANDIDATES = 1 << 15 };
    BlendEntry *all = (BlendEntry *)(void *)curves->data;
    if (curves->len > MOST_CANDIDATES) {
        for (uint64_t i = 0; i < MOST_CANDIDATES; i++)
            all[i] = all[i * curves->len / MOST_CANDIDATES];
        g_array_set_size(curves, MOST_CANDIDATES);
    }
    double *errors = JOB_NEW(blend_palette->job, double, curves->len);
    for (guint i = 0; i < curves->len; i++)
        errors[i] = (double)all[i].pixels * INT_MAX;
    for (guint left = MIN(curves->len, BLEND_INDEX_MAX - blend_palette->count); left > 0; left--) {
        guint worst = 0;
        for (guint i = 1; i < curves->len; i++)
            worst = errors[i] > errors[worst] ? i : worst;
        blend_palette->chosen[blend_palette->count++].colour = all[worst].colour;
        for (guint i = 0; i < curves->len; i++) {
            const int away = distance(blend_palette, all[i].colour, all[worst].colour, INT_MAX);
            errors[i] = MIN(errors[i], (double)all[i].pixels * away);
        }
    }
}

static guint nearest(const BlendPalette *blend_palette, Pixel colour)
{
    guint best = 0;
    int least = INT_MAX;
    for (guint i = 0; i < blend_palette->count; i++) {
        const int away = distance(blend_palette, colour, blend_palette->chosen[i].colour, least);
        if (away < least) {
            least = away;
            best = i;
        }
    }
    return best;
}

void blend_palette_settle(BlendPalette *blend_palette)
{
    const GArray *wanted = blend_palette->wanted;
    g_autoptr(GArray) plain = g_array_new(false, false, sizeof(BlendEntry));
    g_autoptr(GArray) curves = g_array_new(false, false, sizeof(BlendEntry));
    for (guint i = 0; i < wanted->len; i++) {
        const BlendEntry *entry = &g_array_index(wanted, BlendEntry, i);
        g_array_append_vals(pixel_is_curve(entry->colour) ? curves : plain, entry, 1);
    }
    choose_plain(blend_palette, plain, BLEND_INDEX_MAX - MIN(curves->len, BLEND_INDEX_MAX / 2));
    choose_curves(blend_palette, curves);
    for (guint i = 0; i < wanted->len; i++) {
        const BlendEntry *entry = &g_array_index(wanted, BlendEntry, i);
        const guint index = nearest(blend_palette, entry->colour);
        blend_palette->chosen[index].pixels += entry->pixels;
        blend_palette->chosen[index].roaming_pixels += entry->roaming_pixels;
        set_number(blend_palette, entry->colour, index + 1);
    }
}

void blend_palette_map(const BlendPalette *blend_palette, Art art, uint8_t *numbers)
{
    for (size_t i = 0; i < art.count; i++)
        numbers[i] = pixel_is_translucent(art.pixels[i])
                         ? (uint8_t)blend_palette_index_of(blend_palette, art.pixels[i])
                         : 0;
}
