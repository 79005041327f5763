/* A survey says what sort each of a plane's cells is, with a bit for each, as far as a view shows
 * them. It is taken anew only when other cells come into sight or a tile is changed. So in most
 * frames a whole row of cells is searched by a few instructions. */
#pragma once

#include "engine/base/bits.h"
#include "engine/draw/journal.h"
#include "engine/draw/plane.h"

typedef enum {
    CELLS_FILLED,      /* not empty */
    CELLS_SEE_THROUGH, /* not solid at present, or off the plane's grid */
    CELLS_ANIMATED,
    CELLS_STEPPED, /* animated by a playhead that is marked as changed */
    CELLS_KEPT,    /* on the target already, so not to be drawn */
    CELL_SORTS,
} CellSort;

/* A word's own cells are bits 1 to 30. Bits 0 and 31 repeat the nearest cells of the words beside
 * it, to spare shifts between words. A border of cells of no sort goes round the whole survey. */
enum { SURVEY_WORD_CELLS = 30 };

typedef struct {
    uint32_t sorts[CELL_SORTS];
} SurveyWord;

typedef struct {
    SurveyWord *words;
    int pitch;  /* words in a row */
    Size count; /* of the cells that may be in sight */
    Size cell;

    bool is_taken;
    Point first;  /* the plane's column and row at the top left, as if it did not repeat */
    Point corner; /* of that cell in the view: 0 or less */
    Rect filled;  /* the columns and rows outside which all cells are empty */
    uint32_t changes, steps;
} Survey;

/* The caller then gives it `words`, zeroed, of survey_bytes(). */
Survey survey_measure(Size cell, Size view);

static inline size_t survey_bytes(Survey survey)
{
    return (size_t)survey.pitch * (size_t)(survey.count.height + 2) * sizeof(SurveyWord);
}

/* `changes` and `steps` must differ from last time if tiles, or playheads, may have changed. */
void survey_update(Survey *survey, const PlaneMoment *moment, Point scroll, uint32_t changes,
                   uint32_t steps);

/* Rows count from the first in sight. */
static inline SurveyWord *survey_row(const Survey *survey, int row)
{
    return survey->words + (ptrdiff_t)(row + 1) * survey->pitch;
}

/* The column and row at a point of the view. */
static inline Point survey_cell_at(const Survey *survey, Point at)
{
    return (Point){(at.x - survey->corner.x) / survey->cell.width,
                   (at.y - survey->corner.y) / survey->cell.height};
}

/* The same at an area's last pixel. */
static inline Point survey_last_cell(const Survey *survey, Rect area)
{
    return survey_cell_at(survey, (Point){area.x + area.width - 1, area.y + area.height - 1});
}

/* Some columns, all in one word of a row. */
typedef struct {
    int word;
    int column;     /* that its bit 0 stands for */
    uint32_t cells; /* their bits: 0 if there are none */
} SurveySpan;

/* As many of the columns from `first` to `last` as lie in the word of the first. */
static inline SurveySpan survey_span(int first, int last)
{
    if (first > last)
        return (SurveySpan){0};
    const int word = (int)((unsigned)first / SURVEY_WORD_CELLS);
    const int column = word * SURVEY_WORD_CELLS - 1;
    return (SurveySpan){word, column,
                        bits_between(first - column, int_min(last - column, SURVEY_WORD_CELLS))};
}

static inline SurveySpan survey_next_span(SurveySpan span, int last)
{
    return survey_span(span.column + 1 + SURVEY_WORD_CELLS, last);
}

typedef struct {
    CellSort sort;
    int least_gap; /* runs in a row are joined unless this many cells lie between them */
    AreaVisitor *visit;
    void *context;
} RunSearch;

/* Visits parts of `area` that hold all such cells and do not overlap. The area is in the view. */
void survey_visit_runs(const Survey *survey, Rect area, const RunSearch *search);

/* Marks as kept each solid cell whose eight neighbours are solid too. */
void survey_keep_inner_cells(Survey *survey);

/* An AreaVisitor for a Survey: takes that mark off the cells under an area of the view. */
void survey_spoil(Rect area, void *context);

void survey_keep_none(Survey *survey);
