#include "engine/draw/backdrop.h"
#include "engine/draw/clip.h"

void area_list_add(Rect area, void *list)
{
    AreaList *listed = list;
    if (listed->count == AREA_LIST_MAX)
        listed->budget = -1;
    if (listed->budget < 0)
        return;
    listed->budget -= area.width * area.height + listed->overhead;
    listed->areas[listed->count++] = area;
}

static inline void list_part_on(const Rect *drawn, const Rect *own, AreaList *list)
{
    if (drawn->y >= own->y + own->height || drawn->y + drawn->height <= own->y)
        return;
    Rect area = rect_clip(*drawn, *own);
    area.x -= own->x;
    area.y -= own->y;
    if (area.width > 0 && (list->count == 0 || !rect_equals(area, list->areas[list->count - 1])))
        area_list_add(area, list);
}

typedef struct {
    Rect own;
    AreaList *list;
    SpeckRun undone; /* holds all the specks that were put back */
} Uncovering;

/* Gives the specks on `own` their old colours, newest first. Returns whether there were any. */
NEVER_INLINE FAST_CALL bool undo_specks(const Rect *own, const Speck *first, const Speck *end)
{
    const uint32_t pitch = (uint32_t)journal.size.width, width = (uint32_t)own->width;
    const uint32_t corner = (uint32_t)own->y * pitch + (uint32_t)own->x;
    /* Whole specks are compared, colours and all, to save a shift. */
    const Speck lowest = corner << SPECK_SHIFT;
    const Speck reach = ((uint32_t)own->height * pitch << SPECK_SHIFT) - 1;
    bool is_any = false;
    do {
        const Speck speck = *--end - lowest;
        if (RARELY(speck <= reach) && (width == pitch || (speck >> SPECK_SHIFT) % pitch < width)) {
            journal.pixels[*end >> SPECK_SHIFT] = (uint8_t)speck;
            is_any = true;
        }
    } while (end != first);
    return is_any;
}

/* A speck that lies under an area is put right twice, which does no harm. */
NEVER_INLINE FAST_CALL void uncover(Uncovering *job, const Entry *entry)
{
    if (entry->area.width > 0) {
        list_part_on(&entry->area, &job->own, job->list);
        return;
    }
    if (!journal_has_specks(entry->specks)) {
        job->list->budget = -1;
        return;
    }
    for (SpeckRun rest = entry->specks; rest.count > 0;) {
        const SpeckStretch specks = journal_take_specks(&rest);
        if (undo_specks(&job->own, specks.first, specks.end))
            job->undone = speck_runs_join(job->undone, entry->specks);
    }
}

/* Newest first, so that a pixel with several specks ends with its oldest colour. */
static void uncover_entries(Uncovering *job, uint32_t own_rows, uint32_t first, uint32_t end)
{
    const uint32_t *const oldest = journal.entry_rows + first;
    UNROLL(4)
    for (const uint32_t *rows = journal.entry_rows + end; rows != oldest;)
        if (RARELY((*--rows & own_rows) != 0))
            uncover(job, &journal.entries[rows - journal.entry_rows]);
}

void backdrop_uncover(const Backdrop *backdrop, int overhead, AreaList *list)
{
    const uint32_t count = journal_mark() - backdrop->position;
    Uncovering job = {backdrop->area, list, {0}};
    area_list_start(list, count <= JOURNAL_LENGTH ? job.own.width * job.own.height : -1, overhead);
    if (list->budget < 0)
        return;
    const uint32_t own_rows = journal_rows_of(job.own);
    const uint32_t first = backdrop->position % JOURNAL_LENGTH, end = first + count;
    if (end > JOURNAL_LENGTH)
        uncover_entries(&job, own_rows, 0, end - JOURNAL_LENGTH);
    uncover_entries(&job, own_rows, first, end < JOURNAL_LENGTH ? end : JOURNAL_LENGTH);
    if (job.undone.count > 0)
        journal_append((Entry){job.own, job.undone}, own_rows);
}
