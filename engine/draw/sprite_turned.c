/* A sprite that is turned. In each row of the target, the pixels that land on the sprite make one
 * span, which is then drawn like a span of a quad. */
#include "engine/draw/blitter/words.h"
#include "engine/draw/dirty.h"
#include "engine/draw/sprite_axis.h"
#include "engine/draw/sprite_mapped.h"

enum { BATCH_ROWS = 64, FETCHED_MAX = 4096, SUBPIXEL_BITS = 4 };

typedef struct {
    Surface box; /* the part of the target that the sprite may reach */
    Surface image;
    Paint paint;
    Axis u, v;
} Mapping;

typedef struct {
    int least, most;
} Range;

static Range range_times(Range range, Fixed factor)
{
    const int one = fixed_multiply(factor, range.least);
    const int other = fixed_multiply(factor, range.most);
    return (Range){int_min(one, other), int_max(one, other)};
}

/* Adds two ranges of subpixels and a margin, and returns the whole pixels that cover the sum. */
static Range pixels_reached(int at, Range a, Range b, int margin)
{
    return (Range){at + ((a.least + b.least - margin) >> SUBPIXEL_BITS),
                   at + ((a.most + b.most + margin) >> SUBPIXEL_BITS) + 1};
}

static Rect box_around(Size size, Point at, const SpriteStyle *style)
{
    enum { ONE = 1 << SUBPIXEL_BITS, ROUNDING = 4, DRIFT_SHIFT = 13 };
    const Point pivot = point_scale(style->pivot, ONE);
    const Range x = range_times((Range){-pivot.x, size.width * ONE - pivot.x}, style->scale);
    const Range y = range_times((Range){-pivot.y, size.height * ONE - pivot.y}, style->scale_y);
    const Fixed cos = fixed_cos(style->angle);
    const Fixed sin = fixed_sin(style->angle);

    /* Steps across the sprite are rounded, and the error adds up. So a larger one needs more
     * margin. */
    const int reach = int_max(int_max(-x.least, x.most), int_max(-y.least, y.most));
    const Fixed scale = int_max(style->scale, style->scale_y) + FIXED_ONE;
    const int margin = ROUNDING + (int)((int64_t)reach * scale >> (FIXED_SHIFT + DRIFT_SHIFT));
    const Range across = pixels_reached(at.x, range_times(x, cos), range_times(y, -sin), margin);
    const Range down = pixels_reached(at.y, range_times(x, sin), range_times(y, cos), margin);
    return (Rect){across.least, down.least, across.most - across.least, down.most - down.least};
}

static void paint_spans(const Mapping *mapping, const TexelSpan *spans, int count)
{
    const Blitter *blitter = blitter_for(&mapping->box);
    if (paint_is_plain(mapping->paint)) {
        blitter->texels(spans, count, &mapping->image, QUAD_TRANSPARENT);
        return;
    }
    _Alignas(WORD_SIZE) uint8_t fetched[FETCHED_MAX];
    for (const TexelSpan *span = spans; span < spans + count; span++) {
        TexelSpan fetch = *span;
        fetch.target = fetched;
        blitter->texels(&fetch, 1, &mapping->image, QUAD_OPAQUE);
        paint_block(&(Block){span->target, fetched, .width = span->count, .height = 1},
                    mapping->paint, false);
    }
}

ALWAYS_INLINE TexelSpan span_of(const Mapping *mapping, uint8_t *row, Columns columns)
{
    return (TexelSpan){row + columns.first,
                       columns.end - columns.first,
                       axis_at(&mapping->u, columns.first),
                       axis_at(&mapping->v, columns.first),
                       mapping->u.across,
                       mapping->v.across};
}

static void draw_rows(Mapping *mapping)
{
    TexelSpan spans[BATCH_ROWS];
    AxisEdges u = axis_edges(&mapping->u);
    AxisEdges v = axis_edges(&mapping->v);
    for (int y = 0; y < mapping->box.height;) {
        int count = 0;
        for (; y < mapping->box.height && count < BATCH_ROWS; y++) {
            Columns columns = {0, mapping->box.width};
            axis_narrow(&u, &columns);
            axis_narrow(&v, &columns);
            if (columns.first < columns.end)
                spans[count++] = span_of(mapping, pixel_address(&mapping->box, 0, y), columns);
            axis_descend(&mapping->u);
            axis_descend(&mapping->v);
        }
        paint_spans(mapping, spans, count);
    }
}

void sprite_draw_turned(const Surface *target, const Surface *image, Point at, Paint paint)
{
    const SpriteStyle *style = paint.style;
    const Fixed cos = fixed_cos(style->angle);
    const Fixed sin = fixed_sin(style->angle);
    Rect rest = rect_intersect(box_around(surface_size(image), at, style), surface_bounds(target));
    for (; !rect_is_empty(rest); rest.x += FETCHED_MAX, rest.width -= FETCHED_MAX) {
        const Rect box = {rest.x, rest.y, int_min(rest.width, FETCHED_MAX), rest.height};
        const Point from_pivot = point_subtract(rect_corner(box), at);
        Mapping mapping = {
            surface_to_draw(target, box), *image, paint,
            axis_new(from_pivot, (Point){cos, sin}, style->scale, style->pivot.x, image->width),
            axis_new(from_pivot, (Point){-sin, cos}, style->scale_y, style->pivot.y,
                     image->height)};
        if (style->flip & FLIP_X)
            mapping.u = axis_reversed(mapping.u);
        if (style->flip & FLIP_Y)
            mapping.v = axis_reversed(mapping.v);
        draw_rows(&mapping);
    }
}
