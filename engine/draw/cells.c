#include "engine/draw/cells.h"
#include "engine/draw/clip.h"

/* A walk along one axis, in stretches. A stretch is part of one cell, or a run of whole cells:
 *
 *     the grid      |    0    |    1    |    2    |    3    |
 *     the target    <-skip->[ |                   |    ]
 *     stretches             <-><-----------------><---> */
typedef struct {
    int cell_size, cell_count;
    int at, end;    /* on the target: where this stretch begins, and where the last ends */
    int cell, skip; /* the cell at `at`, and how many of its pixels are cut off before `at` */
    int cells;      /* in this stretch */
    int length;     /* of the part of each cell that shows */
} Axis;

/* The QBasic way: scroll \ size, its integer division, is the first cell, and scroll MOD size the
 * place within it. A negative scroll leaves a margin before the grid. */
static inline Axis axis_start(int target_size, int scroll, int cell_size, int cell_count,
                              bool repeats)
{
    const int extent = cell_size * cell_count;
    const int position = repeats ? floor_modulo(scroll, extent) : int_max(scroll, 0);
    return (Axis){
        .cell_size = cell_size,
        .cell_count = cell_count,
        .at = repeats ? 0 : position - scroll,
        .end = repeats ? target_size : int_min(target_size, extent - scroll),
        .cell = position / cell_size,
        .skip = position % cell_size,
    };
}

/* Sets `cells` and `length` for the stretch at `at`. Returns false if the walk is over. */
static inline bool axis_measure(Axis *axis)
{
    const int room = axis->end - axis->at;
    axis->length = int_min(axis->cell_size - axis->skip, room);
    axis->cells = 1;
    if (axis->length == axis->cell_size)
        axis->cells = int_min(room / axis->cell_size, axis->cell_count - axis->cell);
    return room > 0;
}

static inline void axis_advance(Axis *axis)
{
    axis->at += axis->cells * axis->length;
    axis->cell += axis->cells;
    axis->skip = 0;
    if (axis->cell == axis->cell_count)
        axis->cell = 0;
}

void cells_walk(const Surface *target, const GridLayout *layout, Point scroll, CellPainter *paint,
                const void *context)
{
    if (layout->columns <= 0 || layout->rows <= 0)
        return;
    const Axis left =
        axis_start(target->width, scroll.x, layout->cell.width, layout->columns, layout->repeats_x);
    Axis down =
        axis_start(target->height, scroll.y, layout->cell.height, layout->rows, layout->repeats_y);
    for (; axis_measure(&down); axis_advance(&down)) {
        for (Axis across = left; axis_measure(&across); axis_advance(&across)) {
            const CellBlock cells = {
                .at = {across.at, down.at},
                .target = pixel_address(target, across.at, down.at),
                .pitch = target->pitch,
                .first = {across.cell, down.cell},
                .columns = across.cells,
                .rows = down.cells,
                .part = {across.skip, down.skip, across.length, down.length},
            };
            paint(&cells, context);
        }
    }
}
