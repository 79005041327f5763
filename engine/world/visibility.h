/* A visibility mask has a bit for each of a plane's cells that a view shows, saying whether the
 * cell is filled, can be seen through, and so on. A whole row of cells can then be searched in a
 * few instructions. The mask is rebuilt only when other cells come into sight, or a tile changes.
 *
 *     first (a cell of the plane)
 *     +---+---+---+---+---+
 *     |  .|...|...|...|.  |     ... is the view. It mostly begins within a cell, so
 *     +--:+---+---+---+:--+         `corner`, that cell's place in the view, is 0 or less.
 *     |  :|...|...|...|:  |
 *     +---+---+---+---+---+ */
#pragma once

#include "engine/base/bits.h"
#include "engine/draw/dirty.h"
#include "engine/draw/plane.h"

typedef enum {
    CELLS_FILLED,      /* not empty */
    CELLS_SEE_THROUGH, /* not solid at present, or off the plane's grid */
    CELLS_ANIMATED,
    CELLS_STEPPED, /* animated, and at another step than when the view was last drawn */
    CELL_KINDS,
} CellKind;

/* A word holds 30 cells of a row, in bits 1 to 30. Bits 0 and 31 repeat the nearest cell of the
 * word on each side, so that one shift finds any cell's neighbour. The mask also has a spare row
 * of zeros above it and below it. */
enum { MASK_WORD_CELLS = 30 };

typedef struct {
    uint32_t kinds[CELL_KINDS];
} MaskWord;

typedef struct {
    MaskWord *words;
    int pitch;  /* words in a row */
    Size count; /* of the cells that may be in sight */
    Size cell;

    bool is_built;
    Point first;             /* the plane's column and row, counted as if it did not repeat */
    Point corner;            /* of that cell, in the view */
    Rect filled;             /* the mask's columns and rows outside which all cells are empty */
    uint32_t changes, steps; /* as last given to visibility_update() */
} VisibilityMask;

/* A mask without its `words`. The caller supplies those: visibility_bytes() of zeros. */
VisibilityMask visibility_measure(Size cell, Size view);

static inline size_t visibility_bytes(VisibilityMask mask)
{
    return (size_t)mask.pitch * (size_t)(mask.count.height + 2) * sizeof(MaskWord);
}

/* `changes` must differ from last time if a tile may have changed, and `steps` if an animation may
 * have stepped. */
void visibility_update(VisibilityMask *mask, const PlaneMoment *moment, Point scroll,
                       uint32_t changes, uint32_t steps);

/* Row 0 is the first in sight. */
static inline MaskWord *visibility_row(const VisibilityMask *mask, int row)
{
    return mask->words + (ptrdiff_t)(row + 1) * mask->pitch;
}

/* The mask's column and row at a point of the view. */
static inline Point visibility_cell_at(const VisibilityMask *mask, Point at)
{
    return (Point){(at.x - mask->corner.x) / mask->cell.width,
                   (at.y - mask->corner.y) / mask->cell.height};
}

/* Neighbouring columns that all lie in one word of a row. */
typedef struct {
    int word;
    int column;     /* the one that the word's bit 0 stands for */
    uint32_t cells; /* their bits: 0 if there are none */
} MaskSpan;

/* As many of the columns from `first` to `last` as share a word with `first`. */
static inline MaskSpan visibility_span(int first, int last)
{
    if (first > last)
        return (MaskSpan){0};
    const int word = (int)((unsigned)first / MASK_WORD_CELLS);
    const int column = word * MASK_WORD_CELLS - 1;
    return (MaskSpan){word, column,
                      bits_between(first - column, int_min(last - column, MASK_WORD_CELLS))};
}

static inline MaskSpan visibility_next_span(MaskSpan span, int last)
{
    return visibility_span(span.column + 1 + MASK_WORD_CELLS, last);
}

typedef struct {
    CellKind kind;
    int least_gap; /* two runs in a row are joined if fewer cells than this lie between them */
    RectVisitor *visit;
    void *context;
} RunSearch;

/* Visits rectangles that cover all cells of the search's kind within `area` of the view. They lie
 * within the area, and do not overlap. */
void visibility_visit_runs(const VisibilityMask *mask, Rect area, const RunSearch *search);
