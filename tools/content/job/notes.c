/* The report's notes. See job.h. */
#include "tools/content/job/job.h"

/* A mistake in a template or a habit can be made thousands of times. */
enum { MOST_PLACES_SHOWN = 3 };

typedef struct {
    const char *text;
    GPtrArray *places; /* each once */
    GHashTable *known;
} Note;

void job_note(Job *job, const char *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    job = job->parent ? job->parent : job;
    Note *note = g_hash_table_lookup(job->notes_by_text, text);
    if (!note) {
        note = JOB_NEW(job, Note, 1);
        *note = (Note){job_printf(job, "%s", text), job_list(job),
                       job_table(job, g_str_hash, g_str_equal)};
        g_hash_table_insert(job->notes_by_text, (void *)note->text, note);
        g_ptr_array_add(job->notes, note);
    }
    if (g_hash_table_add(note->known, (void *)place))
        g_ptr_array_add(note->places, (void *)place);
}

void job_report_notes(const Job *job, GString *report)
{
    for (guint i = 0; i < job->notes->len; i++) {
        const Note *note = job->notes->pdata[i];
        const guint shown = MIN(note->places->len, MOST_PLACES_SHOWN);
        for (guint j = 0; j < shown; j++)
            g_string_append_printf(report, "note: %s: %s\n", (const char *)note->places->pdata[j],
                                   note->text);
        if (note->places->len > shown)
            g_string_append_printf(report, "note: and the same in %u more\n",
                                   note->places->len - shown);
    }
}
