/* See blend_palette.h. */
#include "tools/content/palette/blend_palette.h"

#include "tools/content/palette/quantise.h"

BlendPalette *blend_palette_new(Job *job)
{
    BlendPalette *palette = JOB_NEW(job, BlendPalette, 1);
    palette->job = job;
    palette->blending = blending_of(job);
    palette->wanted = job_array(job, sizeof(BlendEntry));
    palette->numbers = job_table(job, NULL, NULL);
    return palette;
}

static guint number_of(const BlendPalette *palette, Pixel colour)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(palette->numbers, GUINT_TO_POINTER(colour)));
}

static void set_number(BlendPalette *palette, Pixel colour, guint number)
{
    g_hash_table_insert(palette->numbers, GUINT_TO_POINTER(colour), GUINT_TO_POINTER(number));
}

void blend_palette_count(BlendPalette *palette, Art art, bool is_sprite)
{
    for (size_t i = 0; i < art.count; i++) {
        const Pixel colour = art.pixels[i];
        if (!pixel_is_translucent(colour))
            continue;
        guint number = number_of(palette, colour);
        if (number == 0) {
            number = g_array_append_vals(palette->wanted, &(BlendEntry){.colour = colour}, 1)->len;
            set_number(palette, colour, number);
        }
        BlendEntry *entry = &g_array_index(palette->wanted, BlendEntry, number - 1);
        entry->pixels++;
        entry->sprite_pixels += is_sprite;
    }
}

static int channel(Pixel colour, int shift)
{
    return (int)(colour >> shift & UINT8_MAX);
}

static liq_color unmultiplied(Pixel colour)
{
    const int alpha = channel(colour, 24);
    uint8_t levels[3];
    for (int i = 0; i < 3; i++)
        levels[i] =
            (uint8_t)MIN((channel(colour, 8 * i) * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX);
    return (liq_color){levels[2], levels[1], levels[0], (uint8_t)alpha};
}

static Pixel multiplied(liq_color colour)
{
    const uint8_t levels[] = {colour.r, colour.g, colour.b};
    Pixel argb = colour.a;
    for (int i = 0; i < 3; i++)
        argb = argb << 8 | (levels[i] * (Pixel)colour.a + UINT8_MAX / 2) / UINT8_MAX;
    return argb;
}

/* How differently two translucent colours look. Plain ones are compared over black and over white.
 * A curve never stands in for a plain colour, nor the reverse. */
static int distance(const BlendPalette *palette, Pixel a, Pixel b, int enough)
{
    if (pixel_is_curve(a) != pixel_is_curve(b))
        return INT_MAX;
    if (pixel_is_curve(a))
        return blending_curve_distance(palette->blending, a, b, enough);
    const int alpha = channel(a, 24) - channel(b, 24);
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const int over_black = channel(a, shift) - channel(b, shift);
        sum += over_black * over_black + (over_black - alpha) * (over_black - alpha);
    }
    return sum;
}

static void choose_plain(BlendPalette *palette, const GArray *plain, guint room)
{
    if (plain->len <= room) {
        for (; palette->count < plain->len; palette->count++)
            palette->chosen[palette->count].colour =
                g_array_index(plain, BlendEntry, palette->count).colour;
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
    palette->count = quantise(palette->job, entries, room, colours);
    for (guint i = 0; i < palette->count; i++)
        palette->chosen[i].colour = multiplied(colours[i]);
}

/* libimagequant cannot reduce curves. So each blend index that is left goes to the curve whose
 * pixels are served worst so far. */
static void choose_curves(BlendPalette *palette, GArray *curves)
{
    enum { MOST_CANDIDATES = 1 << 15 };
    BlendEntry *all = (BlendEntry *)(void *)curves->data;
    if (curves->len > MOST_CANDIDATES) {
        for (uint64_t i = 0; i < MOST_CANDIDATES; i++)
            all[i] = all[i * curves->len / MOST_CANDIDATES];
        g_array_set_size(curves, MOST_CANDIDATES);
    }
    double *errors = JOB_NEW(palette->job, double, curves->len);
    for (guint i = 0; i < curves->len; i++)
        errors[i] = (double)all[i].pixels * INT_MAX;
    for (guint left = MIN(curves->len, BLEND_INDEX_MAX - palette->count); left > 0; left--) {
        guint worst = 0;
        for (guint i = 1; i < curves->len; i++)
            worst = errors[i] > errors[worst] ? i : worst;
        palette->chosen[palette->count++].colour = all[worst].colour;
        for (guint i = 0; i < curves->len; i++) {
            const int away = distance(palette, all[i].colour, all[worst].colour, INT_MAX);
            errors[i] = MIN(errors[i], (double)all[i].pixels * away);
        }
    }
}

static guint nearest(const BlendPalette *palette, Pixel colour)
{
    guint best = 0;
    int least = INT_MAX;
    for (guint i = 0; i < palette->count; i++) {
        const int away = distance(palette, colour, palette->chosen[i].colour, least);
        if (away < least) {
            least = away;
            best = i;
        }
    }
    return best;
}

void blend_palette_settle(BlendPalette *palette)
{
    const GArray *wanted = palette->wanted;
    g_autoptr(GArray) plain = g_array_new(false, false, sizeof(BlendEntry));
    g_autoptr(GArray) curves = g_array_new(false, false, sizeof(BlendEntry));
    for (guint i = 0; i < wanted->len; i++) {
        const BlendEntry *entry = &g_array_index(wanted, BlendEntry, i);
        g_array_append_vals(pixel_is_curve(entry->colour) ? curves : plain, entry, 1);
    }
    choose_plain(palette, plain, BLEND_INDEX_MAX - MIN(curves->len, BLEND_INDEX_MAX / 2));
    choose_curves(palette, curves);
    for (guint i = 0; i < wanted->len; i++) {
        const BlendEntry *entry = &g_array_index(wanted, BlendEntry, i);
        const guint index = nearest(palette, entry->colour);
        palette->chosen[index].pixels += entry->pixels;
        palette->chosen[index].sprite_pixels += entry->sprite_pixels;
        set_number(palette, entry->colour, index + 1);
    }
}

void blend_palette_map(const BlendPalette *palette, Art art, uint8_t *numbers)
{
    for (size_t i = 0; i < art.count; i++)
        numbers[i] =
            pixel_is_translucent(art.pixels[i]) ? (uint8_t)number_of(palette, art.pixels[i]) : 0;
}
