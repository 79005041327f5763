/* Kerning, from a list of pairs, or from a font's GPOS or kern table: then HarfBuzz sets each pair
 * of characters that may be kerned, and the results are rounded to pixels. Glyphs that behave alike
 * share a row or a column of one small table. */
#include "tools/content/import/font/font.h"

#include <hb-ft.h>
#include <hb-ot.h>
#include <math.h>

/* The work grows with the square of this. */
enum { MOST_KERNED = 2048 };

typedef struct {
    hb_font_t *shaper;
    hb_buffer_t *buffer;
    double pixels_per_unit;
    guint count;
    FontGlyph *glyphs[MOST_KERNED];
    hb_script_t scripts[MOST_KERNED];
    int8_t *pairs; /* count x count */
} Kerning;

static hb_script_t script_of(const FontGlyph *glyph)
{
    return hb_unicode_script(hb_unicode_funcs_get_default(), glyph->record.code);
}

/* The glyphs that GPOS kerns. Empty if the font has only the older table, or none. */
static hb_set_t *glyphs_in_gpos(hb_face_t *face)
{
    static const hb_tag_t features[] = {HB_TAG('k', 'e', 'r', 'n'), HB_TAG_NONE};
    hb_set_t *lookups = hb_set_create(), *glyphs = hb_set_create();
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GPOS, NULL, NULL, features, lookups);
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);)
        hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, lookup, NULL, glyphs, NULL, NULL);
    hb_set_destroy(lookups);
    return glyphs;
}

/* Marks and right-to-left scripts need shaping, and ideographs keep their squares. */
static bool can_be_kerned(const FontGlyph *glyph)
{
    const gunichar code = glyph->record.code;
    const hb_script_t script = script_of(glyph);
    return glyph->number != 0 && glyph->record.advance > 0 && g_unichar_isprint(code) &&
           !g_unichar_iszerowidth(code) && !g_unichar_ismark(code) && script != HB_SCRIPT_HAN &&
           script != HB_SCRIPT_HANGUL &&
           hb_script_get_horizontal_direction(script) != HB_DIRECTION_RTL;
}

/* False, with a note, if there is no room for it. */
static bool choose_glyph(Job *job, const char *place, Kerning *kerning, FontGlyph *glyph)
{
    if (kerning->count == MOST_KERNED) {
        job_note(job, place,
                 "characters from U+%04X on are not kerned, since only %d can be; "
                 "choose fewer with text= or range=",
                 glyph->record.code, MOST_KERNED);
        return false;
    }
    kerning->scripts[kerning->count] = script_of(glyph);
    kerning->glyphs[kerning->count++] = glyph;
    return true;
}

static void choose_glyphs(Job *job, const char *place, Kerning *kerning, const FontGlyphs *font,
                          bool has_kern_table)
{
    hb_set_t *in_gpos = glyphs_in_gpos(hb_font_get_face(kerning->shaper));
    const bool takes_all = has_kern_table && hb_set_is_empty(in_gpos);
    for (guint i = 0; i < font->glyphs->len; i++) {
        FontGlyph *glyph = font_glyph(font, i);
        if (can_be_kerned(glyph) && (takes_all || hb_set_has(in_gpos, glyph->number)) &&
            !choose_glyph(job, place, kerning, glyph))
            break;
    }
    hb_set_destroy(in_gpos);
}

/* Sets the characters of `order` as one text, and keeps what comes between each two. */
static void set_text(Kerning *kerning, const guint *order, guint length, hb_script_t script)
{
    static const char *const off[] = {"liga", "clig", "calt", "ccmp",
                                      "locl", "rlig", "rclt", "frac"};
    hb_feature_t features[G_N_ELEMENTS(off)];
    for (size_t i = 0; i < G_N_ELEMENTS(off); i++)
        features[i] = (hb_feature_t){hb_tag_from_string(off[i], -1), 0, HB_FEATURE_GLOBAL_START,
                                     HB_FEATURE_GLOBAL_END};
    hb_buffer_t *buffer = kerning->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, script == HB_SCRIPT_COMMON ? HB_SCRIPT_LATIN : script);
    for (guint i = 0; i < length; i++)
        hb_buffer_add(buffer, kerning->glyphs[order[i]]->record.code, i);
    hb_shape(kerning->shaper, buffer, features, G_N_ELEMENTS(features));

    const hb_glyph_info_t *set = hb_buffer_get_glyph_infos(buffer, &length);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    for (guint i = 0; i + 1 < length; i++) {
        const guint left = order[set[i].cluster], right = order[set[i + 1].cluster];
        if (set[i].codepoint != kerning->glyphs[left]->number ||
            set[i + 1].codepoint != kerning->glyphs[right]->number)
            continue;
        const double units = (double)places[i].x_advance + places[i + 1].x_offset -
                             places[i].x_offset -
                             hb_font_get_glyph_h_advance(kerning->shaper, set[i].codepoint);
        const long pixels = lround(units * kerning->pixels_per_unit);
        kerning->pairs[left * kerning->count + right] = (int8_t)CLAMP(pixels, INT8_MIN, INT8_MAX);
    }
}

/* The text A A A B A C A has each pair with A both ways round. A letter is paired with its own
 * script, and with punctuation. */
static void set_pairs(Kerning *kerning)
{
    guint order[2 * MOST_KERNED + 1];
    for (guint first = 0; first < kerning->count; first++) {
        const hb_script_t script = kerning->scripts[first];
        guint length = 0;
        order[length++] = first;
        for (guint other = 0; other < kerning->count; other++) {
            if (kerning->scripts[other] == script ? other < first
                                                  : kerning->scripts[other] != HB_SCRIPT_COMMON)
                continue;
            order[length++] = other;
            order[length++] = first;
        }
        set_text(kerning, order, length, script);
    }
}

/* Numbers the distinct rows or columns, with 0 for one of zeros. Returns how many there are. */
static uint32_t number_lines(const Kerning *kerning, bool are_rows)
{
    const guint count = kerning->count;
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_hash_table_insert(numbers, g_bytes_new_take(g_malloc0(count), count), NULL);
    for (guint i = 0; i < count; i++) {
        int8_t *values = g_malloc(count);
        for (guint j = 0; j < count; j++)
            values[j] = kerning->pairs[are_rows ? i * count + j : j * count + i];
        GBytes *line = g_bytes_new_take(values, count);
        void *number;
        if (!g_hash_table_lookup_extended(numbers, line, NULL, &number))
            number = GUINT_TO_POINTER(g_hash_table_size(numbers));
        g_hash_table_insert(numbers, line, number);
        PackGlyph *record = &kerning->glyphs[i]->record;
        *(are_rows ? &record->kerning_row : &record->kerning_column) =
            (uint16_t)GPOINTER_TO_UINT(number);
    }
    return g_hash_table_size(numbers);
}

static void make_table(Job *job, const Kerning *kerning, FontGlyphs *font)
{
    font->kerning_rows = number_lines(kerning, true);
    font->kerning_columns = number_lines(kerning, false);
    int8_t *table = JOB_NEW(job, int8_t, (size_t)font->kerning_rows * font->kerning_columns);
    for (guint left = 0; left < kerning->count; left++) {
        for (guint right = 0; right < kerning->count; right++) {
            const int8_t pixels = kerning->pairs[left * kerning->count + right];
            table[kerning->glyphs[left]->record.kerning_row * font->kerning_columns +
                  kerning->glyphs[right]->record.kerning_column] = pixels;
            font->kerned_pairs += pixels != 0;
        }
    }
    font->kerning = table;
}

void font_kern(Job *job, const char *place, FontGlyphs *font, FT_Face face, double size)
{
    hb_face_t *tables = hb_ft_face_create(face, NULL);
    Kerning *kerning = JOB_NEW(job, Kerning, 1);
    kerning->shaper = hb_font_create(tables);
    kerning->buffer = hb_buffer_create();
    kerning->pixels_per_unit = size / hb_face_get_upem(tables);
    choose_glyphs(job, place, kerning, font, FT_HAS_KERNING(face));
    if (kerning->count > 0) {
        kerning->pairs = JOB_NEW(job, int8_t, (size_t)kerning->count * kerning->count);
        set_pairs(kerning);
        make_table(job, kerning, font);
    }
    hb_buffer_destroy(kerning->buffer);
    hb_font_destroy(kerning->shaper);
    hb_face_destroy(tables);
}

/* The glyph's place in the kerning plus 1, by its code. */
static GHashTable *choose_paired_glyphs(Job *job, const char *place, Kerning *kerning,
                                        const FontGlyphs *font, const GArray *pairs)
{
    g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pairs->len; i++) {
        const KernedPair pair = g_array_index(pairs, KernedPair, i);
        if (pair.pixels != 0 && font_find(font, pair.first) && font_find(font, pair.second)) {
            g_hash_table_add(paired, GUINT_TO_POINTER(pair.first));
            g_hash_table_add(paired, GUINT_TO_POINTER(pair.second));
        }
    }
    GHashTable *places = job_table(job, NULL, NULL);
    for (guint i = 1; i < font->glyphs->len; i++) { /* the first is the box */
        void *code = GUINT_TO_POINTER(font_glyph(font, i)->record.code);
        if (!g_hash_table_contains(paired, code))
            continue;
        if (!choose_glyph(job, place, kerning, font_glyph(font, i)))
            break;
        g_hash_table_insert(places, code, GUINT_TO_POINTER(kerning->count));
    }
    return places;
}

void font_kern_pairs(Job *job, const char *place, FontGlyphs *font, const GArray *pairs)
{
    Kerning *kerning = JOB_NEW(job, Kerning, 1);
    GHashTable *places = choose_paired_glyphs(job, place, kerning, font, pairs);
    if (kerning->count == 0)
        return;
    kerning->pairs = JOB_NEW(job, int8_t, (size_t)kerning->count * kerning->count);
    for (guint i = 0; i < pairs->len; i++) {
        const KernedPair pair = g_array_index(pairs, KernedPair, i);
        const guint left =
            GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(pair.first)));
        const guint right =
            GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(pair.second)));
        if (left > 0 && right > 0)
            kerning->pairs[(left - 1) * kerning->count + right - 1] = pair.pixels;
    }
    make_table(job, kerning, font);
}
