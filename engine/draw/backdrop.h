/* A backdrop is a picture that covers its whole target, and is drawn there frame after frame: a
 * view or a grid of characters. On the back buffer it need repaint only what was drawn over it. */
#pragma once

#include "engine/draw/journal.h"

enum { AREA_LIST_MAX = 96 };

/* Areas to repaint, until repainting everything would be as quick. */
typedef struct {
    int budget;   /* in pixels; negative once it is spent */
    int overhead; /* what an area costs besides its pixels */
    int count;
    Rect areas[AREA_LIST_MAX];
} AreaList;

static inline bool rect_equals(Rect a, Rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline void area_list_start(AreaList *list, int budget, int overhead)
{
    list->budget = budget;
    list->overhead = overhead;
    list->count = 0;
}

/* An AreaVisitor. */
void area_list_add(Rect area, void *list);

/* Whether `backdrop` was last drawn at `place`, from journal_locate(). Call it before drawing there
 * again. */
static inline bool backdrop_is_at(const Backdrop *backdrop, Rect place)
{
    if (rect_is_empty(place))
        return false;
    journal_catch_up();
    return rect_equals(place, backdrop->area);
}

/* Starts `list` with the parts of the backdrop that were drawn over since, from its own corner.
 * Single pixels, such as stars and sparks, are put right at once instead. */
void backdrop_uncover(const Backdrop *backdrop, int overhead, AreaList *list);

/* Call after drawing. */
static inline Backdrop backdrop_at(Rect place)
{
    return (Backdrop){place, journal_mark()};
}
