/* A quad is drawn row by row. The edges that cross the middle of a row, two or four of them, give
 * the ends of its spans and the texture positions there. Every pixel then fetches its own texel,
 * which is why there can be no holes.
 *
 * Texture positions are always rounded towards where they started from. So they never pass the
 * other end, and never leave the texture. */
#include "engine/draw/clip.h"
#include "engine/draw/dirty.h"
#include "engine/draw/quad_span.h"

enum { CORNERS = 4, TEXTURE_MAX = INT16_MAX, BATCH_ROWS = 64 };

ALWAYS_INLINE void sort_from_left(Edge edges[], int count)
{
    for (int i = 1; i < count; i++) {
        for (int place = i; place > 0 && (int64_t)edges[place - 1].x > (int64_t)edges[place].x;
             place--) {
            const Edge moved = edges[place];
            edges[place] = edges[place - 1];
            edges[place - 1] = moved;
        }
    }
}

/* Lists the spans of rows that `count` edges all cross, and returns the end of the list. */
ALWAYS_INLINE TexelSpan *list_spans(TexelSpan *spans, const Surface *target, Edge edges[],
                                    int count, int top, int bottom)
{
    uint8_t *row = pixel_address(target, 0, top);
    for (int y = top; y < bottom; y++, row += target->pitch) {
        sort_from_left(edges, count);
        for (int i = 0; i < count; i += 2)
            spans += span_between(spans, row, target->width, &edges[i], &edges[i + 1]);
        UNROLL(2)
        for (int i = 0; i < count; i++)
            edge_descend(&edges[i], 1);
    }
    return spans;
}

/* Whether two edges are upright, and move through the texture at the same rate. */
static bool are_rigid(const Edge *a, const Edge *b)
{
    return a->x_step == 0 && b->x_step == 0 && a->u_step == b->u_step && a->v_step == b->v_step;
}

/* As list_spans(), for two rigid edges. Their spans differ only in where they start. */
static TexelSpan *list_rigid_spans(TexelSpan *spans, const Surface *target, Edge edges[], int top,
                                   int bottom)
{
    sort_from_left(edges, 2);
    TexelSpan *end = spans;
    if (span_between(spans, pixel_address(target, 0, top), target->width, &edges[0], &edges[1])) {
        for (end++; end < spans + (bottom - top); end++) {
            *end = end[-1];
            end->target += target->pitch;
            end->u += edges[0].u_step;
            end->v += edges[0].v_step;
        }
    }
    for (int i = 0; i < 2; i++)
        edge_descend(&edges[i], (uint32_t)(bottom - top));
    return end;
}

/* Moves the edges that cross row `y` to the front of the array, and returns how many there are.
 * Lowers `until` to the next row at which an edge begins or ends. */
static int gather_crossing(Edge edges[], int y, int *until)
{
    int count = 0;
    for (int i = 0; i < CORNERS; i++) {
        const Edge edge = edges[i];
        if (edge.top > y) {
            *until = int_min(*until, edge.top);
        } else if (edge.bottom > y) {
            *until = int_min(*until, edge.bottom);
            edges[i] = edges[count];
            edges[count++] = edge;
        }
    }
    return count;
}

/* Whether the corners are the texture's own, only moved: neither scaled nor turned. */
static bool is_plain_copy(const Surface *texture, const Point corners[])
{
    return corners[1].y == corners[0].y && corners[2].x == corners[1].x &&
           corners[3].y == corners[2].y && corners[0].x == corners[3].x &&
           (int64_t)corners[2].x - corners[0].x == texture->width &&
           (int64_t)corners[2].y - corners[0].y == texture->height;
}

static void draw_plain_copy(const Surface *target, const Surface *texture, Point at, QuadMode mode)
{
    Rect part;
    if (!clip_picture(target, at, surface_size(texture), &part))
        return;
    const Rect area = {at.x + part.x, at.y + part.y, part.width, part.height};
    const Block block = {.target = pixels_to_draw(target, area),
                         .source = pixel_address(texture, part.x, part.y),
                         .target_pitch = target->pitch,
                         .source_pitch = texture->pitch,
                         .width = part.width,
                         .height = part.height};
    const Blitter *blitter = blitter_for(target);
    (mode == QUAD_OPAQUE ? blitter->copy : blitter->overlay_keyed)(&block);
}

/* The part of the target that the corners reach. */
static Rect box_around(const Surface *target, const Point corners[])
{
    Point least = corners[0];
    Point most = corners[0];
    for (int i = 1; i < CORNERS; i++) {
        least = (Point){int_min(least.x, corners[i].x), int_min(least.y, corners[i].y)};
        most = (Point){int_max(most.x, corners[i].x), int_max(most.y, corners[i].y)};
    }
    const int left = int_clamp(least.x, 0, target->width);
    const int top = int_clamp(least.y, 0, target->height);
    return (Rect){left, top, int_clamp(most.x, 0, target->width) - left,
                  int_clamp(most.y, 0, target->height) - top};
}

static void draw_mapped(const Surface *target, const Surface *texture, const Point corners[],
                        QuadMode mode)
{
    const Rect box = box_around(target, corners);
    if (rect_is_empty(box))
        return;
    Surface listed = *target;
    listed.pixels = origin_to_draw(target, box);

    const Point last = {texture->width * FIXED_ONE - 1, texture->height * FIXED_ONE - 1};
    const Point texels[CORNERS] = {{0, 0}, {last.x, 0}, last, {0, last.y}};
    Edge edges[CORNERS];
    for (int i = 0; i < CORNERS; i++)
        edges[i] = edge_between(corners, texels, i, (i + 1) % CORNERS, target->height);

    /* Spans are listed before any is drawn, so that their divisions can overlap. */
    TexelSpan spans[BATCH_ROWS * CORNERS / 2];
    for (int top = box.y, bottom; top < box.y + box.height; top = bottom) {
        bottom = top + BATCH_ROWS;
        const int count = gather_crossing(edges, top, &bottom);
        const TexelSpan *end;
        if (count == CORNERS)
            end = list_spans(spans, &listed, edges, CORNERS, top, bottom);
        else if (are_rigid(&edges[0], &edges[1]))
            end = list_rigid_spans(spans, &listed, edges, top, bottom);
        else
            end = list_spans(spans, &listed, edges, 2, top, bottom);
        blitter_for(target)->texels(spans, (int)(end - spans), texture, mode);
    }
}

void quad_draw(const Surface *target, const Surface *texture, const Point corners[4], QuadMode mode)
{
    const Surface used = surface_window(texture, (Rect){0, 0, TEXTURE_MAX, TEXTURE_MAX});
    if (used.width == 0)
        return;
    if (is_plain_copy(&used, corners))
        draw_plain_copy(target, &used, corners[0], mode);
    else
        draw_mapped(target, &used, corners, mode);
}
