#include "engine/draw/dirty.h"
#include "engine/draw/clip.h"

DirtyList dirty;

void dirty_track(const Surface *back_buffer, uint8_t *second_address,
                 void (*add_direct_writes)(void))
{
    dirty.size = surface_size(back_buffer);
    dirty.bytes = (size_t)back_buffer->width * (size_t)back_buffer->height;
    dirty.game_address = (uintptr_t)back_buffer->pixels;
    dirty.pixels = second_address;
    dirty.add_direct_writes = add_direct_writes;
}

/* Finds a tracked surface's top left corner on the back buffer. Returns false if the surface is not
 * a plain window: a game may lay one with any pitch over those pixels, such as every other row. */
ALWAYS_INLINE bool find_corner(const Surface *surface, Point *corner)
{
    const uintptr_t offset = (uintptr_t)surface->pixels - dirty.game_address;
    const uintptr_t pitch = (uintptr_t)dirty.size.width;
    *corner = (Point){0, 0};
    if (RARELY(offset != 0)) /* dividing takes a 486 forty clocks */
        *corner = (Point){(int)(offset % pitch), (int)(offset / pitch)};
    return USUALLY(surface->pitch == dirty.size.width &&
                   surface->width <= dirty.size.width - corner->x &&
                   surface->height <= dirty.size.height - corner->y);
}

FAST_CALL uint8_t *dirty_add_part(const Surface *target, int x, int y, int width, int height)
{
    Point corner;
    if (!find_corner(target, &corner))
        return pixel_address(target, x, y); /* the game's address, so the dirty bits will tell */
    const Rect area = {corner.x + x, corner.y + y, width, height};
    if (!rect_is_empty(area))
        dirty_add(area);
    return dirty.pixels + (ptrdiff_t)area.y * dirty.size.width + area.x;
}

void dirty_declare_scrolled(DirtyMark drawn_since, Point step)
{
    dirty.scrolled = (ScrolledRect){dirty.count - 1, drawn_since, step};
}

DirtyMark dirty_mark(void)
{
    dirty.add_direct_writes();
    return dirty.count;
}

Rect dirty_locate(const Surface *surface)
{
    Point corner;
    if (!dirty_tracks(surface) || !find_corner(surface, &corner))
        return (Rect){0};
    return rect_at(corner, surface_size(surface));
}

/* How many rectangles have been added since. Unlike the marks themselves, ages never wrap round. */
static uint32_t age_of(DirtyMark mark)
{
    return dirty.count - mark;
}

static const Rect *rect_number(DirtyMark index)
{
    return &dirty.rects[index % DIRTY_RECTS_KEPT];
}

static bool is_within(const Rect *area, const Rect *outer)
{
    return area->y >= outer->y && area->x >= outer->x &&
           area->x + area->width <= outer->x + outer->width &&
           area->y + area->height <= outer->y + outer->height;
}

bool dirty_visit(DirtyMark since, RectVisitor *visit, void *context)
{
    if (age_of(since) > DIRTY_RECTS_KEPT)
        return false;
    /* A game often covers a window and then draws within it, which needs no second visit. */
    const Rect *visited = NULL;
    for (DirtyMark i = since; i != dirty.count; i++) {
        if (!visited || !is_within(rect_number(i), visited)) {
            visited = rect_number(i);
            visit(*visited, context);
        }
    }
    return true;
}

/* Where a rectangle's pixels end up when the camera moves by `step`. */
static Rect scrolled_by(Rect area, Point step)
{
    return (Rect){area.x - step.x, area.y - step.y, area.width, area.height};
}

/* After a step to the right and down, the reader's copy may be wrong in three ways:
 *
 *     +------------------------+
 *     | 1  a score line        |    1  Outside `kept`: whatever is not the view has been moved
 *     +---------------------+  |       along with it, and the view's new edges are missing.
 *     | kept                |  |    2  Where something lay over the view's earlier picture, such
 *     |   [2]   [3]         | 1|       as a sprite. It has been moved along too.
 *     +---------------------+  |    3  Where something has been listed since the view was drawn.
 *     +------------------------+ */
bool dirty_visit_scrolled(DirtyMark since, Point step, RectVisitor *visit, void *context)
{
    const ScrolledRect *scrolled = &dirty.scrolled;
    const bool reader_has_earlier_picture =
        age_of(scrolled->index) <= age_of(since) && age_of(since) <= age_of(scrolled->drawn_since);
    if (!reader_has_earlier_picture || age_of(scrolled->drawn_since) > DIRTY_RECTS_KEPT ||
        scrolled->step.x != step.x || scrolled->step.y != step.y)
        return false;

    const Rect view = *rect_number(scrolled->index);
    const Rect kept = rect_intersect(view, scrolled_by(view, step));
    Rect outside[RECT_SIDES];
    for (int i = rects_around(kept, dirty.size, outside); i-- > 0;)
        visit(outside[i], context);

    for (DirtyMark i = scrolled->drawn_since; i != scrolled->index; i++) {
        const Rect leftover = rect_clip(scrolled_by(*rect_number(i), step), kept);
        if (!rect_is_empty(leftover))
            visit(leftover, context);
    }
    return dirty_visit(scrolled->index + 1, visit, context);
}
