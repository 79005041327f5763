/* A short move among whole cells alone, which is the most common of all. It visits each cell that
 * the step passes over once, in any order, and so also learns whether the box starts inside one.
 * It is inline because a call would add a fifth to its cost. */
#pragma once

#include "engine/world/solid_cells.h"

typedef struct {
    const Rect *box;
    Point step;
    Point taken; /* its `y` is right only if its `x` ends as the whole of the step's */
    Edges area;
    const Layer *layer;
} CellMove;

/* Cuts the move short at the cell. False if the box starts inside it. */
NEVER_INLINE FAST_CALL bool meet_cell(CellMove *move, int column, int row, unsigned kind)
{
    const Edges cell = cell_edges(move->layer, column, row);
    const Edges box = edges_of(*move->box);
    const int to_left = cell.right - box.left;
    const int to_right = cell.left - box.right;
    const bool ends_in_line = to_right < move->step.x && move->step.x < to_left;
    if (cell.top >= box.bottom) {
        if (ends_in_line)
            move->taken.y = int_min(move->taken.y, cell.top - box.bottom);
    } else if (!(kind & SHAPE_SOLID)) {
        return true;
    } else if (cell.bottom <= box.top) {
        if (ends_in_line)
            move->taken.y = int_max(move->taken.y, cell.bottom - box.top);
    } else if (to_right >= 0) {
        move->taken.x = int_min(move->taken.x, to_right);
    } else if (to_left <= 0) {
        move->taken.x = int_max(move->taken.x, to_left);
    } else {
        return false;
    }
    return true;
}

/* `offsets` is the world's `cell_offsets`. */
ALWAYS_INLINE bool meet_cells(CellMove *move, const uint32_t *offsets)
{
    const Layer *layer = move->layer;
    const Edges cells = cells_under(layer, &move->area);
    for (int row = cells.top; row < cells.bottom; row++) {
        const uint16_t *line = cell_row(layer, row, offsets);
        for (int column = cells.left; column < cells.right; column++) {
            const int number = cell_in_row(line, column, offsets);
            if (RARELY(number != 0) && cell_kind(move->layer, number) != 0 &&
                !meet_cell(move, column, row, cell_kind(move->layer, number)))
                return false;
        }
    }
    return true;
}

NEVER_INLINE FAST_CALL bool meet_squeezed_cells(CellMove *move)
{
    return meet_cells(move, move->layer->world->cell_offsets);
}

/* Meets the cells of `move->layer`. False if the box starts inside one. */
ALWAYS_INLINE bool meet_layer(CellMove *move, const World *world)
{
    return RARELY(world->cell_offsets != NULL) ? meet_squeezed_cells(move) : meet_cells(move, NULL);
}
