/* Reads a font's setting, such as "12,text=story.txt". */
#include "tools/content/import/font/font.h"

#include "engine/text/utf8.h"
#include "tools/content/job/text.h"
#include <string.h>

enum { LARGEST_SIZE = 256, SOFT_HYPHEN = 0xAD };

#define PICTURE_PREFIX "font="

bool font_setting_is_for_picture(const char *text)
{
    return text && (g_str_has_prefix(text, PICTURE_PREFIX) || g_str_equal(text, "font"));
}

static bool read_number(const char *text, guint base, int least, int most, int *number)
{
    gint64 value = 0;
    const bool is_read = g_ascii_string_to_signed(text, base, least, most, &value, NULL);
    *number = (int)value;
    return is_read;
}

static bool read_pair(const char *text, const char *between, guint base, int most, int *first,
                      int *second)
{
    g_auto(GStrv) parts = g_strsplit(text, between, 2);
    return g_strv_length(parts) == 2 && read_number(parts[0], base, 1, most, first) &&
           read_number(parts[1], base, 1, most, second);
}

static void list(Job *job, FontSetting *setting, gunichar code)
{
    if (!setting->listed)
        setting->listed = job_array(job, sizeof code);
    g_array_append_val(setting->listed, code);
    g_hash_table_add(setting->wanted, GUINT_TO_POINTER(code));
}

static bool read_range(Job *job, const char *text, FontSetting *setting)
{
    int first, last;
    if (!read_pair(text, "-", 16, UNICODE_LAST_CODE, &first, &last) || first > last)
        return false;
    for (int code = first; code <= last; code++)
        list(job, setting, (gunichar)code);
    return true;
}

static bool read_text(Job *job, const char *place, const char *path, FontSetting *setting)
{
    g_autoptr(GBytes) bytes = job_read_file(job, place, path);
    g_autofree char *text = bytes ? text_decode(bytes) : NULL;
    if (!text || !g_utf8_validate(text, -1, NULL))
        return job_fail(job, path, "it is not UTF-8 text");
    if (!setting->listed)
        setting->listed = job_array(job, sizeof(gunichar));
    for (const char *next = text; *next != '\0'; next = g_utf8_next_char(next)) {
        const gunichar code = g_utf8_get_char(next);
        /* A picture of Latin-1 has a cell for the soft hyphen, though text never shows it. */
        const bool is_shown = !g_unichar_iscntrl(code) && !unicode_is_ignorable(code);
        if (is_shown || code == SOFT_HYPHEN)
            list(job, setting, code);
        if (is_shown)
            g_hash_table_add(setting->needed, GUINT_TO_POINTER(code));
    }
    return true;
}

static const char *after(const char *part, const char *prefix)
{
    return g_str_has_prefix(part, prefix) ? part + strlen(prefix) : NULL;
}

static bool read_picture_part(const char *part, FontSetting *setting)
{
    const char *cell = after(part, PICTURE_PREFIX), *spacing = after(part, "spacing=");
    if (cell)
        return read_pair(cell, "x", 10, LARGEST_SIZE, &setting->cell.width, &setting->cell.height);
    if (spacing)
        return read_number(spacing, 10, -LARGEST_SIZE, LARGEST_SIZE, &setting->spacing);
    setting->is_fixed = true;
    return g_str_equal(part, "fixed");
}

static bool read_file_part(const char *part, FontSetting *setting)
{
    const char *face = after(part, "face=");
    return face ? read_number(face, 10, 0, INT16_MAX, &setting->face)
                : read_number(part, 10, 1, LARGEST_SIZE, &setting->size);
}

bool font_setting_read(Job *job, const char *place, const char *text, FontSetting *setting)
{
    const bool is_picture = font_setting_is_for_picture(text);
    g_auto(GStrv) parts = g_strsplit(text ? text : "", ",", 0);
    *setting = (FontSetting){.spacing = !g_strv_contains((const char *const *)parts, "fixed"),
                             .wanted = job_table(job, NULL, NULL),
                             .needed = job_table(job, NULL, NULL)};
    for (char **part = parts; *part; part++) {
        const char *path = after(*part, "text="), *range = after(*part, "range=");
        if (path         ? read_text(job, place, job_printf(job, "%s", path), setting)
            : range      ? read_range(job, range, setting)
            : is_picture ? read_picture_part(*part, setting)
                         : read_file_part(*part, setting))
            continue;
        return job_fail(job, place, "'%s' is not %s, text=FILE or range=HEX-HEX", *part,
                        is_picture ? "font=WIDTHxHEIGHT (up to 256), spacing=PIXELS, fixed"
                                   : "a size of 1 to 256 pixels, face=NUMBER");
    }
    return true;
}

bool font_setting_wants(const FontSetting *setting, uint32_t code)
{
    const bool is_ascii = code >= ' ' && code <= '~';
    return code != 0 && code != '\t' &&
           (!setting->listed || is_ascii ||
            g_hash_table_contains(setting->wanted, GUINT_TO_POINTER(code)));
}
