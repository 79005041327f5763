#include "tools/content/import/font/charset.h"

#include FT_BDF_H

enum { SYMBOL_PAGE = 0xF000, BYTE_BITS = 8, EUC_BITS = 0x8080 };

/* A BDF or PCF font's character set, by iconv's name for it; NULL if it is not a legacy one. */
static const char *legacy_charset(Job *job, FT_Face face)
{
    static const char *const two_byte_sets[][2] = {
        {"jisx0208", "EUC-JP"}, {"gb2312", "EUC-CN"}, {"ksc5601", "EUC-KR"}};
    const char *encoding, *registry;
    if (face->charmap->encoding == FT_ENCODING_UNICODE ||
        FT_Get_BDF_Charset_ID(face, &encoding, &registry) != 0 || !encoding || !registry)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(two_byte_sets); i++)
        if (g_ascii_strncasecmp(registry, two_byte_sets[i][0], strlen(two_byte_sets[i][0])) == 0)
            return two_byte_sets[i][1];
    if (g_ascii_strncasecmp(encoding, "cp", strlen("cp")) == 0) /* such as microsoft-cp1251 */
        return encoding;
    return job_printf(job, "%s-%s", registry, encoding);
}

uint32_t charset_convert(const char *charset, uint32_t code)
{
    const bool is_wide = code > UINT8_MAX;
    code |= is_wide && g_str_has_prefix(charset, "EUC") ? EUC_BITS : 0;
    const char bytes[] = {(char)(code >> BYTE_BITS), (char)code};
    g_autofree char *text =
        g_convert(bytes + !is_wide, 1 + is_wide, "UTF-8", charset, NULL, NULL, NULL);
    return text ? g_utf8_get_char(text) : 0;
}

GArray *charset_list(Job *job, const char *place, FT_Face face)
{
    GArray *list = job_array(job, sizeof(MappedGlyph));
    if (!face->charmap && (face->num_charmaps == 0 || FT_Set_Charmap(face, face->charmaps[0]) != 0))
        return list;
    const char *charset = legacy_charset(job, face);
    if (charset && charset_convert(charset, 'A') == 0) {
        job_note(job, place, "its character set is unknown, so its codes are taken as Unicode");
        charset = NULL;
    }
    if (face->charmap->encoding == FT_ENCODING_APPLE_ROMAN)
        charset = "MACINTOSH";
    const bool is_symbol = face->charmap->encoding == FT_ENCODING_MS_SYMBOL;

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FT_UInt number;
    for (FT_ULong code = FT_Get_First_Char(face, &number);
         number != 0 && job_spend(job, place, LIMIT_NODES, 1);
         code = FT_Get_Next_Char(face, code, &number)) {
        MappedGlyph glyph = {charset ? charset_convert(charset, (uint32_t)code) : (uint32_t)code,
                             number};
        if (is_symbol && (glyph.code & ~UINT8_MAX) == SYMBOL_PAGE)
            glyph.code -= SYMBOL_PAGE;
        if (glyph.code != 0 && g_hash_table_add(seen, GUINT_TO_POINTER(glyph.code)))
            g_array_append_val(list, glyph);
    }
    return list;
}
