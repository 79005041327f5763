/* See source.h. */
#include "tools/content/assets/source.h"

#include "tools/content/import/image_file.h"
#include "tools/content/import/qbasic/qbasic.h"
#include "tools/content/import/sound/module.h"
#include "tools/content/job/text.h"
#include <string.h>

#define NAME_PREFIX "name="

static const char *stem_of(Job *job, const char *path)
{
    char *name = job_own(job, g_path_get_basename(path), g_free);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return name;
}

/* An @ may also be part of a path, as in hero@2x.png. */
static void split_word(Source *source, const char *word)
{
    Job *job = source->job;
    const char *at = strrchr(word, '@');
    const char *path = at ? job_printf(job, "%.*s", (int)(at - word), word) : word;
    const bool is_split = at && !g_file_test(word, G_FILE_TEST_EXISTS) &&
                          (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !strpbrk(at, "./"));
    source->path = is_split ? path : word;
    source->name = stem_of(job, source->path);
    if (!is_split)
        return;

    char **parts = job_own(job, g_strsplit(at + 1, ",", -1), (GDestroyNotify)g_strfreev);
    for (; *parts; parts++) {
        if (g_str_has_prefix(*parts, NAME_PREFIX) && !g_str_equal(*parts, NAME_PREFIX))
            source->name = *parts + strlen(NAME_PREFIX);
        else if (source->setting)
            source->setting = job_printf(job, "%s,%s", source->setting, *parts);
        else
            source->setting = *parts;
    }
}

/* A bare palette starts like XML if its first level above 0 is 60, the code of '<'. So does a TGA
 * of that width, and a module's title may start with anything. */
static bool is_document(GBytes *bytes)
{
    return node_is_document(bytes) && !qbasic_is_palette(bytes) && !image_is_known(bytes) &&
           !(text_is_binary(bytes) && module_is_known(bytes));
}

bool source_open(Source *source, Job *job, const char *word, PictureRules rules)
{
    *source = (Source){.job = job, .rules = rules};
    split_word(source, word);
    job_progress(job, source->name, 0);
    source->bytes = job_read_file(job, NULL, source->path);
    if (source->bytes && !source_is_data(source) && is_document(source->bytes))
        source->document = node_parse(job, source->path, source->bytes);
    return job_ok(job);
}

void source_close(Source *source)
{
    g_bytes_unref(source->bytes);
}
