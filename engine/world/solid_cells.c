/* See solid_cells.h. A sweep looks only at the lines of cells that the box's leading edge
 * enters, nearest first. So a box never jumps a wall.
 *
 *     |       |       |   1   |   2   |
 *     |    +-----+ - - - - - - - ->   |    Columns 1 and 2 are tested, in that order,
 *     |    | box |    |       |       |    and only in the rows that the box is in.
 *     |    +-----+ - - - - - - - ->   |
 */
#include "engine/world/solid_cells.h"

#include "engine/draw/clip.h"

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

ALWAYS_INLINE unsigned kind_at(const Layer *layer, int column, int row)
{
    const uint32_t *offsets = layer->world->cell_offsets;
    const int number = cell_in_row(cell_row(layer, row, offsets), column, offsets);
    return number != 0 ? cell_kind(layer, number) : 0;
}

/* Whether a row or column has a cell that stops the box. It is out of line, because most moves
 * enter no new line of cells, and then need not work any of this out. */
NEVER_INLINE bool line_stops(const Layer *layer, const Edges *box, int line, bool is_row,
                             unsigned kinds)
{
    const Extent across = extent_of(layer, box, !is_row);
    const int first = int_max(floor_divide(across.start, across.tile_size), 0);
    const int last = int_min(floor_divide(across.end - 1, across.tile_size), across.tile_count - 1);
    for (int cell = first; cell <= last; cell++)
        if (kind_at(layer, is_row ? cell : line, is_row ? line : cell) & kinds)
            return true;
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

int solid_cells_across(const World *world, const Edges *box, int step, unsigned kinds,
                       LayerMask ignores)
{
    for (const Layer *layer = world->with_cells; layer; layer = layer->next_barrier)
        if (!(layer->mask & ignores))
            step = sweep(layer, box, step, false, kinds);
    return step;
}

int solid_cells_down(const World *world, const Edges *box, int step, unsigned kinds,
                     LayerMask ignores)
{
    for (const Layer *layer = world->with_cells; layer; layer = layer->next_barrier)
        if (!(layer->mask & ignores))
            step = sweep(layer, box, step, true, kinds);
    return step;
}

ALWAYS_INLINE bool any_is_solid(const Layer *layer, Edges cells, const uint32_t *offsets)
{
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int column = cells.left; column < cells.right; column++) {
            const int number = cell_in_row(cell_row(layer, row, offsets), column, offsets);
            if (RARELY(number != 0) && cell_kind(layer, number) & SHAPE_SOLID)
                return true;
        }
    }
    return false;
}

bool solid_cells_touch(const World *world, const Edges *area, LayerMask ignores)
{
    for (const Layer *layer = world->with_cells; layer; layer = layer->next_barrier) {
        if (layer->mask & ignores)
            continue;
        const Edges cells = cells_under(layer, area);
        if (world->cell_offsets ? any_is_solid(layer, cells, world->cell_offsets)
                                : any_is_solid(layer, cells, NULL))
            return true;
    }
    return false;
}

Edges solid_cells_bounds(const World *world, const Edges *area, LayerMask ignores)
{
    Edges bounds = NO_BOUNDS;
    for (const Layer *layer = world->with_cells; layer; layer = layer->next_barrier) {
        const Edges cells = layer->mask & ignores ? NO_BOUNDS : cells_under(layer, area);
        for (int row = cells.top; row < cells.bottom; row++)
            for (int column = cells.left; column < cells.right; column++)
                if (kind_at(layer, column, row) & SHAPE_SOLID)
                    bounds_add(&bounds, cell_edges(layer, column, row), area);
    }
    return bounds;
}
