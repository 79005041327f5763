/* Finding where in a view a plane has cells of one sort, without drawing them. */
#include "engine/base/bits.h"
#include "engine/draw/survey.h"

typedef struct {
    const Survey *survey;
    const RunSearch *search;
    Rect area;
    Rect pending; /* the last run, which grows downwards while rows agree */
} Scan;

static void flush(const Scan *scan)
{
    if (scan->pending.height > 0)
        scan->search->visit(scan->pending, scan->search->context);
}

static inline void add_run(Scan *scan, BitRun columns, int top, int bottom)
{
    const int start = scan->survey->corner.x, width = scan->survey->cell.width;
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

/* Bit 0 of `cells`, which is not 0, stands for `column`. */
static void add_runs(Scan *scan, uint32_t cells, int column, int row)
{
    const Survey *survey = scan->survey;
    const int edge = survey->corner.y + row * survey->cell.height;
    const int top = int_max(edge, scan->area.y);
    const int bottom = int_min(edge + survey->cell.height, scan->area.y + scan->area.height);
    do {
        BitRun run = bits_take_run(&cells);
        while (cells != 0 && bits_lowest(cells) - run.end < scan->search->least_gap)
            run.end = bits_take_run(&cells).end;
        add_run(scan, (BitRun){column + run.first, column + run.end}, top, bottom);
    } while (cells != 0);
}

void survey_visit_runs(const Survey *survey, Rect area, const RunSearch *search)
{
    if (rect_is_empty(area))
        return;
    const Point first = survey_cell_at(survey, rect_corner(area));
    const Point last = survey_last_cell(survey, area);
    Scan scan = {survey, search, area, {0}};
    for (SurveySpan span = survey_span(first.x, last.x); span.cells != 0;
         span = survey_next_span(span, last.x)) {
        const SurveyWord *word = survey_row(survey, first.y) + span.word;
        for (int row = first.y; row <= last.y; row++, word += survey->pitch)
            if ((word->sorts[search->sort] & span.cells) != 0)
                add_runs(&scan, word->sorts[search->sort] & span.cells, span.column, row);
    }
    flush(&scan);
}
