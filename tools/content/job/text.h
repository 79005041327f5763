/* Text files as editors save them, and lists of texts. */
#pragma once

#include "tools/content/job/job.h"

#define UTF8_MARK "\xEF\xBB\xBF"

/* Whether `mark` stands at that offset. */
gboolean bytes_have(GBytes *bytes, size_t at, const char *mark);

/* The text as UTF-8, for g_free(). A byte order mark says that it is UTF-16, and is dropped. NULL
 * if it is broken UTF-16. */
char *text_decode(GBytes *bytes);

/* The same for a file that must be all text. NULL, and a fault, if it is broken UTF-16 or has zero
 * bytes within it, as a failed copy leaves. */
char *text_decode_whole(Job *job, const char *path, GBytes *bytes);

/* Whether the regular expression matches at the start of the text, within its first few lines. */
gboolean text_starts_like(GBytes *bytes, const char *pattern);

/* Whether it has a zero byte, and is not UTF-16. */
gboolean text_is_binary(GBytes *bytes);

/* By their bytes, so that the order is the same in every locale. */
void texts_sort(GPtrArray *texts);
