/* For sprite_turned.c: where each pixel of a box on the target falls along one of the sprite's own
 * axes, and which pixels of each row fall within the sprite. */
#pragma once

#include "engine/draw/blitter/words.h"
#include "engine/draw/clip.h"
#include "engine/draw/sprite_mapped.h"

/* All in 16.16. */
typedef struct {
    int64_t start;      /* the position on the axis of the middle of this row's first pixel */
    Fixed across, down; /* what one pixel right, or down, adds to that */
    Fixed length;       /* of the sprite */
} Axis;

/* `direction` is the way that the axis points on the target: a unit vector in 16.16. */
static inline Axis axis_new(Point from_pivot, Point direction, Fixed scale, int pivot, int length)
{
    const Fixed inverse = step_at_scale(scale);
    const Fixed across = fixed_multiply(direction.x, inverse);
    const Fixed down = fixed_multiply(direction.y, inverse);
    const int64_t twice =
        (int64_t)(2 * from_pivot.x + 1) * across + (int64_t)(2 * from_pivot.y + 1) * down;
    return (Axis){(int64_t)pivot * FIXED_ONE + (twice >> 1), across, down, length * FIXED_ONE};
}

static inline Axis axis_reversed(Axis axis)
{
    return (Axis){axis.length - 1 - axis.start, -axis.across, -axis.down, axis.length};
}

ALWAYS_INLINE void axis_descend(Axis *axis)
{
    axis->start += axis->down;
}

/* For a column that is on the sprite, so that 32 bits are enough. */
ALWAYS_INLINE Fixed axis_at(const Axis *axis, int column)
{
    return (Fixed)((uint32_t)axis->start + (uint32_t)column * (uint32_t)axis->across);
}

typedef struct {
    int first, end;
} Columns;

/* whole + rest / AxisEdges.divisor. Keeping it exact lets each row add a step, and never divide. */
typedef struct {
    int64_t whole;
    int32_t rest;
} Quotient;

/* Where the present row enters and leaves the sprite along one axis. */
typedef struct {
    Quotient first, end, step;
    int32_t divisor;
} AxisEdges;

static inline Quotient quotient_of(int64_t dividend, int32_t divisor)
{
    if (dividend == (int32_t)dividend)
        return (Quotient){floor_divide((int32_t)dividend, divisor),
                          floor_modulo((int32_t)dividend, divisor)};
    const int64_t whole = dividend / divisor;
    const int32_t rest = (int32_t)(dividend - whole * divisor);
    return rest < 0 ? (Quotient){whole - 1, rest + divisor} : (Quotient){whole, rest};
}

static inline AxisEdges axis_edges(const Axis *any)
{
    /* If the position does not change along a row, the row is wholly inside or wholly outside. A
     * tiny slope gives the same answer, and avoids dividing by zero. */
    enum { LEVEL_RUN = 1 << 12 };
    if (any->across == 0)
        return (AxisEdges){{-any->start * LEVEL_RUN, 0},
                           {(any->length - any->start) * LEVEL_RUN, 0},
                           {-(int64_t)any->down * LEVEL_RUN, 0},
                           1};
    const Axis axis = any->across > 0 ? *any : axis_reversed(*any);
    const int64_t rounding_up = axis.across - 1;
    return (AxisEdges){quotient_of(rounding_up - axis.start, axis.across),
                       quotient_of(rounding_up + axis.length - axis.start, axis.across),
                       quotient_of(-axis.down, axis.across), axis.across};
}

ALWAYS_INLINE void edge_descend(Quotient *edge, const AxisEdges *edges)
{
    const int32_t rest = edge->rest + edges->step.rest - edges->divisor;
    const int32_t borrow = rest >> 31;
    edge->rest = rest + (edges->divisor & borrow);
    edge->whole += edges->step.whole + (1 + borrow);
}

/* Narrows `columns` to those within the sprite along this axis, and moves the edges down a row. */
ALWAYS_INLINE void axis_narrow(AxisEdges *edges, Columns *columns)
{
    if (edges->first.whole > columns->first)
        columns->first = edges->first.whole < columns->end ? (int)edges->first.whole : columns->end;
    if (edges->end.whole < columns->end)
        columns->end = edges->end.whole > 0 ? (int)edges->end.whole : 0;
    edge_descend(&edges->first, edges);
    edge_descend(&edges->end, edges);
}
