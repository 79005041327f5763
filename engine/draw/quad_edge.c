#include "engine/draw/quad_edge.h"

/* In 32 bits, which a 486 divides by one instruction. No change is as large as INT32_MAX. */
static Fixed per_row(Fixed change, uint32_t rows)
{
    return rows <= INT32_MAX ? change / (int32_t)rows : 0;
}

/* Of a change that takes `rows`, the part done by the middle of row number `row`. */
static Fixed part_done(Fixed change, uint32_t rows, uint32_t row)
{
    return (row > 0 ? (Fixed)((int64_t)change * row / rows) : 0) + per_row(change, rows) / 2;
}

static void start_x(Edge *edge, int from, int to, uint32_t rows, uint32_t row)
{
    const uint64_t sign = to >= from ? 1 : UINT64_MAX;
    const uint64_t change = (uint64_t)((int64_t)to - from) * sign;
    const uint64_t step = (change << 32) / rows;
    /* Not step * row: far down a long edge, the step's rounding would add up. */
    const uint64_t done =
        row > 0 ? (change * row / rows << 32) + (change * row % rows << 32) / rows : 0;
    edge->x = ((uint64_t)from << 32) + INT32_MAX + sign * (done + step / 2);
    edge->x_step = sign * step;
}

/* Edges run downwards whichever way the corners do, so neighbours agree on a shared one. */
Edge edge_between(const Point corners[], const Point texels[], int a, int b, int height)
{
    const int upper = corners[a].y < corners[b].y ? a : b;
    const int lower = a + b - upper;
    Edge edge = {.top = int_max(corners[upper].y, 0), .bottom = int_min(corners[lower].y, height)};
    if (edge.top < edge.bottom) {
        const uint32_t rows = (uint32_t)corners[lower].y - (uint32_t)corners[upper].y;
        const uint32_t row = (uint32_t)edge.top - (uint32_t)corners[upper].y;
        const Point change = point_subtract(texels[lower], texels[upper]);
        start_x(&edge, corners[upper].x, corners[lower].x, rows, row);
        edge.u = texels[upper].x + part_done(change.x, rows, row);
        edge.v = texels[upper].y + part_done(change.y, rows, row);
        edge.u_step = per_row(change.x, rows);
        edge.v_step = per_row(change.y, rows);
    }
    return edge;
}
