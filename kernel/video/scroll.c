#include "kernel/video/scroll.h"

#include "engine/draw/clip.h"

#include <string.h>

enum {
    PAGES = SCROLL_PAGES,

    /* Pages are whole rows apart, so that they share their panning and their grid of segments. */
    PAGE_SPACING = SCROLL_MEMORY / PAGES / VGA_WIDTH * VGA_WIDTH,
    CIRCUIT = PAGES * PAGE_SPACING,
    FETCH_AHEAD = 8, /* the CRTC reads a little past a panned page */
    ORIGIN_MAX = CIRCUIT - VGA_PIXELS_MAX - FETCH_AHEAD,
    FIRST_ORIGIN = (ORIGIN_MAX - PAGE_SPACING) / 2 / SEGMENT_PIXELS * SEGMENT_PIXELS,

    /* After a longer step the back page would overlap the one on the screen. */
    STEP_MAX = PAGE_SPACING - VGA_PIXELS_MAX - FETCH_AHEAD,

    /* When so many groups of four pixels change in a frame, the CPU is as short of time as the bus,
     * and segments are written whole: see PageWrite. */
    BUSY_GROUPS = 4500,
    MOST_GROUPS_A_ROW = VGA_WIDTH / VGA_BITPLANES * 3 / 4,
};

static int origin_of(const Scroll *scroll, int page)
{
    return (FIRST_ORIGIN + scroll->travel + page * PAGE_SPACING) % CIRCUIT;
}

static int spare_parts(const Scroll *scroll)
{
    return (scroll->rows + SPARE_PART_ROWS - 1) / SPARE_PART_ROWS;
}

/* Returns a page's whole picture: the frame within its area, and elsewhere what is on show now. */
static const uint8_t *compose(Scroll *scroll, const Frame *frame)
{
    const Rect area = frame->area;
    const bool was_composed = scroll->composed_is_on_show;
    scroll->composed_is_on_show = area.width < VGA_WIDTH || area.height < scroll->rows;
    if (!scroll->composed_is_on_show)
        return frame->pixels;
    if (!was_composed)
        memcpy(scroll->composed, scroll->shadow + origin_of(scroll, scroll->front),
               (size_t)scroll->rows * VGA_WIDTH);
    for (int y = area.y; y < area.y + area.height; y++)
        memcpy(&scroll->composed[y * VGA_WIDTH + vga_margin(frame->size.width) + area.x],
               &frame->pixels[y * frame->size.width + area.x], (size_t)area.width);
    return scroll->composed;
}

/* Whether a page may reach the end of memory before the spare could be made ready. A camera that is
 * going sideways may turn at any time, so it counts as moving at least a row a frame. */
static bool nears_end(const Scroll *scroll, int origin, int step)
{
    const int room = step > 0 ? ORIGIN_MAX - origin : origin;
    return step != 0 && room < (spare_parts(scroll) + 1) * int_max(int_abs(step), VGA_WIDTH);
}

static void fill(Segments *segments)
{
    memset(segments->shelves, UINT8_MAX, sizeof segments->shelves);
}

static PageWrite page_at(Scroll *scroll, const uint8_t *picture, int origin)
{
    return (PageWrite){scroll->shadow,
                       picture,
                       origin,
                       scroll->rows,
                       .await_beam = scroll->await_beam,
                       .shown_origin = scroll->former_origin};
}

/* Brings one more part of the spare page up to date. Each part lies next to the last, on the side
 * to which the picture is moving. The two then overlap a little, with no stale rows between. */
static void prepare_spare(Scroll *scroll, const uint8_t *picture, int origin, int step)
{
    Segments stale = {0};
    fill(&stale);
    const int parts = spare_parts(scroll);
    scroll->spare_part = (scroll->spare_part + (step > 0 ? parts - 1 : 1)) % parts;
    const int first = scroll->spare_part * SPARE_PART_ROWS;
    PageWrite page = page_at(scroll, picture, origin);
    scroll_page_write(&page, &stale, first, int_min(SPARE_PART_ROWS, scroll->rows - first));
}

/* The first two frames each fill an empty page, so the second says nothing about the third. */
static bool was_busy(const Scroll *scroll)
{
    return scroll->groups_changed >= BUSY_GROUPS && scroll->frames != 2;
}

/* A narrow screen's margins stay where they are when its picture scrolls. */
static void add_margins(Segments *stale, Size screen)
{
    const int left = vga_margin(screen.width), right = VGA_WIDTH - screen.width - left;
    if (left > 0)
        segments_add((Rect){-left, 0, left, screen.height}, stale);
    if (right > 0)
        segments_add((Rect){screen.width, 0, right, screen.height}, stale);
}

/* Finds where this frame may differ from the last. The pages have just moved by `step`. */
static void find_changes(Scroll *scroll, const Frame *frame, int step, bool has_jumped)
{
    Segments *older = &scroll->changes[scroll->newer];
    Segments *newer = &scroll->changes[scroll->newer ^= 1];

    /* Segments stay where they are in video memory, so the picture now starts in another row. */
    const int indent = origin_of(scroll, scroll->front) % VGA_WIDTH;
    older->top -= (unsigned)floor_divide(indent - step, VGA_WIDTH);
    *newer =
        (Segments){.top = older->top, .indent = (unsigned)(indent + vga_margin(frame->size.width))};

    const Point moved =
        step != 0 && !has_jumped ? point_subtract(frame->camera, scroll->camera) : (Point){0, 0};
    if (has_jumped || !frame_visit_changes(frame, moved, segments_add, newer))
        fill(newer);
    else if (step != 0)
        add_margins(newer, frame->size);
}

/* The back page holds the frame before last, so it lacks two frames' changes. If it has been the
 * spare until now, any of it may be stale. */
static void write_page(Scroll *scroll, const uint8_t *picture, int back)
{
    const Segments *newer = &scroll->changes[scroll->newer];
    Segments *stale = &scroll->changes[!scroll->newer];
    if (back != scroll->former_front)
        fill(stale);
    for (int shelf = 0; shelf < SHELVES; shelf++) {
        UNROLL(SEGMENT_COLUMNS)
        for (int column = 0; column < SEGMENT_COLUMNS; column++)
            stale->shelves[shelf][column] |= newer->shelves[shelf][column];
    }

    PageWrite page = page_at(scroll, picture, origin_of(scroll, back));
    page.wholesale_from = was_busy(scroll) ? 0 : BUSY_GROUPS;
    scroll_page_write(&page, stale, 0, scroll->rows + 1);
    scroll->groups_changed = page.groups_changed;
    scroll->frames++;
}

uint32_t scroll_write(Scroll *scroll, const Frame *frame)
{
    scroll->rows = frame->size.height;
    const uint8_t *picture = compose(scroll, frame);

    /* The pages follow the camera, unless it jumps. Then they move only enough to keep a camera at
     * x = 0 lined up with the segments, since a 486 compares aligned pixels much faster. */
    const Point from = scroll->camera, to = frame->camera;
    const int64_t distance = ((int64_t)to.y - from.y) * VGA_WIDTH + to.x - from.x;
    const bool has_jumped = distance < -STEP_MAX || distance > STEP_MAX;
    const int step = has_jumped ? (int)((uint64_t)distance % SEGMENT_PIXELS) : (int)distance;
    const int front_origin = origin_of(scroll, scroll->front);
    scroll->travel = (scroll->travel + step + CIRCUIT) % CIRCUIT;

    const int front = scroll->front;
    if (origin_of(scroll, (front + 1 + scroll->back_ahead) % PAGES) > ORIGIN_MAX)
        scroll->back_ahead = !scroll->back_ahead; /* it drops out, and the spare takes over */
    const int back = (front + 1 + scroll->back_ahead) % PAGES;
    const int spare = (front + 2 - scroll->back_ahead) % PAGES;
    const int origin = origin_of(scroll, back);
    find_changes(scroll, frame, step, has_jumped);
    write_page(scroll, picture, back);

    /* If most of the picture changes in each frame, preparing the spare would be wasted work. */
    if (scroll->groups_changed < MOST_GROUPS_A_ROW * scroll->rows &&
        origin_of(scroll, spare) <= ORIGIN_MAX &&
        (nears_end(scroll, origin, step) || nears_end(scroll, origin_of(scroll, front), step)))
        prepare_spare(scroll, picture, origin_of(scroll, spare), step);

    scroll->camera = frame->camera;
    scroll->former_front = front;
    scroll->former_origin = front_origin;
    scroll->front = back;
    scroll->back_ahead = !scroll->back_ahead;
    return (uint32_t)origin;
}

void scroll_restart(Scroll *scroll, const Frame *frame)
{
    scroll->rows = frame->size.height;
    memcpy(scroll->shadow, compose(scroll, frame), (size_t)scroll->rows * VGA_WIDTH);
    scroll->travel = CIRCUIT - FIRST_ORIGIN;
    scroll->front = scroll->former_front = 0;
    scroll->camera = (Point){0, 0};
}
