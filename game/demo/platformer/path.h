/* Travelling along a line that is drawn in Tiled: round and round a polygon, or to and fro along a
 * polyline. It starts at the first point. */
#pragma once

#include <tileboot.h>

typedef struct {
    const Object *line;
    int leg; /* the number of points that it has passed */

    /* The present leg. */
    Point from, to;
    Fixed length, progress; /* in pixels */
} Path;

/* Panics unless `line` is a polygon or a polyline. */
Path path_new(const Object *line);

/* Goes on by `distance` pixels, and returns the place. */
Point path_advance(Path *path, Fixed distance);

/* 1 if it is going right, -1 if left, and 0 if straight up or down. */
int path_heading(const Path *path);
