#include "engine/draw/survey.h"
#include "engine/base/bits.h"
#include "engine/draw/clip.h"

Survey survey_measure(Size cell, Size view)
{
    const Size count = {(view.width + cell.width - 2) / cell.width + 1,
                        (view.height + cell.height - 2) / cell.height + 1};
    return (Survey){.pitch = (count.width + SURVEY_WORD_CELLS - 1) / SURVEY_WORD_CELLS,
                    .count = count,
                    .cell = cell};
}

/* NULL if the row is off the grid. */
static const uint16_t *ids_in_row(const Plane *plane, int row)
{
    const Lattice *lattice = &plane->lattice;
    if (lattice->repeats_y && lattice->rows > 0)
        row = floor_modulo(row, lattice->rows);
    const bool is_on_grid = row >= 0 && row < lattice->rows && lattice->columns > 0;
    return is_on_grid ? plane->grid + (ptrdiff_t)row * lattice->columns : NULL;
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

/* Sorts the cells of a row that have a bit in `in_sight`, whose bit 0 stands for `column`. */
static SurveyWord take_word(const Plane *plane, const uint16_t *ids, int column, uint32_t in_sight)
{
    const Lattice *lattice = &plane->lattice;
    uint32_t filled = 0, not_partial = 0, animated = 0;
    int first = bits_lowest(in_sight);
    const int end = bits_highest(in_sight) + 1;
    while (ids && first < end) { /* each stretch that lies side by side in the grid */
        const int from = lattice->repeats_x ? floor_modulo(column + first, lattice->columns)
                                            : int_max(column + first, 0);
        if (!lattice->repeats_x)
            first = from - column;
        const int count = int_min(end - first, lattice->columns - from);
        if (count <= 0)
            break;
        filled |= ids_above(ids + from, count, 0) << first;
        if (filled != 0)
            not_partial |= ids_above(ids + from, count, plane->record->partial_count) << first;
        if (not_partial != 0 && plane->record->animations.count > 0)
            animated |= ids_above(ids + from, count, plane->record->still_count) << first;
        first += count;
    }
    return (SurveyWord){{[CELLS_FILLED] = filled,
                         [CELLS_SEE_THROUGH] = in_sight & ~not_partial,
                         [CELLS_ANIMATED] = animated}};
}

/* Sorts a word's animated cells by the steps that they are at. */
static void take_steps(SurveyWord *word, const PlaneMoment *moment, const uint16_t *ids, int column)
{
    const Plane *plane = moment->plane;
    const uint32_t animated = word->sorts[CELLS_ANIMATED];
    uint32_t see_through = word->sorts[CELLS_SEE_THROUGH] & ~animated, stepped = 0;
    for (uint32_t rest = animated; rest != 0; rest &= rest - 1) {
        const int at = column + bits_lowest(rest), columns = plane->lattice.columns;
        const uint32_t id = ids[(unsigned)at < (unsigned)columns ? at : floor_modulo(at, columns)];
        if (plane_still_id(moment, id) <= plane->record->partial_count)
            see_through |= rest & -rest;
        if (moment->playheads[plane_animation(plane, id)->timing].changed)
            stepped |= rest & -rest;
    }
    word->sorts[CELLS_SEE_THROUGH] = see_through;
    word->sorts[CELLS_STEPPED] = stepped;
}

static void take(const Survey *survey, const PlaneMoment *moment, bool only_steps)
{
    SurveyWord *word = survey_row(survey, 0);
    for (int row = 0; row < survey->count.height; row++) {
        for (int column = 0; column < survey->count.width; column += SURVEY_WORD_CELLS, word++) {
            if (only_steps && word->sorts[CELLS_ANIMATED] == 0)
                continue;
            const uint16_t *ids = ids_in_row(moment->plane, survey->first.y + row);
            const int before = survey->first.x + column - 1;
            const int last = int_min(survey->count.width - column, WORD_BITS - 1);
            if (!only_steps)
                *word = take_word(moment->plane, ids, before, bits_between(column == 0, last));
            if (ids)
                take_steps(word, moment, ids, before);
        }
    }
}

static Rect box_of_filled(const Survey *survey)
{
    Point least = {INT32_MAX, INT32_MAX}, most = {-1, -1};
    for (int word = 0; word < survey->pitch; word++) {
        uint32_t columns = 0;
        for (int row = 0; row < survey->count.height; row++) {
            const uint32_t filled = survey_row(survey, row)[word].sorts[CELLS_FILLED];
            if (filled != 0) {
                columns |= filled;
                least.y = int_min(least.y, row);
                most.y = int_max(most.y, row);
            }
        }
        if (columns != 0) {
            least.x = int_min(least.x, word * SURVEY_WORD_CELLS + bits_lowest(columns) - 1);
            most.x = word * SURVEY_WORD_CELLS + bits_highest(columns) - 1;
        }
    }
    return most.y < 0 ? (Rect){0}
                      : (Rect){least.x, least.y, most.x + 1 - least.x, most.y + 1 - least.y};
}

void survey_update(Survey *survey, const PlaneMoment *moment, Point scroll, uint32_t changes,
                   uint32_t steps)
{
    const Size cell = survey->cell;
    const Point first = {floor_divide(scroll.x, cell.width), floor_divide(scroll.y, cell.height)};
    const bool has_cells = survey->is_taken && first.x == survey->first.x &&
                           first.y == survey->first.y && changes == survey->changes;
    const bool has_steps = steps == survey->steps;
    survey->is_taken = true;
    survey->first = first;
    survey->corner = (Point){first.x * cell.width - scroll.x, first.y * cell.height - scroll.y};
    survey->changes = changes;
    survey->steps = steps;
    if (!has_cells || !has_steps)
        take(survey, moment, has_cells);
    if (!has_cells)
        survey->filled = box_of_filled(survey);
}
