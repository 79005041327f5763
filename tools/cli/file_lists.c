#include "tools/cli/file_lists.h"

#include <glob.h>

#define SPACES " \t\r\n"

typedef struct {
    GString *text;
    GString *pattern; /* the same for glob(), with what was quoted escaped */
} Word;

static void add_quoted(Word *word, char character)
{
    g_string_append_c(word->text, character);
    if (strchr("*?[\\", character))
        g_string_append_c(word->pattern, '\\');
    g_string_append_c(word->pattern, character);
}

/* A quote is one only around a whole part of a word, so that apostrophes in names stay. Returns
 * where the one at `at` ends, or NULL. */
static const char *closing_quote(const char *word, const char *at)
{
    if (!strchr("'\"", *at) || (at > word && !strchr("/@=,", at[-1])))
        return NULL;
    const char *end = at;
    while ((end = strchr(end + 1, *at)) && !strchr(SPACES "/@,.", end[1]))
        continue;
    return end;
}

/* Returns the rest of the list. */
static const char *read_word(const char *start, Word *word)
{
    const char *at = start;
    if (g_str_has_prefix(at, "~/")) {
        for (const char *home = g_get_home_dir(); *home; home++)
            add_quoted(word, *home);
        at++;
    }
    for (; !strchr(SPACES, *at); at++) {
        const char *end = closing_quote(start, at);
        if (end) {
            while (++at < end)
                add_quoted(word, *at);
        } else if (*at == '\\') {
            add_quoted(word, at[1] == ' ' || g_ascii_ispunct(at[1]) ? *++at : *at);
        } else {
            g_string_append_c(word->text, *at);
            g_string_append_c(word->pattern, *at);
        }
    }
    return at;
}

/* Nobody writes [1] to mean 1, so a tile[1].png that is missing must not become tile1.png. */
static bool is_pattern(const char *pattern)
{
    return g_regex_match_simple("[*?]|\\[[^]]{2,}\\]", pattern, G_REGEX_RAW, 0);
}

static void add_file(GStrvBuilder *files, const char *path, const char *setting, bool is_data)
{
    const char *data = g_str_has_prefix(setting, "@name=") ? ",data" : "@data";
    g_autofree char *file = g_strconcat(path, setting, is_data ? data : "", NULL);
    g_strv_builder_add(files, file);
}

/* False if there is no such file. */
static bool add_matches(GStrvBuilder *files, const char *path, const char *pattern,
                        const char *setting, bool is_data)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        add_file(files, path, setting, is_data);
        return true;
    }
    glob_t found;
    if (!is_pattern(pattern) || glob(pattern, 0, NULL, &found) != 0)
        return false;
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_file(files, found.gl_pathv[i], setting, is_data);
    globfree(&found);
    return true;
}

/* An @ may be part of a name, or start a setting. A word that names nothing is left for the build
 * to refuse. */
static void add_word(GStrvBuilder *files, const char *text, const char *pattern, bool is_data)
{
    if (add_matches(files, text, pattern, "", is_data))
        return;
    const char *setting = strrchr(text, '@');
    if (setting) {
        g_autofree char *path = g_strndup(text, (gsize)(setting - text));
        g_autofree char *of_path = g_strndup(pattern, (gsize)(strrchr(pattern, '@') - pattern));
        if (add_matches(files, path, of_path, setting, is_data))
            return;
    }
    add_file(files, text, "", is_data);
}

void file_lists_add(GStrvBuilder *files, const char *list, bool is_data)
{
    for (const char *rest = list ? list : ""; *(rest += strspn(rest, SPACES));) {
        g_autoptr(GString) text = g_string_new(NULL), pattern = g_string_new(NULL);
        rest = read_word(rest, &(Word){text, pattern});
        add_word(files, text->str, pattern->str, is_data);
    }
}
