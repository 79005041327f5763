/* What a view is made of. view.c has its camera and draws planes; view_cache.c keeps the back
 * planes, those that move as one, in a ring. */
#pragma once

#include "engine/ring.h"
#include "engine/world.h"
#include <tileboot/view.h>

typedef struct {
    Ring ring; /* of the part of the view that the world covers */
    int plane_count;
    bool filled;
    bool jumping;          /* the last move was too long for scrolling to pay */
    Point scroll;          /* the first plane's, at the last draw */
    uint32_t change_count; /* the world's, at the last draw */
    bool animated;         /* a clock has changed since the last draw */
} ViewCache;

struct View {
    World *world;
    Size size;
    Point camera;
    Point *scrolls; /* each plane's pixel at the view's top left corner */
    uint32_t ticks;
    Clock *clocks;
    ViewCache cache;
};

/* Where the world begins in the view: (0, 0), unless it is small and so centred. */
static inline Point view_margin(const View *view)
{
    return (Point){int_max(-view->camera.x, 0), int_max(-view->camera.y, 0)};
}

/* Planes `first` to `end` - 1 on a target whose top left corner is at `corner` in the view. */
void view_draw_planes(const Surface *target, const View *view, Point corner, int first, int end);

/* The same from the back, with the background colour wherever the planes leave a gap. */
void view_cover(const Surface *target, const View *view, Point corner, int end);

/* Everything, without the cache, as if the picture had been moved by -`corner`. */
void view_draw_displaced(const Surface *target, const View *view, Point corner);

ViewCache view_cache_new(const World *world, Size size);

/* Covers `target`, which begins at the ring's top left corner, with the cached planes. */
void view_cache_draw(const Surface *target, View *view);
