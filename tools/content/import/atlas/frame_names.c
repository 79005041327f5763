/* See frame_names.h. Unless told otherwise, Aseprite names a frame
 *
 *     TITLE (LAYER) #TAG NUMBER.EXTENSION
 *
 * with a layer or a tag only if the export was of that one alone, or was split by them. The number
 * counts from 0 within the tag, and is left out if there is only one frame. */
#include "tools/content/import/atlas/frame_names.h"

#include "formats/pack.h"
#include <string.h>

#define WAY_OUT "list the .aseprite file itself, or export "

enum { NO_NUMBER = -1 };

typedef struct {
    AsepriteFrame frame;
    const char *stem; /* the name without its number */
    int number;
    const char *tag; /* in a usual name; or NULL */
} Named;

typedef struct {
    Job *job;
    const char *place;
    AsepriteSheet *sheet;
    Named *named;
    int count;
    int first_tagged, last_tagged;
} Matching;

static const char *group(Job *job, const GMatchInfo *found, const char *groups)
{
    return job_own(job, g_match_info_expand_references(found, groups, NULL), g_free);
}

static int number_in(const char *digits)
{
    return *digits ? (int)MIN(g_ascii_strtoull(digits, NULL, 10), INT32_MAX / 2) : NO_NUMBER;
}

static Named *split_at_last_number(Job *job, const GArray *frames)
{
    g_autoptr(GRegex) numbered = g_regex_new("^(.*\\D)?(\\d+)(\\D*)$", G_REGEX_RAW, 0, NULL);
    Named *named = JOB_NEW(job, Named, frames->len);
    for (guint i = 0; i < frames->len; i++) {
        const AsepriteFrame frame = g_array_index(frames, AsepriteFrame, i);
        g_autoptr(GMatchInfo) found = NULL;
        named[i] = g_regex_match(numbered, frame.name, 0, &found)
                       ? (Named){frame, group(job, found, "\\1#\\3"),
                                 .number = number_in(group(job, found, "\\2"))}
                       : (Named){frame, frame.name, .number = NO_NUMBER};
    }
    return named;
}

static int by_stem_and_number(const void *first, const void *second)
{
    const Named *a = first, *b = second;
    const int by_stem = strcmp(a->stem, b->stem);
    return by_stem != 0 ? by_stem : a->number - b->number;
}

/* The first frame whose stem is not that of frame 0, or NULL. */
static const Named *other_stem(const Named *named, int count)
{
    for (int i = 1; i < count; i++)
        if (!g_str_equal(named[i].stem, named->stem))
            return &named[i];
    return NULL;
}

void frame_names_sort(Job *job, GArray *frames, bool always)
{
    Named *named = split_at_last_number(job, frames);
    if (!always && other_stem(named, (int)frames->len))
        return;
    GArray *sorted = g_array_append_vals(job_array(job, sizeof *named), named, frames->len);
    g_array_sort(sorted, by_stem_and_number);
    for (guint i = 0; i < frames->len; i++)
        g_array_index(frames, AsepriteFrame, i) = g_array_index(sorted, Named, i).frame;
}

/* With TITLE (LAYER) as the stem. NULL unless every name is of Aseprite's usual form. */
static Named *split_usual_names(const Matching *match)
{
    Job *job = match->job;
    GHashTable *tags = job_table(job, g_str_hash, g_str_equal);
    for (guint i = 0; i < match->sheet->tags->len; i++)
        g_hash_table_add(tags, (void *)g_array_index(match->sheet->tags, AsepriteTag, i).name);
    g_autoptr(GRegex) usual =
        g_regex_new("^(.*?)(?: #((?:(?! #).)*?))?( \\d+|)\\.(\\w+)$", G_REGEX_RAW, 0, NULL);
    Named *named = JOB_NEW(job, Named, (size_t)match->count);
    for (int i = 0; i < match->count; i++) {
        const AsepriteFrame frame = g_array_index(match->sheet->frames, AsepriteFrame, i);
        g_autoptr(GMatchInfo) found = NULL;
        if (!g_regex_match(usual, frame.name, 0, &found))
            return NULL;
        const char *tag = group(job, found, "\\2");
        const char *tag_with_number = group(job, found, "\\2\\3"); /* one frame of "hit 2" */
        named[i] = (Named){frame, group(job, found, "\\1"), number_in(group(job, found, "\\3")),
                           *tag && g_hash_table_contains(tags, tag) ? tag : NULL};
        if (*tag && g_hash_table_contains(tags, tag_with_number))
            named[i] = (Named){frame, named[i].stem, NO_NUMBER, tag_with_number};
        else if (*tag && !named[i].tag) /* it is part of the title */
            named[i].stem = group(job, found, "\\1 #\\2");
        if (named[i].number == NO_NUMBER && !named[i].tag &&
            !g_str_has_prefix(group(job, found, "\\4"), "ase"))
            return NULL;
    }
    return named;
}

/* Appends empty frames, for the exported ones to replace. False on a fault. */
static bool add_blanks(const Matching *match, GArray *frames, int count)
{
    if (count > PACK_MAX_ID - (int)frames->len)
        return job_fail(match->job, match->place,
                        "with the frames that it left out, it has more than %d", PACK_MAX_ID);
    const AsepriteFrame *model = &match->named->frame;
    const AsepriteFrame blank = {"", model->page, .size = model->size,
                                 .milliseconds = ATLAS_DEFAULT_MILLISECONDS};
    for (int i = 0; i < count; i++)
        g_array_append_val(frames, blank);
    return true;
}

/* `tags` has a NULL name for each tag that the export has nothing of. */
static void replace_frames(const Matching *match, GArray *frames, const AsepriteTag *tags)
{
    if ((int)frames->len > match->count)
        job_note(match->job, match->place,
                 "the export left out %d of its frames, which are now empty ones of %d ms; to keep "
                 "their durations, " WAY_OUT "without \"Ignore Empty\"",
                 (int)frames->len - match->count, ATLAS_DEFAULT_MILLISECONDS);
    GArray *kept = job_array(match->job, sizeof(AsepriteTag));
    for (guint i = 0; i < match->sheet->tags->len; i++) {
        if (tags[i].name)
            g_array_append_val(kept, tags[i]);
        else
            job_note(match->job, match->place,
                     "tag \"%s\" is left out, since none of its frames was exported",
                     g_array_index(match->sheet->tags, AsepriteTag, i).name);
    }
    *match->sheet = (AsepriteSheet){frames, kept};
}

static void refuse_name(const Matching *match, const Named *named)
{
    job_fail(match->job, match->place,
             "the frame \"%s\" does not fit where the tags put it, so they would play the wrong "
             "frames: " WAY_OUT "all the frames of one sprite, with nothing split or ignored",
             named->frame.name);
}

/* An export of one tag, or with "Split Tags": each tag has the frames that bear its name. */
static void match_by_tag_name(const Matching *match)
{
    Job *job = match->job;
    const GArray *given = match->sheet->tags;
    AsepriteTag *tags = JOB_NEW(job, AsepriteTag, given->len);
    GHashTable *indices = job_table(job, g_str_hash, g_str_equal);
    for (guint i = given->len; i-- > 0;)
        g_hash_table_insert(indices, (void *)g_array_index(given, AsepriteTag, i).name,
                            GUINT_TO_POINTER(i));
    GArray *frames = job_array(job, sizeof(AsepriteFrame));
    for (const Named *named = match->named; named < match->named + match->count; named++) {
        if (!named->tag) {
            refuse_name(match, named);
            return;
        }
        const guint index = GPOINTER_TO_UINT(g_hash_table_lookup(indices, named->tag));
        AsepriteTag *tag = &tags[index];
        if (!tag->name) {
            *tag = g_array_index(given, AsepriteTag, index);
            tag->to += (int)frames->len - tag->from;
            tag->from = (int)frames->len;
            if (!add_blanks(match, frames, tag->to - tag->from + 1))
                return;
        }
        const int at = tag->from + MAX(named->number, 0);
        if (at > tag->to || *g_array_index(frames, AsepriteFrame, at).name) {
            refuse_name(match, named);
            return;
        }
        g_array_index(frames, AsepriteFrame, at) = named->frame;
    }
    replace_frames(match, frames, tags);
}

/* The number that frame 0 of the timeline has, or would have. It is not 0 with a name format
 * such as {frame1}. Names of the usual form are taken to count from 1 only if the tags then cover
 * the frames exactly. */
static int first_number(const Matching *match, bool are_usual)
{
    const int first = match->named[0].number, last = match->named[match->count - 1].number;
    const bool fits =
        are_usual ? first == 1 && match->first_tagged == 0 && match->last_tagged == last - first
                  : match->last_tagged <= last - first;
    return fits ? first : 0;
}

/* The numbers rise, and are places in the timeline. The sheet is the part of that which was
 * exported, and the rest of any tag that reaches into it. */
static void match_by_number(const Matching *match, int base)
{
    const int first = match->named[0].number - base;
    const int last = match->named[match->count - 1].number - base;
    if (first == 0 && last == match->count - 1)
        return;
    const GArray *given = match->sheet->tags;
    AsepriteTag *tags = JOB_NEW(match->job, AsepriteTag, given->len);
    int start = first, end = last;
    for (guint i = 0; i < given->len; i++) {
        const AsepriteTag tag = g_array_index(given, AsepriteTag, i);
        if (tag.to < first || tag.from > last)
            continue;
        tags[i] = tag;
        start = MIN(start, tag.from);
        end = MAX(end, tag.to);
    }
    GArray *frames = job_array(match->job, sizeof(AsepriteFrame));
    if (!add_blanks(match, frames, end - start + 1))
        return;
    for (int i = 0; i < match->count; i++)
        g_array_index(frames, AsepriteFrame, match->named[i].number - base - start) =
            match->named[i].frame;
    for (guint i = 0; i < given->len; i++) {
        tags[i].from -= start;
        tags[i].to -= start;
    }
    replace_frames(match, frames, tags);
}

static bool numbers_rise(const Matching *match)
{
    for (int i = 0; i < match->count; i++)
        if (match->named[i].number <= (i > 0 ? match->named[i - 1].number : NO_NUMBER))
            return false;
    return true;
}

/* Names of the user's own format, such as {tag}{tagframe}, may start to count again, but only
 * where a tag starts or an inner one has ended. */
static void check_restarts(const Matching *match, bool are_usual)
{
    bool *is_edge = JOB_NEW(match->job, bool, (size_t)match->last_tagged + 2);
    for (guint i = 0; i < match->sheet->tags->len; i++) {
        const AsepriteTag *tag = &g_array_index(match->sheet->tags, AsepriteTag, i);
        is_edge[tag->from] = is_edge[tag->to + 1] = true;
    }
    for (int i = 1; i < match->count; i++) {
        const Named *now = &match->named[i], *before = now - 1;
        const bool restarts = now->number != NO_NUMBER && now->number <= before->number &&
                              !g_str_equal(now->frame.name, before->frame.name);
        if (are_usual ? now->number <= before->number
                      : restarts && (i > match->last_tagged || !is_edge[i]))
            refuse_name(match, now);
    }
}

/* Whether each tag starts and ends at frames that have its name in theirs. Such names would
 * otherwise pass for several sprites', or a number in a tag's name for a place in the timeline. */
static bool are_named_after_tags(const AsepriteSheet *sheet)
{
    for (guint i = 0; i < sheet->tags->len; i++) {
        const AsepriteTag *tag = &g_array_index(sheet->tags, AsepriteTag, i);
        if ((guint)tag->to >= sheet->frames->len ||
            !strstr(g_array_index(sheet->frames, AsepriteFrame, tag->from).name, tag->name) ||
            !strstr(g_array_index(sheet->frames, AsepriteFrame, tag->to).name, tag->name))
            return false;
    }
    return sheet->tags->len > 1;
}

static void refuse_mixture(const Matching *match, const Named *other)
{
    const char *first = match->named->stem;
    const char *layer = g_strrstr(first, " (");
    const bool is_split = layer && strncmp(first, other->stem, (size_t)(layer - first) + 2) == 0;
    job_fail(match->job, match->place,
             "it holds %s, \"%s\" and \"%s\", and its tags would play only the first: " WAY_OUT
             "%s",
             is_split ? "separate layers" : "several sprites", first, other->stem,
             is_split ? "without \"Split Layers\"" : "each sprite to a sheet of its own");
}

void frame_names_match_tags(Job *job, const char *place, const char *app, AsepriteSheet *sheet)
{
    Matching match = {job, place, sheet, .count = (int)sheet->frames->len, .first_tagged = INT_MAX};
    for (guint i = 0; i < sheet->tags->len; i++) {
        const AsepriteTag *tag = &g_array_index(sheet->tags, AsepriteTag, i);
        match.first_tagged = MIN(match.first_tagged, tag->from);
        match.last_tagged = MAX(match.last_tagged, tag->to);
    }
    const char *name = g_array_index(sheet->frames, AsepriteFrame, 0).name;
    if (!strstr(name, ".ase") &&
        !g_regex_match_simple("aseprite|libresprite", app, G_REGEX_CASELESS, 0))
        return;
    if (match.count == 1 && match.last_tagged == 0) /* any number is then the title's own */
        return;

    match.named = split_usual_names(&match);
    const Named *other = match.named ? other_stem(match.named, match.count) : NULL;
    if (other && !match.named->tag && are_named_after_tags(sheet))
        other = match.named = NULL; /* the format is the user's own after all */
    const bool are_usual = match.named != NULL;
    if (!are_usual)
        match.named = split_at_last_number(job, sheet->frames);

    /* With no tags, a mixture is an atlas like any other, whose frames go by their names. */
    const bool has_tags = sheet->tags->len > 0;
    if (!has_tags && (!are_usual || other))
        return;
    if (other)
        refuse_mixture(&match, other);
    else if (match.named->tag)
        match_by_tag_name(&match);
    else if (numbers_rise(&match) && (are_usual || !are_named_after_tags(sheet)))
        match_by_number(&match, first_number(&match, are_usual));
    else if (has_tags)
        check_restarts(&match, are_usual);
}
