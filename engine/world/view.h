/* A view is a camera on a world. It draws the world's planes from back to front:
 *
 *     plane 0 ............ | ........................ | ............. last plane
 *     the cached planes,   | the rest of the          | the foreground, which goes
 *     which scroll as one  | background               | over the game's sprites
 *                   cache.plane_count        world->background_count
 *
 *     view.c        moves the camera, and advances the animations
 *     view_draw.c   decides how much must be drawn, and lists it as dirty
 *     view_cache.c  keeps the cached planes in a ring (ring.h), and copies them to the target
 *     view_paint.c  paints planes from their cells: into the ring, or over that copy */
#pragma once

#include "engine/world/ring.h"
#include "engine/world/visibility.h"
#include "engine/world/world.h"
#include <tileboot/view.h>

typedef struct {
    Ring ring;
    int plane_count;
    bool is_filled;

    /* At the last update. */
    bool had_jumped; /* too far for scrolling the ring to pay */
    Point scroll;    /* of the first plane */
    Rect covered;    /* the part of the view that the world covered */
} ViewCache;

/* How things stood when the background was last drawn. */
typedef struct {
    Rect place;     /* on the back buffer; empty if it was drawn on another surface */
    DirtyMark mark; /* straight afterwards */
    Point camera;
    uint32_t change_count; /* the world's */
} LastDrawn;

typedef struct {
    int pixels, ticks, ticks_left;
    Point (*camera_of)(const View *view); /* a pointer, so that only a game that shakes links it */
} Shake;

struct View {
    World *world;
    Size size;
    Point steady; /* the camera as the game set it */
    Shake shake;
    Point camera;   /* the camera that is drawn: `steady`, shaken */
    Point *scrolls; /* for each plane, its pixel at the view's top left corner */

    uint32_t ticks;
    Playhead *playheads; /* one for each of the world's animation timings */
    uint32_t steps;      /* how many the playheads have ever taken */
    bool has_stepped;    /* since the background was last drawn */

    VisibilityMask *masks; /* one for each plane; read them through view_mask() */
    ViewCache cache;
    LastDrawn last;
};

static inline Rect view_bounds(const View *view)
{
    return rect_at((Point){0, 0}, view->size);
}

/* Whether more tiles have changed since the last drawing than the world remembers. */
static inline bool view_has_lost_changes(const View *view)
{
    return view->world->change_count - view->last.change_count > WORLD_CHANGES_KEPT;
}

/* Where the world is, measured from the view's top left corner. */
static inline Rect view_world_area(const View *view)
{
    return rect_at(point_scale(view->camera, -1), world_size(view->world));
}

/* In the calls below, `corner` is the point of the view that is at the target's top left corner.
 * None of them lists a dirty rectangle, so get the target from surface_to_draw(). */

/* view_paint.c */

/* The plane's visibility mask, brought up to date. */
const VisibilityMask *view_mask(const View *view, int plane);

/* Visits the parts of `area` in which planes `first` to `end` - 1 have been animated, or have had
 * a tile changed, since the background was last drawn. */
void view_visit_changed_cells(const View *view, Rect area, int first, int end, RectVisitor *visit,
                              void *context);

/* Sets every pixel: the background colour, and over it planes 0 to `end` - 1. */
void view_paint(const Surface *target, const View *view, Point corner, int end);

/* Paints planes `first` to `end` - 1 over what is there. The target must lie within the view. */
void view_paint_over(const Surface *target, const View *view, Point corner, int first, int end);

/* view_cache.c */

ViewCache view_cache_new(const World *world, Size size);

/* Follows the camera, the animations and changed tiles. Call it once before each drawing. */
void view_cache_update(View *view, Tier tier);

/* Draws the cached planes from the view's top left corner. It may skip what the rest of the
 * background is about to hide. */
void view_cache_show(const Surface *target, View *view);
