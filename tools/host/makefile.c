#include "tools/host/makefile.h"

#include "tools/host/files.h"

#include <stdbool.h>

char *makefile_escape(const char *path)
{
    GString *word = g_string_new(NULL);
    for (; *path; path++) {
        if (strchr(" #:*?[", *path))
            g_string_append_c(word, '\\');
        else if (*path == '$')
            g_string_append_c(word, '$');
        g_string_append_c(word, *path);
    }
    return g_string_free(word, FALSE);
}

/* Each has a line to itself, as a target with no prerequisites. */
GStrv makefile_read_headers(const char *path)
{
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    g_autoptr(GStrvBuilder) headers = g_strv_builder_new();
    for (char **line = lines; *line; line++) {
        if (!g_str_has_suffix(*line, ":"))
            continue;
        g_autoptr(GString) name = g_string_new_len(*line, (gssize)strlen(*line) - 1);
        g_string_replace(name, "\\ ", " ", 0);
        g_string_replace(name, "\\#", "#", 0);
        g_string_replace(name, "$$", "$", 0);
        g_strv_builder_add(headers, name->str);
    }
    return g_strv_builder_end(headers);
}

/* Some names have no spelling in a rule, or mean something else there: a member of an archive, a
 * home folder, a special target, or a goal such as `clean`. */
static bool can_be_in_rule(const char *path)
{
    return !g_regex_match_simple("[;=|%\\\\\t\r\n]|[) ]$|^(\\./)*(~|\\.?[^./]*$)", path,
                                 G_REGEX_RAW, 0);
}

void makefile_write_dependencies(const char *path, const char *target, const GPtrArray *inputs)
{
    GString *rules = g_string_new(NULL);
    g_autofree char *made = makefile_escape(target);
    for (guint i = 0; i < inputs->len; i++) {
        /* FORCE stands for a name that no rule can have, so make then always rebuilds. */
        const char *input = inputs->pdata[i];
        g_autofree char *word = makefile_escape(can_be_in_rule(input) ? input : "FORCE");
        g_string_append_printf(rules, "%s: %s\n%s:\n", made, word, word);
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(rules);
    files_write(path, bytes);
}
