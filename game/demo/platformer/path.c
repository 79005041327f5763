#include "game/demo/platformer/path.h"

/* Where a leg starts. With three points, a polygon gives 0 1 2 0 1 and a polyline 0 1 2 1 0. */
static Point corner(const Object *line, int leg)
{
    if (line->shape == OBJECT_POLYGON)
        return line->points[leg % line->point_count];
    const int last = line->point_count - 1;
    return line->points[last - int_abs(last - leg % (2 * last))];
}

/* A leg is at least a pixel long, so that path_advance() ends even if two points coincide. */
static Path path_on_leg(const Object *line, int leg, Fixed progress)
{
    const Point from = corner(line, leg), to = corner(line, leg + 1);
    const Point span = point_subtract(to, from);
    const int in_256ths = fixed_sqrt(span.x * span.x + span.y * span.y);
    return (Path){line, leg, from, to, int_max(FIXED_ONE, in_256ths * (FIXED_ONE / 256)), progress};
}

Path path_new(const Object *line)
{
    if ((line->shape != OBJECT_POLYGON && line->shape != OBJECT_POLYLINE) || line->point_count < 2)
        panic("object %d is used as a path, but is not a polygon or a polyline", line->id);
    return path_on_leg(line, 0, 0);
}

/* To the nearest pixel. */
static int between(int from, int to, Fixed part)
{
    return from + fixed_to_int((to - from) * part + FIXED_ONE / 2);
}

Point path_advance(Path *path, Fixed distance)
{
    path->progress += distance;
    while (path->progress >= path->length)
        *path = path_on_leg(path->line, path->leg + 1, path->progress - path->length);
    const Fixed part = fixed_divide(path->progress, path->length);
    return (Point){between(path->from.x, path->to.x, part),
                   between(path->from.y, path->to.y, part)};
}

int path_heading(const Path *path)
{
    return int_clamp(path->to.x - path->from.x, -1, 1);
}
