/* One run of the pipeline. The job owns everything that is made along the way, remembers the first
 * fault, and enforces the limits on input, so that no stage needs clean-up code of its own. */
#pragma once

#include "tools/content/job/request.h"
#include <stdint.h>

/* Fuzzers lower the limits, so that small inputs reach them. */
#ifndef LIMIT_DIVISOR
#define LIMIT_DIVISOR 1
#endif

/* Each is a total for one job. docs/files.md gives the figures. */
typedef enum {
    LIMIT_FILE_BYTES,
    LIMIT_NODES,
    LIMIT_MAP_CELLS,
    LIMIT_IMAGE_PIXELS,
    LIMIT_PLANE_CELLS,
    LIMIT_OVERLAPS,
    LIMIT_STACKS,
    LIMIT_BAKED_PIXELS,
    LIMIT_BLENDED_PIXELS,
    LIMIT_OUTLINE_PIXELS,
    LIMIT_PACK_BYTES,
    LIMIT_COUNT,
} Limit;

typedef struct Job {
    const ContentRequest *request;
    struct Job *parent; /* the job that this is part of, which gets its notes; or NULL */
    GError *error;
    GArray *owned;
    uint64_t spent[LIMIT_COUNT];
    GHashTable *images, *tilesets, *templates; /* by path, so that each is read once */
    GHashTable *timings;                       /* a set of GBytes */
    GHashTable *projects;                      /* by path */
    const struct Project *project;             /* the one in use, or NULL */
    GHashTable *folders;                       /* their listings, by path */
    struct Blending *blending;                 /* see blending_of() */
    GPtrArray *notes;
    GHashTable *notes_by_text;
} Job;

void job_start(Job *job, const ContentRequest *request);

/* Frees all that the job owns. Returns false, and passes the fault on, if there was one. */
bool job_finish(Job *job, GError **error);

/* Records "PLACE: CAUSE", unless there is a fault already. A place is a file, and perhaps a line
 * and an element in it. Returns false. */
bool job_fail(Job *job, const char *place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Keeps "PLACE: TEXT" for the report, about something that looks meant but has no effect. `place`
 * must last as long as the job. */
void job_note(Job *job, const char *place, const char *format, ...) G_GNUC_PRINTF(3, 4);
void job_report_notes(const Job *job, GString *report);

static inline bool job_ok(const Job *job)
{
    return job->error == NULL;
}

/* Counts `amount` against a limit: call it before the work or the allocation. False if the job has
 * failed, now or earlier. */
bool job_spend(Job *job, const char *place, Limit limit, uint64_t amount);

/* Each result lasts until job_finish(). Memory is zeroed. */
void *job_own(Job *job, void *thing, GDestroyNotify destroy);
void *job_alloc(Job *job, size_t count, size_t size);
char *job_printf(Job *job, const char *format, ...) G_GNUC_PRINTF(2, 3);
GArray *job_array(Job *job, size_t item_size);
GPtrArray *job_list(Job *job);
GHashTable *job_table(Job *job, GHashFunc hash, GEqualFunc equal);

#define JOB_NEW(job, Type, count) ((Type *)job_alloc(job, count, sizeof(Type)))

/* The path of the file that `name` means in `folder` when backslashes, letter case and the form of
 * accents are let pass. NULL if there is none; more than one is a fault. */
const char *job_find_file(Job *job, const char *place, const char *folder, const char *name);

/* The caller unrefs the result. `place` is what named the file, or NULL if the user did. */
GBytes *job_read_file(Job *job, const char *place, const char *path);

void job_progress(const Job *job, const char *name, double fraction);
