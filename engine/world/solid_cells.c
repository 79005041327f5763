/* Layers of whole cells. A sweep looks only at the lines of cells that the box's leading edge
 * enters, nearest first. So a box never jumps a wall, and can always leave one that it is in.
 *
 *     |       |       |   1   |   2   |
 *     |    +-----+ - - - - - - - ->   |    Columns 1 and 2 are tested, in that order,
 *     |    | box |    |       |       |    and only in the rows that the box is in.
 *     |    +-----+ - - - - - - - ->   |
 */
#include "engine/base/compiler.h"
#include "engine/draw/clip.h"
#include "engine/world/solids.h"

/* A box and the grid along one axis, with the grid starting at 0. */
typedef struct {
    int start, end;
    int tile_size, tile_count;
} Extent;

static inline Extent extent_of(const Layer *layer, const Edges *box, bool of_rows)
{
    const PackWorld *record = layer->world->record;
    if (of_rows)
        return (Extent){box->top - layer->corner.y, box->bottom - layer->corner.y,
                        record->tile_height, record->rows};
    return (Extent){box->left - layer->corner.x, box->right - layer->corner.x, record->tile_width,
                    record->columns};
}

static inline bool tile_stops(const Layer *layer, int number, unsigned kinds)
{
    return number != 0 && (layer->kind | layer->world->tile_kinds[number - 1]) & kinds;
}

/* Whether a row or column has a cell that stops the box. It is out of line, because most moves
 * enter no new line of cells, and then need not work any of this out. */
NEVER_INLINE bool line_stops(const Layer *layer, const Edges *box, int line, bool is_row,
                             unsigned kinds)
{
    const Extent across = extent_of(layer, box, !is_row);
    const int first = int_max(floor_divide(across.start, across.tile_size), 0);
    const int last = int_min(floor_divide(across.end - 1, across.tile_size), across.tile_count - 1);
    for (int cell = first; cell <= last; cell++) {
        const int index =
            world_cell_index(layer->world, is_row ? cell : line, is_row ? line : cell);
        if (tile_stops(layer, layer->grid[index], kinds))
            return true;
    }
    return false;
}

ALWAYS_INLINE int sweep(const Layer *layer, const Edges *box, int step, bool by_rows,
                        unsigned kinds)
{
    const Extent along = extent_of(layer, box, by_rows);
    const int size = along.tile_size;
    /* Most steps end in the line where they start. */
    if (step > 0 ? along.end > 0 && step < size - (along.end - 1) % size
                 : along.start >= 0 && along.start % size + step >= 0)
        return step;
    if (step > 0) {
        int line = first_from(along.end, size);
        for (; line < along.tile_count && line * size - along.end < step; line++)
            if (line_stops(layer, box, line, by_rows, kinds))
                return line * size - along.end;
    } else if (step < 0) {
        int line = int_min(along.start / size, along.tile_count) - 1;
        for (; line >= 0 && (line + 1) * size - along.start > step; line--)
            if (line_stops(layer, box, line, by_rows, kinds))
                return (line + 1) * size - along.start;
    }
    return step;
}

int solid_cells_across(const World *world, const Edges *box, int step, unsigned kinds)
{
    for (const Layer *layer = world->with_cells; layer; layer = layer->next_barrier)
        step = sweep(layer, box, step, false, kinds);
    return step;
}

int solid_cells_down(const World *world, const Edges *box, int step, unsigned kinds)
{
    for (const Layer *layer = world->with_cells; layer; layer = layer->next_barrier)
        step = sweep(layer, box, step, true, kinds);
    return step;
}

__attribute__((flatten)) Blocked solid_cells_move(const World *world, Rect *box, Point step)
{
    Edges edges = edges_of(*box);
    const int across = solid_cells_across(world, &edges, step.x, SHAPE_SOLID);
    edges.left += across;
    edges.right += across;
    const unsigned kinds = step.y > 0 ? SHAPE_SOLID | SHAPE_PLATFORM : SHAPE_SOLID;
    const int down = solid_cells_down(world, &edges, step.y, kinds);
    box->x += across;
    box->y += down;
    return blocked_of(step, (Point){across, down});
}

bool solid_cells_touch(const World *world, Rect box)
{
    const Edges edges = edges_of(box);
    for (const Layer *layer = world->with_cells; layer; layer = layer->next_barrier) {
        const Extent rows = extent_of(layer, &edges, true);
        const int last = int_min(floor_divide(rows.end - 1, rows.tile_size), rows.tile_count - 1);
        for (int row = int_max(floor_divide(rows.start, rows.tile_size), 0); row <= last; row++)
            if (line_stops(layer, &edges, row, true, SHAPE_SOLID))
                return true;
    }
    return false;
}
