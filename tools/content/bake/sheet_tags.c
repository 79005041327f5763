/* Aseprite's tags as animations. Each is one more frame, after the real ones, that has the tag's
 * name and shows its steps. */
#include "tools/content/bake/sheet.h"

static void add_step(const AsepriteSheet *sheet, int frame, GArray *steps)
{
    const int milliseconds = g_array_index(sheet->frames, AsepriteFrame, frame).milliseconds;
    const TileStep step = {frame, MAX(milliseconds, 1)};
    g_array_append_val(steps, step);
}

/* A tag's steps, or NULL on a fault. A ping-pong shows the frame at which it turns only once. */
static GArray *steps_of(Job *job, const char *place, const AsepriteSheet *sheet,
                        const AsepriteTag *tag)
{
    const int length = tag->to - tag->from + 1;
    const bool bounces = tag->bounces && length > 1;
    const int cycle = bounces ? 2 * (length - 1) : length;
    const int64_t count = tag->passes == 0 ? cycle
                          : bounces        ? (int64_t)tag->passes * (length - 1) + 1
                                           : (int64_t)tag->passes * length;
    if (count > TILE_MAX_STEPS)
        job_fail(job, place,
                 "tag \"%s\" plays %" G_GINT64_FORMAT
                 " steps, and the limit is %d: give it fewer frames or repeats",
                 tag->name, count, TILE_MAX_STEPS);
    if (!job_spend(job, place, LIMIT_NODES, (uint64_t)count))
        return NULL;
    GArray *steps = job_array(job, sizeof(TileStep));
    for (int i = 0; i < count; i++) {
        const int along = i % cycle < length ? i % cycle : cycle - i % cycle;
        const int at = tag->is_reverse ? tag->to - along : tag->from + along;
        add_step(sheet, tag->list ? tag->list[at] : at, steps);
    }
    if (tag->passes > 0) {
        const TileStep for_good = {g_array_index(steps, TileStep, steps->len - 1).tile_id, 0};
        g_array_append_val(steps, for_good);
    }
    return steps;
}

void bake_aseprite_tags(Job *job, const char *place, const AsepriteSheet *sheet, GArray *frames)
{
    const AsepriteTag timeline = {.to = (int)sheet->frames->len - 1};
    if (timeline.to >= TILE_MAX_STEPS) {
        job_note(job, place, "frame 0 does not play its %u frames, since an animation has up to %d",
                 sheet->frames->len, TILE_MAX_STEPS);
    } else if (timeline.to > 0) {
        BakedFrame *first = &g_array_index(frames, BakedFrame, 0);
        first->steps = steps_of(job, place, sheet, &timeline);
        first->timing = timing_of_steps(job, first->steps);
    }
    GHashTable *names = job_table(job, g_str_hash, g_str_equal);
    for (guint i = 0; i < sheet->tags->len; i++) {
        const AsepriteTag *tag = &g_array_index(sheet->tags, AsepriteTag, i);
        const GArray *steps = steps_of(job, place, sheet, tag);
        if (!steps)
            return;
        if (!g_hash_table_add(names, (void *)tag->name))
            job_note(job, place, "two tags are called \"%s\", and sheet_find() gives the first",
                     tag->name);
        const int start = g_array_index(steps, TileStep, 0).tile_id;
        const BakedFrame frame = {g_array_index(frames, BakedFrame, start).area, tag->name,
                                  timing_of_steps(job, steps), steps};
        g_array_append_val(frames, frame);
    }
}
