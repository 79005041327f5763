/* Round shapes. Both follow an arc, and only over the rows or columns that are on the surface, so
 * the cost follows what shows and not the radius. */
#include "engine/draw/blitter/words.h"
#include "engine/draw/clip.h"
#include "engine/draw/dirty.h"
#include <tileboot/shapes.h>

/* A point that follows the disc's edge. It is `distance` from the centre along one axis, and
 * `reach` along the other. As the distance grows it uses up `slack`, and the reach shrinks to
 * supply more. */
typedef struct {
    uint32_t distance, last_distance;
    uint32_t reach;
    uint32_t slack; /* radius * (radius + 1) - distance^2 - reach^2, which is at most 2 * reach */
} Arc;

static uint32_t square_root(uint64_t value, uint32_t at_most)
{
    uint32_t root = 0;
    for (uint32_t bit = 1U << (31 - __builtin_clz(at_most)); bit > 0; bit >>= 1)
        if ((uint64_t)(root | bit) * (root | bit) <= value)
            root |= bit;
    return root;
}

/* Starts the arc at the row or column of the surface that is nearest to `centre`. `size` is how
 * many the surface has. Returns false if the disc reaches none of them. */
static inline bool arc_start(Arc *arc, int centre, int size, int radius)
{
    const int64_t to_first = -(int64_t)centre;
    const int64_t to_last = to_first + size - 1;
    const int64_t nearest = to_first > 0 ? to_first : to_last < 0 ? -to_last : 0;
    const int64_t furthest = -to_first > to_last ? -to_first : to_last;
    if (nearest > radius || size <= 0)
        return false;
    const uint64_t room = (uint64_t)radius * ((uint64_t)radius + 1) - (uint64_t)(nearest * nearest);
    const uint32_t reach = nearest == 0 ? (uint32_t)radius : square_root(room, (uint32_t)radius);
    *arc = (Arc){
        .distance = (uint32_t)nearest,
        .last_distance = (uint32_t)(furthest < radius ? furthest : radius),
        .reach = reach,
        .slack = (uint32_t)room - reach * reach,
    };
    return true;
}

static inline bool arc_advance(Arc *arc)
{
    if (arc->distance == arc->last_distance)
        return false;
    uint32_t cost = 2 * arc->distance++ + 1;
    while (cost > arc->slack) {
        cost -= arc->slack;
        arc->slack = 2 * arc->reach-- - 1;
    }
    arc->slack -= cost;
    return true;
}

/* One axis of the surface. centre + distance is on it if it is below `after_limit`, as an unsigned
 * number, and centre - distance if it is below `before_limit`. The limits differ only for a
 * negative centre, from which a subtraction could wrap round onto the surface. */
typedef struct {
    uint32_t centre;
    uint32_t after_limit, before_limit;
    size_t stride;
} Ruler;

static Ruler ruler_of(int centre, int size, int stride)
{
    return (Ruler){(uint32_t)centre, (uint32_t)size, centre < 0 ? 0 : (uint32_t)size,
                   (size_t)stride};
}

static inline void plot_pair(uint8_t *line, Ruler ruler, uint32_t reach, uint8_t colour)
{
    if (ruler.centre + reach < ruler.after_limit)
        line[(ruler.centre + reach) * ruler.stride] = colour;
    if (ruler.centre - reach < ruler.before_limit)
        line[(ruler.centre - reach) * ruler.stride] = colour;
}

/* An eighth of the outline ends at the diagonal. */
static inline bool eighth_advance(Arc *arc)
{
    return arc->distance < arc->reach && arc_advance(arc);
}

static inline bool is_beyond_both_edges(Ruler ruler, uint32_t reach)
{
    return ruler.centre + reach >= ruler.after_limit && ruler.centre - reach >= ruler.before_limit;
}

/* Draws the four eighths of the outline that are nearest to parallel with the axis `along`. */
ALWAYS_INLINE void draw_eighths(uint8_t *pixels, Ruler along, Ruler across, int radius,
                                uint8_t colour)
{
    Arc arc;
    if (!arc_start(&arc, (int)along.centre, (int)along.after_limit, radius))
        return;
    /* The whole eighth may lie beyond both edges. Its reach is never below 0.7 * radius - 1. */
    const uint32_t least_reach = (uint32_t)int_max((int)((uint64_t)radius * 45 / 64) - 1, 0);
    if (across.centre < across.after_limit && is_beyond_both_edges(across, least_reach))
        return;
    while (is_beyond_both_edges(across, arc.reach))
        if (!eighth_advance(&arc))
            return;
    do {
        const uint32_t after = along.centre + arc.distance;
        const uint32_t before = along.centre - arc.distance;
        if (after < along.after_limit)
            plot_pair(pixels + after * along.stride, across, arc.reach, colour);
        if (before < along.before_limit)
            plot_pair(pixels + before * along.stride, across, arc.reach, colour);
    } while (eighth_advance(&arc));
}

static int clamp_wide(int64_t value, int highest)
{
    return value < 0 ? 0 : value > highest ? highest : (int)value;
}

/* The target's first pixel, for drawing within `radius` of `centre`. */
static inline uint8_t *pixels_around(const Surface *target, Point centre, int radius)
{
    if (!dirty_tracks(target))
        return target->pixels;
    Rect area = {clamp_wide((int64_t)centre.x - radius, target->width),
                 clamp_wide((int64_t)centre.y - radius, target->height), 0, 0};
    area.width = clamp_wide((int64_t)centre.x + radius + 1, target->width) - area.x;
    area.height = clamp_wide((int64_t)centre.y + radius + 1, target->height) - area.y;
    return origin_to_draw(target, area);
}

void shape_circle(const Surface *target, Point centre, int radius, uint8_t colour)
{
    const Ruler columns = ruler_of(centre.x, target->width, 1);
    const Ruler rows = ruler_of(centre.y, target->height, target->pitch);
    uint8_t *pixels = pixels_around(target, centre, radius);
    draw_eighths(pixels, rows, columns, radius, colour);
    draw_eighths(pixels, columns, rows, radius, colour);
}

void shape_disc(const Surface *target, Point centre, int radius, uint8_t colour)
{
    const Blitter *blitter = blitter_for(target);
    const Ruler rows = ruler_of(centre.y, target->height, target->pitch);
    Arc arc;
    if (!arc_start(&arc, centre.y, target->height, radius))
        return;
    uint8_t *pixels = pixels_around(target, centre, radius);
    do {
        const int left = clamp_wide((int64_t)centre.x - arc.reach, target->width);
        const int right = clamp_wide((int64_t)centre.x + arc.reach + 1, target->width);
        const uint32_t above = rows.centre - arc.distance;
        const uint32_t below = rows.centre + arc.distance;
        /* At least one of the two rows is on the surface; as one block, they cost one call. */
        const int top = (int)(above < rows.before_limit ? above : below);
        const int bottom = (int)(below < rows.after_limit ? below : above);
        if (left < right)
            blitter->fill(pixels + (ptrdiff_t)top * target->pitch + left,
                          (bottom - top) * target->pitch, right - left, top == bottom ? 1 : 2,
                          colour);
    } while (arc_advance(&arc));
}
