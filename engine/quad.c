/* A quad is drawn row by row. The edges that cross the middle of a row, two or four of them, give
 * the ends of its spans and the texture positions there. Every pixel then fetches its own texel,
 * which is why there can be no holes. */
#include "engine/blitter.h"
#include "engine/clip.h"
#include <tileboot/quad.h>

enum {
    CORNERS = 4,
    TEXTURE_MAX = INT16_MAX,
    WALK_BITS = 16, /* of fraction in a TexelWalk */
    EDGE_BITS = 28, /* of fraction along an edge, which leaves room for any difference of ints */
    BATCH = 128,    /* texels fetched at a time for a transparent span */
};

#define EDGE_ONE ((int64_t)1 << EDGE_BITS)

/* Something that changes evenly down an edge. */
typedef struct {
    int64_t value, step;
} Ramp;

typedef struct {
    int top, bottom; /* its first row on the surface, and the row after its last */
    Ramp x, u, v;
} Edge;

/* The ramp from `from` to `to` over `rows`, at the middle of row number `row`. */
static Ramp ramp_at(int from, int to, uint32_t rows, uint32_t row)
{
    const int sign = to >= from ? 1 : -1;
    const uint32_t change = ((uint32_t)to - (uint32_t)from) * (uint32_t)sign;
    const uint64_t step = ((uint64_t)change << EDGE_BITS) / rows;
    uint64_t done = step / 2;
    if (row > 0) {
        /* Not step * row: far down a long edge, the step's rounding would add up. */
        const uint64_t product = (uint64_t)change * row;
        done += (product / rows << EDGE_BITS) + (product % rows << EDGE_BITS) / rows;
    }
    return (Ramp){from * EDGE_ONE + sign * (int64_t)done, sign * (int64_t)step};
}

/* Edges run downwards whichever way the corners do, so neighbours agree on a shared one. */
static Edge edge_between(const Point corners[], const Point texels[], int a, int b, int height)
{
    const int upper = corners[a].y < corners[b].y ? a : b;
    const int lower = a + b - upper;
    Edge edge = {.top = int_max(corners[upper].y, 0), .bottom = int_min(corners[lower].y, height)};
    if (edge.top < edge.bottom) {
        const uint32_t rows = (uint32_t)corners[lower].y - (uint32_t)corners[upper].y;
        const uint32_t row = (uint32_t)edge.top - (uint32_t)corners[upper].y;
        edge.x = ramp_at(corners[upper].x, corners[lower].x, rows, row);
        edge.u = ramp_at(texels[upper].x, texels[lower].x, rows, row);
        edge.v = ramp_at(texels[upper].y, texels[lower].y, rows, row);
    }
    return edge;
}

/* The first pixel whose middle is at or to the right of `x`. */
static int first_pixel_from(int64_t x, int width)
{
    const int64_t pixel = (x + EDGE_ONE / 2 - 1) >> EDGE_BITS;
    return pixel < 0 ? 0 : pixel > width ? width : (int)pixel;
}

/* A span's geometry, with 16 bits of fraction. */
typedef struct {
    int64_t width;
    int64_t lead; /* from its left end to the middle of the first pixel drawn */
    int count;
} Span;

/* One texture coordinate along a span. Both roundings are towards its value at the left end, so it
 * never passes the value at the right end, and never leaves the texture. */
static inline void interpolate(const Span *span, int64_t left, int64_t right, int size,
                               uint32_t *start, uint32_t *step)
{
    const int last = (size << WALK_BITS) - 1;
    const int from = int_clamp((int)(left >> (EDGE_BITS - WALK_BITS)), 0, last);
    const int to = int_clamp((int)(right >> (EDGE_BITS - WALK_BITS)), 0, last);
    const uint64_t change = (uint64_t)int_abs(to - from);
    const uint64_t per_pixel = (change << WALK_BITS) / (uint64_t)span->width;
    uint64_t skipped = per_pixel * (uint64_t)span->lead >> WALK_BITS;
    if (span->lead > 1 << WALK_BITS) {
        /* Clipped on the left, perhaps by so much that the step's rounding would add up. */
        const int excess = span->width > UINT32_MAX ? WALK_BITS : 0;
        skipped =
            change * (uint64_t)(span->lead >> excess) / (uint64_t)((span->width >> excess) + 1);
    }
    *start = to >= from ? (uint32_t)from + (uint32_t)skipped : (uint32_t)from - (uint32_t)skipped;
    *step = to >= from ? (uint32_t)per_pixel : -(uint32_t)per_pixel;
}

static void draw_transparent(const Blitter *blitter, uint8_t *target, int count, TexelWalk *walk)
{
    uint8_t texels[BATCH];
    for (; count > 0; count -= BATCH, target += BATCH) {
        const int batch = int_min(count, BATCH);
        blitter->texels(texels, batch, walk);
        for (int x = 0; x < batch; x++)
            if (texels[x] != 0)
                target[x] = texels[x];
        walk->u += walk->u_step * BATCH;
        walk->v += walk->v_step * BATCH;
    }
}

static void draw_span(const Surface *target, int y, const Surface *texture, const Edge *left,
                      const Edge *right, QuadMode mode)
{
    const int first = first_pixel_from(left->x.value, target->width);
    const Span span = {
        .width = ((right->x.value - left->x.value) >> (EDGE_BITS - WALK_BITS)) + 1,
        .lead = (first * EDGE_ONE + EDGE_ONE / 2 - left->x.value) >> (EDGE_BITS - WALK_BITS),
        .count = first_pixel_from(right->x.value, target->width) - first,
    };
    if (span.count <= 0)
        return;
    TexelWalk walk = {.texture = texture->pixels, .pitch = texture->pitch};
    interpolate(&span, left->u.value, right->u.value, texture->width, &walk.u, &walk.u_step);
    interpolate(&span, left->v.value, right->v.value, texture->height, &walk.v, &walk.v_step);
    if (mode == QUAD_TRANSPARENT)
        draw_transparent(blitter_for(target), pixel_address(target, first, y), span.count, &walk);
    else
        blitter_for(target)->texels(pixel_address(target, first, y), span.count, &walk);
}

/* Lists the edges that cross row `y`, from the left, and returns how many there are. */
static int find_crossings(Edge edges[], int y, Edge *crossings[])
{
    int count = 0;
    for (Edge *edge = edges; edge < edges + CORNERS; edge++) {
        if (y < edge->top || y >= edge->bottom)
            continue;
        int place = count++;
        for (; place > 0 && crossings[place - 1]->x.value > edge->x.value; place--)
            crossings[place] = crossings[place - 1];
        crossings[place] = edge;
    }
    return count;
}

void quad_draw(const Surface *target, const Surface *texture, const Point corners[4], QuadMode mode)
{
    const Surface used = surface_window(texture, (Rect){0, 0, TEXTURE_MAX, TEXTURE_MAX});
    if (used.width == 0)
        return;
    const Point texels[CORNERS] = {
        {0, 0}, {used.width, 0}, {used.width, used.height}, {0, used.height}};
    Edge edges[CORNERS];
    int top = target->height;
    int bottom = 0;
    for (int i = 0; i < CORNERS; i++) {
        edges[i] = edge_between(corners, texels, i, (i + 1) % CORNERS, target->height);
        top = int_min(top, edges[i].top);
        bottom = int_max(bottom, edges[i].bottom);
    }
    for (int y = top; y < bottom; y++) {
        Edge *crossings[CORNERS];
        const int count = find_crossings(edges, y, crossings);
        for (int i = 0; i + 1 < count; i += 2)
            draw_span(target, y, &used, crossings[i], crossings[i + 1], mode);
        for (int i = 0; i < count; i++) {
            crossings[i]->x.value += crossings[i]->x.step;
            crossings[i]->u.value += crossings[i]->u.step;
            crossings[i]->v.value += crossings[i]->v.step;
        }
    }
}
