/* A view is a camera on a world. view.c moves it, view_shake.c shakes it, view_paint.c paints its
 * planes, view_cache.c keeps the back planes that scroll together in a ring, view_compose.c puts
 * the others over those, and view_draw.c and view_motion.c draw no more than has changed. */
#pragma once

#include "engine/draw/backdrop.h"
#include "engine/draw/survey.h"
#include "engine/world/ring.h"
#include "engine/world/world.h"
#include <tileboot/view.h>

typedef struct {
    Ring ring;
    int plane_count;
    bool filled;
    bool jumping; /* the last move was too long for scrolling to pay */
    Point scroll; /* the first plane's, at the last draw */
    Rect covered; /* view_covered_area(), at the last draw */
} ViewCache;

/* How the background moves when the camera does. */
typedef struct {
    int first;           /* from this plane on, all move as the camera does */
    int most_solid;      /* of those: it hides the planes that have parallax */
    bool can_keep_cells; /* of that plane, from one frame to the next */
} ViewMotion;

typedef struct {
    int pixels, ticks, ticks_left;
    Point (*camera_of)(const View *view); /* a pointer, so that only a game that shakes links it */
} Shake;

struct View {
    World *world;
    Size size;
    Point steady; /* the camera that the game knows */
    Shake shake;
    Point camera;   /* that is drawn */
    Point *scrolls; /* each plane's pixel at the view's top left corner */
    uint32_t ticks;
    Playhead *playheads;
    uint32_t steps;  /* that the playheads have taken */
    Survey *surveys; /* of each plane: see view_survey() */
    ViewCache cache;
    ViewMotion motion;

    /* Since the background was last drawn. */
    Backdrop backdrop;
    Point camera_then;
    uint32_t change_count_then; /* the world's */
    bool has_stepped;           /* any playhead */
};

static inline Rect view_bounds(const View *view)
{
    return rect_at((Point){0, 0}, view->size);
}

/* Whether more tiles have changed than the world remembers. */
static inline bool view_has_lost_changes(const View *view)
{
    return view->world->change_count - view->change_count_then > WORLD_CHANGES_KEPT;
}

/* Where the world is, from the view's top left corner. */
static inline Rect view_world_area(const View *view)
{
    return rect_at(point_scale(view->camera, -1), world_size(view->world));
}

/* The part of the view that the world covers. */
static inline Rect view_covered_area(const View *view)
{
    return rect_intersect(view_world_area(view), view_bounds(view));
}

/* Brings the plane's survey up to date. */
Survey *view_survey(const View *view, int plane);

static inline void view_visit_runs(const View *view, int plane, Rect area, RunSearch search)
{
    survey_visit_runs(view_survey(view, plane), area, &search);
}

/* In these two, the top left corner of `target` is at `corner` in the view, and nothing is noted in
 * the journal. The first sets every pixel: the background colour, and over it the planes before
 * `end`. The second paints planes `first` to `end` - 1 over what is there, within the world,
 * on a target that lies within the view. */
void view_paint(const Surface *target, const View *view, Point corner, int end);
void view_paint_over(const Surface *target, const View *view, Point corner, int first, int end);

/* Visits the parts of `area`, in the view, where planes `first` to `end` - 1 have been animated or
 * changed since the background was last drawn. */
void view_visit_changed_cells(const View *view, Rect area, int first, int end, AreaVisitor *visit,
                              void *context);

ViewCache view_cache_new(const World *world, Size size);

/* Brings the ring up to date. False if that is not worth it: then paint without the ring. */
bool view_cache_update(View *view, Tier tier);

enum { VIEW_PLANE_OVERHEAD = 1000 }; /* of painting one more area of a plane, as so many pixels */

/* Whether to leave out what lies behind solid cells. With SSE2, copying pixels is about as quick as
 * finding out that they are hidden. */
static inline bool view_may_hide(const View *view, Tier tier)
{
    return tier == TIER_BASE && view->cache.covered.width == view->size.width &&
           view->cache.covered.height == view->size.height;
}

/* Whether the plane hides enough of the ring to pay for finding its gaps. */
static inline bool view_is_worth_searching(const Plane *plane)
{
    enum { HIDING_SHARE_MIN = 3 };
    return plane->solid_count > plane->record->grid.count / HIDING_SHARE_MIN;
}

ViewMotion view_motion_new(const World *world, int ring_planes);

/* Draws some areas of the background on the view's window. The ring must be up to date. */
void view_repaint(const Surface *window, View *view, const AreaList *list);

/* Draws all of the background. */
void view_draw_all(const Surface *window, View *view, bool has_ring);

/* The same, where it was last drawn on the back buffer, when the camera has moved since. */
void view_draw_moved(const Surface *window, View *view, bool has_ring);
