#include "engine/world/visibility.h"
#include "engine/draw/clip.h"

VisibilityMask visibility_measure(Size cell, Size view)
{
    const Size count = {(view.width + cell.width - 2) / cell.width + 1,
                        (view.height + cell.height - 2) / cell.height + 1};
    return (VisibilityMask){.pitch = (count.width + MASK_WORD_CELLS - 1) / MASK_WORD_CELLS,
                            .count = count,
                            .cell = cell};
}

/* NULL if the row is off the grid. */
static const uint16_t *ids_in_row(const Plane *plane, int row)
{
    const GridLayout *layout = &plane->layout;
    if (layout->repeats_y && layout->rows > 0)
        row = floor_modulo(row, layout->rows);
    const bool is_on_grid = row >= 0 && row < layout->rows && layout->columns > 0;
    return is_on_grid ? plane->grid + (ptrdiff_t)row * layout->columns : NULL;
}

/* A bit for each of `count` ids: whether it is above `limit`. */
static inline uint32_t ids_above(const uint16_t *ids, int count, uint32_t limit)
{
    uint32_t bits = 0;
    UNROLL(4)
    while (count-- > 0)
        bits = bits + bits + (limit < ids[count]);
    return bits;
}

/* Classifies one word's cells: those with a bit in `in_sight`, whose bit 0 stands for `column`. A
 * plane's ids are ordered empty (0), partial, solid, animated, so a comparison gives the kind. */
static MaskWord build_word(const Plane *plane, const uint16_t *ids, int column, uint32_t in_sight)
{
    const GridLayout *layout = &plane->layout;
    uint32_t filled = 0, not_partial = 0, animated = 0;
    int first = bits_lowest(in_sight);
    const int end = bits_highest(in_sight) + 1;
    while (ids && first < end) { /* a plane that repeats may wrap round within the word */
        const int from = layout->repeats_x ? floor_modulo(column + first, layout->columns)
                                           : int_max(column + first, 0);
        if (!layout->repeats_x)
            first = from - column;
        const int count = int_min(end - first, layout->columns - from);
        if (count <= 0)
            break;
        filled |= ids_above(ids + from, count, 0) << first;
        if (filled != 0)
            not_partial |= ids_above(ids + from, count, plane->record->partial_count) << first;
        if (not_partial != 0 && plane->record->animations.count > 0)
            animated |= ids_above(ids + from, count, plane->record->still_count) << first;
        first += count;
    }
    return (MaskWord){{[CELLS_FILLED] = filled,
                       [CELLS_SEE_THROUGH] = in_sight & ~not_partial,
                       [CELLS_ANIMATED] = animated}};
}

/* Classifies a word's animated cells again, by the pictures that they show now. */
static void update_steps(MaskWord *word, const PlaneMoment *moment, const uint16_t *ids, int column)
{
    const Plane *plane = moment->plane;
    const uint32_t animated = word->kinds[CELLS_ANIMATED];
    uint32_t see_through = word->kinds[CELLS_SEE_THROUGH] & ~animated, stepped = 0;
    for (uint32_t rest = animated; rest != 0; rest &= rest - 1) {
        const int at = column + bits_lowest(rest), columns = plane->layout.columns;
        const uint32_t id = ids[(unsigned)at < (unsigned)columns ? at : floor_modulo(at, columns)];
        if (plane_still_id(moment, id) <= plane->record->partial_count)
            see_through |= rest & -rest;
        if (moment->playheads[plane_animation(plane, id)->timing].changed)
            stepped |= rest & -rest;
    }
    word->kinds[CELLS_SEE_THROUGH] = see_through;
    word->kinds[CELLS_STEPPED] = stepped;
}

static void build(const VisibilityMask *mask, const PlaneMoment *moment, bool only_steps)
{
    MaskWord *word = visibility_row(mask, 0);
    for (int row = 0; row < mask->count.height; row++) {
        for (int column = 0; column < mask->count.width; column += MASK_WORD_CELLS, word++) {
            if (only_steps && word->kinds[CELLS_ANIMATED] == 0)
                continue;
            const uint16_t *ids = ids_in_row(moment->plane, mask->first.y + row);
            const int before = mask->first.x + column - 1;
            const int last = int_min(mask->count.width - column, WORD_BITS - 1);
            if (!only_steps)
                *word = build_word(moment->plane, ids, before, bits_between(column == 0, last));
            if (ids)
                update_steps(word, moment, ids, before);
        }
    }
}

static Rect box_of_filled(const VisibilityMask *mask)
{
    Point least = {INT32_MAX, INT32_MAX}, most = {-1, -1};
    for (int word = 0; word < mask->pitch; word++) {
        uint32_t columns = 0;
        for (int row = 0; row < mask->count.height; row++) {
            const uint32_t filled = visibility_row(mask, row)[word].kinds[CELLS_FILLED];
            if (filled != 0) {
                columns |= filled;
                least.y = int_min(least.y, row);
                most.y = int_max(most.y, row);
            }
        }
        if (columns != 0) {
            least.x = int_min(least.x, word * MASK_WORD_CELLS + bits_lowest(columns) - 1);
            most.x = word * MASK_WORD_CELLS + bits_highest(columns) - 1;
        }
    }
    return most.y < 0 ? (Rect){0}
                      : (Rect){least.x, least.y, most.x + 1 - least.x, most.y + 1 - least.y};
}

void visibility_update(VisibilityMask *mask, const PlaneMoment *moment, Point scroll,
                       uint32_t changes, uint32_t steps)
{
    const Size cell = mask->cell;
    const Point first = {floor_divide(scroll.x, cell.width), floor_divide(scroll.y, cell.height)};
    const bool has_cells = mask->is_built && first.x == mask->first.x && first.y == mask->first.y &&
                           changes == mask->changes;
    const bool has_steps = steps == mask->steps;
    mask->is_built = true;
    mask->first = first;
    mask->corner = (Point){first.x * cell.width - scroll.x, first.y * cell.height - scroll.y};
    mask->changes = changes;
    mask->steps = steps;
    if (!has_cells || !has_steps)
        build(mask, moment, has_cells);
    if (!has_cells)
        mask->filled = box_of_filled(mask);
}

typedef struct {
    const VisibilityMask *mask;
    const RunSearch *search;
    Rect area;
    Rect pending; /* not yet visited: it grows downwards while the next row has the same run */
} Scan;

static void flush(const Scan *scan)
{
    if (scan->pending.height > 0)
        scan->search->visit(scan->pending, scan->search->context);
}

static inline void add_run(Scan *scan, BitRun columns, int top, int bottom)
{
    const int start = scan->mask->corner.x, width = scan->mask->cell.width;
    const int left = int_max(start + columns.first * width, scan->area.x);
    const int right = int_min(start + columns.end * width, scan->area.x + scan->area.width);
    Rect *pending = &scan->pending;
    if (pending->x == left && pending->width == right - left &&
        pending->y + pending->height == top) {
        pending->height += bottom - top;
    } else {
        flush(scan);
        *pending = (Rect){left, top, right - left, bottom - top};
    }
}

/* `cells` has at least one bit set. Its bit 0 stands for `column`. */
static void add_runs(Scan *scan, uint32_t cells, int column, int row)
{
    const VisibilityMask *mask = scan->mask;
    const int edge = mask->corner.y + row * mask->cell.height;
    const int top = int_max(edge, scan->area.y);
    const int bottom = int_min(edge + mask->cell.height, scan->area.y + scan->area.height);
    do {
        BitRun run = bits_take_run(&cells);
        while (cells != 0 && bits_lowest(cells) - run.end < scan->search->least_gap)
            run.end = bits_take_run(&cells).end;
        add_run(scan, (BitRun){column + run.first, column + run.end}, top, bottom);
    } while (cells != 0);
}

void visibility_visit_runs(const VisibilityMask *mask, Rect area, const RunSearch *search)
{
    if (rect_is_empty(area))
        return;
    const Point first = visibility_cell_at(mask, rect_corner(area));
    const Point last =
        visibility_cell_at(mask, (Point){area.x + area.width - 1, area.y + area.height - 1});
    Scan scan = {mask, search, area, {0}};
    for (MaskSpan span = visibility_span(first.x, last.x); span.cells != 0;
         span = visibility_next_span(span, last.x)) {
        const MaskWord *word = visibility_row(mask, first.y) + span.word;
        for (int row = first.y; row <= last.y; row++, word += mask->pitch)
            if ((word->kinds[search->kind] & span.cells) != 0)
                add_runs(&scan, word->kinds[search->kind] & span.cells, span.column, row);
    }
    flush(&scan);
}
