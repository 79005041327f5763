#include "engine/draw/cells.h"
#include "engine/draw/clip.h"

/* A walk along one axis, in stretches: the part of one cell, or a run of whole cells. */
typedef struct {
    int cell_size, cell_count;
    int at, end;    /* on the target */
    int cell, skip; /* the cell at `at`, and its pixels before `at` */
    int cells;      /* in this stretch */
    int length;     /* of what shows of each */
} Axis;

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

/* Measures the stretch at `at`, if there is one. */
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
