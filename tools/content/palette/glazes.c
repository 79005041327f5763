/* See glazes.h. */
#include "tools/content/palette/glazes.h"

#include "tools/content/palette/quantise.h"

Glazes *glazes_new(Job *job)
{
    Glazes *glazes = JOB_NEW(job, Glazes, 1);
    glazes->job = job;
    glazes->blending = blending_of(job);
    glazes->wanted = job_array(job, sizeof(Glaze));
    glazes->numbers = job_table(job, NULL, NULL);
    return glazes;
}

guint glazes_number_of(const Glazes *glazes, Shade shade)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(glazes->numbers, GUINT_TO_POINTER(shade)));
}

static void set_number(Glazes *glazes, Shade shade, guint number)
{
    g_hash_table_insert(glazes->numbers, GUINT_TO_POINTER(shade), GUINT_TO_POINTER(number));
}

void glazes_count(Glazes *glazes, Art art, bool roams)
{
    for (size_t i = 0; i < art.count; i++) {
        const Shade shade = art.shades[i];
        if (!shade_is_glaze(shade))
            continue;
        guint number = glazes_number_of(glazes, shade);
        if (number == 0) {
            number = g_array_append_vals(glazes->wanted, &(Glaze){.shade = shade}, 1)->len;
            set_number(glazes, shade, number);
        }
        Glaze *glaze = &g_array_index(glazes->wanted, Glaze, number - 1);
        glaze->pixels++;
        glaze->roaming_pixels += roams;
    }
}

static int channel(Shade glaze, int shift)
{
    return (int)(glaze >> shift & UINT8_MAX);
}

static liq_color unmultiplied(Shade glaze)
{
    const int alpha = channel(glaze, 24);
    uint8_t levels[3];
    for (int i = 0; i < 3; i++)
        levels[i] =
            (uint8_t)MIN((channel(glaze, 8 * i) * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX);
    return (liq_color){levels[2], levels[1], levels[0], (uint8_t)alpha};
}

static Shade multiplied(liq_color colour)
{
    const uint8_t levels[] = {colour.r, colour.g, colour.b};
    Shade glaze = colour.a;
    for (int i = 0; i < 3; i++)
        glaze = glaze << 8 | (levels[i] * (Shade)colour.a + UINT8_MAX / 2) / UINT8_MAX;
    return glaze;
}

/* How differently two glazes look: plain ones, over black and over white. */
static int distance(const Glazes *glazes, Shade a, Shade b, int enough)
{
    if (shade_is_curve(a) != shade_is_curve(b))
        return INT_MAX;
    if (shade_is_curve(a))
        return blending_curve_distance(glazes->blending, a, b, enough);
    const int alpha = channel(a, 24) - channel(b, 24);
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const int over_black = channel(a, shift) - channel(b, shift);
        sum += over_black * over_black + (over_black - alpha) * (over_black - alpha);
    }
    return sum;
}

static void choose_plain(Glazes *glazes, const GArray *plain, guint room)
{
    if (plain->len <= room) {
        for (; glazes->count < plain->len; glazes->count++)
            glazes->chosen[glazes->count].shade = g_array_index(plain, Glaze, glazes->count).shade;
        return;
    }
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(liq_histogram_entry));
    for (guint i = 0; i < plain->len; i++) {
        const Glaze *glaze = &g_array_index(plain, Glaze, i);
        const liq_histogram_entry entry = {unmultiplied(glaze->shade),
                                           (unsigned)MIN(glaze->pixels, INT32_MAX)};
        g_array_append_val(entries, entry);
    }
    liq_color colours[GLAZES_MAX];
    glazes->count = quantise(glazes->job, entries, room, colours);
    for (guint i = 0; i < glazes->count; i++)
        glazes->chosen[i].shade = multiplied(colours[i]);
}

/* A curve is no colour, so libimagequant cannot help. Each number that is left goes to the curve
 * whose pixels are served worst so far. */
static void choose_curves(Glazes *glazes, GArray *curves)
{
    enum { MOST_CANDIDATES = 1 << 15 };
    Glaze *all = (Glaze *)(void *)curves->data;
    if (curves->len > MOST_CANDIDATES) {
        for (uint64_t i = 0; i < MOST_CANDIDATES; i++)
            all[i] = all[i * curves->len / MOST_CANDIDATES];
        g_array_set_size(curves, MOST_CANDIDATES);
    }
    double *errors = JOB_NEW(glazes->job, double, curves->len);
    for (guint i = 0; i < curves->len; i++)
        errors[i] = (double)all[i].pixels * INT_MAX;
    for (guint left = MIN(curves->len, GLAZES_MAX - glazes->count); left > 0; left--) {
        guint worst = 0;
        for (guint i = 1; i < curves->len; i++)
            worst = errors[i] > errors[worst] ? i : worst;
        glazes->chosen[glazes->count++].shade = all[worst].shade;
        for (guint i = 0; i < curves->len; i++) {
            const int away = distance(glazes, all[i].shade, all[worst].shade, INT_MAX);
            errors[i] = MIN(errors[i], (double)all[i].pixels * away);
        }
    }
}

static guint nearest(const Glazes *glazes, Shade shade)
{
    guint best = 0;
    int least = INT_MAX;
    for (guint i = 0; i < glazes->count; i++) {
        const int away = distance(glazes, shade, glazes->chosen[i].shade, least);
        if (away < least) {
            least = away;
            best = i;
        }
    }
    return best;
}

void glazes_settle(Glazes *glazes)
{
    const GArray *wanted = glazes->wanted;
    g_autoptr(GArray) plain = g_array_new(false, false, sizeof(Glaze));
    g_autoptr(GArray) curves = g_array_new(false, false, sizeof(Glaze));
    for (guint i = 0; i < wanted->len; i++) {
        const Glaze *glaze = &g_array_index(wanted, Glaze, i);
        g_array_append_vals(shade_is_curve(glaze->shade) ? curves : plain, glaze, 1);
    }
    choose_plain(glazes, plain, GLAZES_MAX - MIN(curves->len, GLAZES_MAX / 2));
    choose_curves(glazes, curves);
    for (guint i = 0; i < wanted->len; i++) {
        const Glaze *glaze = &g_array_index(wanted, Glaze, i);
        const guint index = nearest(glazes, glaze->shade);
        glazes->chosen[index].pixels += glaze->pixels;
        glazes->chosen[index].roaming_pixels += glaze->roaming_pixels;
        set_number(glazes, glaze->shade, index + 1);
    }
}

void glazes_map(const Glazes *glazes, Art art, uint8_t *numbers)
{
    for (size_t i = 0; i < art.count; i++)
        numbers[i] =
            shade_is_glaze(art.shades[i]) ? (uint8_t)glazes_number_of(glazes, art.shades[i]) : 0;
}
