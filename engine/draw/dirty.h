/* Dirty rectangles: a list of where the back buffer has been drawn on. A display reads it to send
 * only what changed, and a view reads it to repaint only what was drawn over.
 *
 * The back buffer is mapped at two addresses, so that no write can be missed. A write through
 * screen()->pixels makes the CPU mark its 4 KB page of memory, and the kernel then lists that
 * page's whole rows. Drawing calls use a second address, which is not watched, so only their own
 * rectangle is listed.
 *
 * So a drawing call clips, asks pixels_to_draw() where to write, and writes only within the
 * rectangle that it named: see "Adding a drawing call" in docs/architecture.md. Other surfaces have
 * one address and no list, and the same call serves for them. */
#pragma once

#include "engine/base/compiler.h"
#include "engine/draw/draw.h"

typedef void RectVisitor(Rect area, void *context);

/* A moment in the list's history: how many rectangles had been added by then. */
typedef uint32_t DirtyMark;

/* The list is circular, and forgets all but this many. A power of two. */
enum { DIRTY_RECTS_KEPT = 512 };

/* The latest rectangle that holds its own earlier picture, scrolled. */
typedef struct {
    DirtyMark index;       /* of the rectangle in the list */
    DirtyMark drawn_since; /* when the earlier picture was complete */
    Point step;            /* how far the camera has moved since */
} ScrolledRect;

typedef struct {
    Size size;              /* of the back buffer, which has no gaps between its rows */
    size_t bytes;           /* 0 until dirty_track() */
    uintptr_t game_address; /* screen()->pixels */
    uint8_t *pixels;        /* the second address */
    void (*add_direct_writes)(void);

    DirtyMark count;
    Rect rects[DIRTY_RECTS_KEPT];

    bool wants_scrolls; /* set by a display that scrolls in hardware: no other reads `scrolled` */
    ScrolledRect scrolled;
} DirtyList;

extern DirtyList dirty;

/* Starts the list. `add_direct_writes` must call dirty_add() for all that was written through
 * `back_buffer->pixels` since its last call. */
void dirty_track(const Surface *back_buffer, uint8_t *second_address,
                 void (*add_direct_writes)(void));

/* Drawing */

/* `area` is on the back buffer, and not empty. */
static inline void dirty_add(Rect area)
{
    dirty.rects[dirty.count++ % DIRTY_RECTS_KEPT] = area;
}

/* Whether the surface's pixels are the back buffer's, at the game's address. */
static inline bool dirty_tracks(const Surface *surface)
{
    return RARELY((uintptr_t)surface->pixels - dirty.game_address < dirty.bytes);
}

/* The back buffer's half of pixels_to_draw(). Plain ints are quicker to pass than a Rect. */
FAST_CALL uint8_t *dirty_add_part(const Surface *target, int x, int y, int width, int height);

/* Lists `area` as dirty, and returns the address at which to draw its top left pixel. The area must
 * lie on `target`. An empty one lists nothing. */
static inline uint8_t *pixels_to_draw(const Surface *target, Rect area)
{
    if (dirty_tracks(target))
        return dirty_add_part(target, area.x, area.y, area.width, area.height);
    return pixel_address(target, area.x, area.y);
}

/* As pixels_to_draw(), but returns the address of the target's own pixel (0, 0). */
static inline uint8_t *origin_to_draw(const Surface *target, Rect area)
{
    return pixels_to_draw(target, area) - ((ptrdiff_t)area.y * target->pitch + area.x);
}

/* As pixels_to_draw(), but returns the area as a surface. Drawing on that lists nothing more. */
static inline Surface surface_to_draw(const Surface *target, Rect area)
{
    return (Surface){.pixels = pixels_to_draw(target, area),
                     .width = area.width,
                     .height = area.height,
                     .pitch = target->pitch,
                     .tier = target->tier};
}

/* Declares that the rectangle just listed shows what it showed at `drawn_since`, from a camera
 * that has moved by `step`. List any part for which that is untrue straight afterwards. */
void dirty_declare_scrolled(DirtyMark drawn_since, Point step);

/* Reading */

/* Adds the game's direct writes to the list, and returns the present moment. */
DirtyMark dirty_mark(void);

/* Where `surface` lies on the back buffer; empty if it is not a window into it. */
Rect dirty_locate(const Surface *surface);

/* Visits the rectangles that have changed since the mark `since`. They may overlap. Returns false
 * if the list no longer goes back that far: then any pixel may have changed. */
bool dirty_visit(DirtyMark since, RectVisitor *visit, void *context);

/* The same for a reader that has the picture as it was at `since`, and has scrolled all of it to
 * follow a camera's `step`. Visits the rectangles in which that copy may be wrong. Also returns
 * false if no view has declared such a step. */
bool dirty_visit_scrolled(DirtyMark since, Point step, RectVisitor *visit, void *context);
