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

char *text_decode(GBytes *bytes)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    if (is_utf16(bytes))
        return g_convert(text, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    const size_t mark = bytes_have(bytes, 0, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    return size > 0 ? g_strndup(text + mark, size - mark) : g_strdup("");
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void texts_sort(GPtrArray *texts)
{
    g_ptr_array_sort(texts, compare_texts);
}
