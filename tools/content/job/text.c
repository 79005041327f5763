/* See text.h. */
#include "tools/content/job/text.h"

#include <string.h>

gboolean bytes_have(GBytes *bytes, size_t at, const char *mark)
{
    const void *start = g_bytes_get_region(bytes, strlen(mark), at, 1);
    return start && memcmp(start, mark, strlen(mark)) == 0;
}

static gboolean is_utf16(GBytes *bytes)
{
    return bytes_have(bytes, 0, "\xFF\xFE") || bytes_have(bytes, 0, "\xFE\xFF");
}

gboolean text_is_binary(GBytes *bytes)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    return size > 0 && !is_utf16(bytes) && memchr(text, '\0', size) != NULL;
}

/* `length` counts any zero bytes in the result too. */
static char *decode(GBytes *bytes, gsize *length)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    if (is_utf16(bytes))
        return g_convert(text, (gssize)size, "UTF-8", "UTF-16", NULL, length, NULL);
    const size_t mark = bytes_have(bytes, 0, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    *length = size - mark;
    return g_string_free(g_string_new_len(size > 0 ? text + mark : "", (gssize)*length), false);
}

char *text_decode(GBytes *bytes)
{
    gsize length;
    return decode(bytes, &length);
}

char *text_decode_whole(Job *job, const char *path, GBytes *bytes)
{
    gsize length = 0;
    g_autofree char *text = decode(bytes, &length);
    if (!text) {
        job_fail(job, path, "it is broken UTF-16: save it again, as UTF-8");
        return NULL;
    }
    while (length > 0 && text[length - 1] == '\0')
        length--;
    if (strlen(text) == length)
        return g_steal_pointer(&text);
    int line = 1;
    for (const char *at = text; *at != '\0'; at++)
        line += *at == '\n';
    job_fail(job, job_printf(job, "%s:%d", path, line), "it is damaged: it has zero bytes here");
    return NULL;
}

gboolean text_starts_like(GBytes *bytes, const char *pattern)
{
    enum { START_SIZE = 128 };
    g_autoptr(GBytes) start =
        g_bytes_new_from_bytes(bytes, 0, MIN(g_bytes_get_size(bytes), START_SIZE));
    g_autofree char *text = text_decode(start);
    return text && g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_ANCHORED, 0);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void texts_sort(GPtrArray *texts)
{
    g_ptr_array_sort(texts, compare_texts);
}
