#include "engine/draw/journal_changes.h"
#include "engine/draw/clip.h"

NEVER_INLINE bool visit_specks(SpeckRun specks, const ChangeReader *reader)
{
    if (!journal_has_specks(specks))
        return false;
    const uint8_t *now = journal.pixels, *before = reader->before;
    const uint32_t pitch = (uint32_t)journal.size.width;
    while (specks.count > 0) {
        const SpeckStretch some = journal_take_specks(&specks);
        for (const Speck *speck = some.first; speck != some.end; speck++) {
            const uint32_t offset = *speck >> SPECK_SHIFT;
            if (!before || now[offset] != before[offset])
                reader->visit(&(Rect){(int)(offset % pitch), (int)(offset / pitch), 1, 1},
                              reader->context);
        }
    }
    return true;
}

static inline bool is_within(const Rect *area, const Rect *outer)
{
    return area->y >= outer->y && area->x >= outer->x &&
           area->x + area->width <= outer->x + outer->width &&
           area->y + area->height <= outer->y + outer->height;
}

/* False if one of them is for the whole back buffer, or its specks are lost. A game often clears a
 * window and then draws in it, so an area within the last one visited is skipped. */
static bool visit_entries(uint32_t first, uint32_t end, const ChangeReader *reader)
{
    if (journal.after_whole - first - 1 < end - first)
        return false;
    SpeckRun specks = {0};
    for (const Rect *last = NULL; first != end; first++) {
        const Entry *entry = &journal.entries[first % JOURNAL_LENGTH];
        if (entry->specks.count > 0)
            specks = speck_runs_join(specks, entry->specks);
        else if (!last || !is_within(&entry->area, last))
            reader->visit(last = &entry->area, reader->context);
    }
    return specks.count == 0 || visit_specks(specks, reader);
}

typedef struct {
    Rect kept; /* where the view shows what it showed before */
    const ChangeReader *reader;
} Move;

/* What lay over the view has moved along with it on the display, and must go from there. */
static void visit_moved(const Rect *area, void *context)
{
    const Move *move = context;
    const Point step = journal.motion.step;
    const Rect moved = {area->x - step.x, area->y - step.y, area->width, area->height};
    const Rect kept = rect_clip(moved, move->kept);
    if (!rect_is_empty(kept))
        move->reader->visit(&kept, move->reader->context);
}

static void visit_around(Rect inner, const ChangeReader *reader)
{
    const Size whole = journal.size;
    const int right = inner.x + inner.width;
    const int bottom = inner.y + inner.height;
    const Rect sides[] = {{0, 0, whole.width, inner.y},
                          {0, inner.y, inner.x, inner.height},
                          {right, inner.y, whole.width - right, inner.height},
                          {0, bottom, whole.width, whole.height - bottom}};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++)
        if (!rect_is_empty(sides[i]))
            reader->visit(&sides[i], reader->context);
}

static bool visit_motion(uint32_t since, Point step, const ChangeReader *reader)
{
    const Motion *motion = &journal.motion;
    const uint32_t age = journal.position - since;
    const uint32_t age_of_before = journal.position - motion->before.position;
    const bool is_this_move = motion->step.x == step.x && motion->step.y == step.y &&
                              journal.position - motion->start <= age && age <= age_of_before;
    if (!is_this_move || age_of_before > JOURNAL_LENGTH || motion->area_count > MOTION_AREAS_MAX)
        return false;

    const Rect view = motion->before.area;
    const Rect moved = {view.x - step.x, view.y - step.y, view.width, view.height};
    Move move = {rect_intersect(view, moved), reader};
    visit_around(move.kept, reader);
    for (int i = 0; i < motion->area_count; i++)
        reader->visit(&motion->areas[i], reader->context);
    return visit_entries(motion->before.position, motion->start,
                         &(ChangeReader){visit_moved, &move, NULL}) &&
           visit_entries(motion->end, journal.position, reader);
}

bool journal_visit_changes(uint32_t since, Point step, ChangeReader reader)
{
    journal_mark();
    if (step.x != 0 || step.y != 0)
        return visit_motion(since, step, &reader);
    return journal.position - since <= JOURNAL_LENGTH &&
           visit_entries(since, journal.position, &reader);
}
