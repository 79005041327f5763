#include "kernel/video/scroll.h"

#include "engine/draw/clip.h"

#include <string.h>

enum {
    PAGES = SCROLL_PAGES,

    /* Whole rows apart, so that the pages have the same panning and the same segments. */
    PAGE_SPACING = SCROLL_MEMORY / PAGES / VGA_WIDTH * VGA_WIDTH,
    RING = PAGES * PAGE_SPACING,
    FETCH_AHEAD = 8, /* the CRTC reads a little past a panned page */
    ORIGIN_MAX = RING - VGA_PIXELS - FETCH_AHEAD,
    FIRST_ORIGIN = (ORIGIN_MAX - PAGE_SPACING) / 2 / VGA_BITPLANES * VGA_BITPLANES,

    /* After a longer step the back page would overlap the one on the screen. */
    STEP_MAX = PAGE_SPACING - VGA_PIXELS - FETCH_AHEAD,

    SPARE_PARTS = VGA_PIXELS / SPARE_PART_PIXELS,
    FRAMES_TO_PREPARE = SPARE_PARTS + 1,

    /* In groups of four pixels. With so many changes, the CPU is as short of time as the bus. */
    BUSY_GROUPS = 3000,
    MOST_GROUPS = VGA_PIXELS / VGA_BITPLANES * 3 / 4,
};

static int origin_of(const Scroll *scroll, int page)
{
    return (FIRST_ORIGIN + scroll->travel + page * PAGE_SPACING) % RING;
}

static const uint8_t *compose(Scroll *scroll, const uint8_t *pixels, Rect area)
{
    const bool was_composed = scroll->composed_is_on_show;
    scroll->composed_is_on_show = area.width < VGA_WIDTH || area.height < VGA_HEIGHT;
    if (!scroll->composed_is_on_show)
        return pixels;
    if (!was_composed)
        memcpy(scroll->composed, scroll->shadow + origin_of(scroll, scroll->front), VGA_PIXELS);
    for (int y = area.y; y < area.y + area.height; y++) {
        const int at = y * VGA_WIDTH + area.x;
        memcpy(scroll->composed + at, pixels + at, (size_t)area.width);
    }
    return scroll->composed;
}

/* How far the pages move to follow the camera. They stay put when it jumps. */
static int step_between(Point from, Point to)
{
    const int64_t step = ((int64_t)to.y - from.y) * VGA_WIDTH + to.x - from.x;
    return step >= -STEP_MAX && step <= STEP_MAX ? (int)step : 0;
}

/* Whether the page is about to drop out. A camera that is going sideways may turn at any time. */
static bool nears_end(int origin, int step)
{
    const int room = step > 0 ? ORIGIN_MAX - origin : origin;
    return step != 0 && room < FRAMES_TO_PREPARE * int_max(int_abs(step), VGA_WIDTH);
}

static void fill(Segments *segments)
{
    memset(segments->shelves, UINT8_MAX, sizeof segments->shelves);
}

static PageWrite page_at(Scroll *scroll, const uint8_t *picture, int origin)
{
    return (PageWrite){scroll->shadow, picture, origin, .await_beam = scroll->await_beam,
                       .shown_origin = scroll->former_origin};
}

/* The parts are taken in the direction that the picture moves, so that they leave no gaps. */
static void prepare_spare(Scroll *scroll, const uint8_t *picture, int origin, int step)
{
    Segments stale = {0};
    fill(&stale);
    scroll->spare_part = (scroll->spare_part + (step > 0 ? SPARE_PARTS - 1 : 1)) % SPARE_PARTS;
    PageWrite page = page_at(scroll, picture, origin);
    scroll_page_write(&page, &stale, scroll->spare_part * SPARE_PART_ROWS, SPARE_PART_ROWS);
}

/* The first two frames fill their pages, which says nothing of the third. */
static bool was_busy(const Scroll *scroll)
{
    return scroll->groups_changed >= BUSY_GROUPS && scroll->frames != 2;
}

static void add_change(const Rect *area, void *context)
{
    Changes *changes = context;
    if (scroll_edge_suits(*area) && changes->edge.size.width == 0)
        changes->edge = (SideEdge){area->y * VGA_WIDTH + area->x, {area->width, area->height}};
    else
        segments_add(area, &changes->segments);
}

/* Finds where this frame differs from the last, and moves the last frame's changes along. */
static void find_changes(Scroll *scroll, const Frame *frame, int step)
{
    Changes *older = &scroll->changes[scroll->newer];
    Changes *newer = &scroll->changes[scroll->newer ^= 1];
    const int front_origin = origin_of(scroll, scroll->front), indent = front_origin % VGA_WIDTH;
    older->segments.top -= (unsigned)floor_divide(indent - step, VGA_WIDTH);
    older->edge.first -= step;
    *newer = (Changes){.segments = {.top = older->segments.top, .indent = (unsigned)indent}};

    /* In a busy frame, most of the edge lies in segments that have changed anyway. */
    ChangeReader reader = {segments_add, &newer->segments, NULL};
    if (step == 0)
        reader.before = scroll->shadow + front_origin;
    else if (!was_busy(scroll))
        reader = (ChangeReader){add_change, newer, NULL};
    const Point moved = step != 0 ? point_subtract(frame->camera, scroll->camera) : (Point){0, 0};
    if (!frame_visit_changes(frame, moved, reader))
        fill(&newer->segments);
}

/* The back page was on the screen two frames ago, so it lacks the changes of both, unless it has
 * only just come into use. */
static void write_page(Scroll *scroll, const uint8_t *picture, int back)
{
    const Changes *newer = &scroll->changes[scroll->newer];
    Changes *older = &scroll->changes[!scroll->newer];
    if (back != scroll->former_front)
        fill(&older->segments);
    for (int shelf = 0; shelf < SHELVES; shelf++) {
        UNROLL(SEGMENT_COLUMNS)
        for (int column = 0; column < SEGMENT_COLUMNS; column++)
            older->segments.shelves[shelf][column] |= newer->segments.shelves[shelf][column];
    }

    PageWrite page = page_at(scroll, picture, origin_of(scroll, back));
    page.wholesale_from = was_busy(scroll) ? 0 : BUSY_GROUPS;
    scroll_page_write(&page, &older->segments, 0, VGA_HEIGHT + 1);
    scroll_edge_write(&page, older->edge);
    scroll_edge_write(&page, newer->edge);
    scroll->groups_changed = page.groups_changed;
    scroll->frames++;
}

uint32_t scroll_write(Scroll *scroll, const Frame *frame)
{
    const uint8_t *picture = compose(scroll, frame->pixels, frame->area);
    const int step = step_between(scroll->camera, frame->camera);
    const int front_origin = origin_of(scroll, scroll->front);
    scroll->travel = (scroll->travel + step + RING) % RING;

    const int front = scroll->front;
    if (origin_of(scroll, (front + 1 + scroll->back_ahead) % PAGES) > ORIGIN_MAX)
        scroll->back_ahead = !scroll->back_ahead;
    const int back = (front + 1 + scroll->back_ahead) % PAGES;
    const int spare = (front + 2 - scroll->back_ahead) % PAGES;
    const int origin = origin_of(scroll, back);
    find_changes(scroll, frame, step);
    write_page(scroll, picture, back);

    /* A picture that changes all over would be out of date before it was shown. */
    if (scroll->groups_changed < MOST_GROUPS && origin_of(scroll, spare) <= ORIGIN_MAX &&
        (nears_end(origin, step) || nears_end(origin_of(scroll, front), step)))
        prepare_spare(scroll, picture, origin_of(scroll, spare), step);

    scroll->camera = frame->camera;
    scroll->former_front = front;
    scroll->former_origin = front_origin;
    scroll->front = back;
    scroll->back_ahead = !scroll->back_ahead;
    return (uint32_t)origin;
}
