/* Straight shapes. A line takes one pixel for each step along its longer (major) axis, and after
 * `t` steps has moved (t * minor + major / 2) / major along the other. Clipping solves that for
 * the first and last steps on the surface, so the cost follows what shows. */
#include "engine/draw/blitter/words.h"
#include "engine/draw/clip.h"
#include "engine/draw/dirty.h"
#include <tileboot/shapes.h>

/* A line's course along one axis, as distances from its start in its own direction. */
typedef struct {
    uint32_t length;
    uint32_t enters, leaves; /* the first and last distances that are on the surface */
    int entry;               /* the coordinate at `enters` */
    int direction;
    ptrdiff_t stride; /* bytes for a step of 1 in the coordinate */
} Course;

static inline bool plot_course(Course *course, int from, int to, int size, ptrdiff_t stride)
{
    if (int_max(from, to) < 0 || int_min(from, to) >= size || size <= 0)
        return false;
    const int direction = to >= from ? 1 : -1;
    const int entry = int_clamp(from, 0, size - 1);
    const int exit = int_clamp(to, 0, size - 1);
    *course = (Course){
        .length = ((uint32_t)to - (uint32_t)from) * (uint32_t)direction,
        .enters = ((uint32_t)entry - (uint32_t)from) * (uint32_t)direction,
        .leaves = ((uint32_t)exit - (uint32_t)from) * (uint32_t)direction,
        .entry = entry,
        .direction = direction,
        .stride = stride,
    };
    return true;
}

static ptrdiff_t offset_at(const Course *course, uint32_t distance)
{
    return (course->entry + (int)(distance - course->enters) * course->direction) * course->stride;
}

/* The first step by which the line has moved `distance`, which is not 0, along its minor axis. */
static uint32_t step_reaching(uint32_t distance, uint32_t major, uint32_t minor)
{
    return (uint32_t)(((uint64_t)distance * major - major / 2 + minor - 1) / minor);
}

/* Bresenham's loop. moves[0] is what a diagonal step adds to the address, and moves[1] a straight
 * one. It is not inlined, since it needs every register. */
NEVER_INLINE void walk(uint8_t *pixel, uint32_t steps, const ptrdiff_t moves[2], uint32_t run,
                       uint32_t rise, uint32_t slack, uint8_t colour)
{
    const ptrdiff_t nearby[] = {moves[0], moves[1]};
    *pixel = colour;
    UNROLL(4)
    for (; steps > 0; steps--) {
        /* A mask, since a branch here would be mispredicted half the time. */
        int32_t turns;
        __asm__("sub %2, %0; sbb %1, %1" : "+r"(slack), "=r"(turns) : "g"(rise) : "cc");
        pixel += nearby[1 + turns];
        slack += run & (uint32_t)turns;
        *pixel = colour;
    }
}

static void draw_steps(uint8_t *pixels, const Course *major, const Course *minor, uint8_t colour)
{
    const uint32_t run = major->length > 0 ? major->length : 1;
    const uint32_t rise = minor->length;
    uint32_t first = major->enters;
    uint32_t last = major->leaves;
    if (rise > 0 && minor->enters > 0) {
        const uint32_t step = step_reaching(minor->enters, run, rise);
        first = step > first ? step : first;
    }
    if (minor->leaves < rise) {
        const uint32_t step = step_reaching(minor->leaves + 1, run, rise) - 1;
        last = step < last ? step : last;
    }
    if (first > last)
        return;

    const uint64_t progress = (uint64_t)first * rise + run / 2;
    const uint32_t risen = first > 0 ? (uint32_t)(progress / run) : 0;
    const ptrdiff_t along = major->direction * major->stride;
    const ptrdiff_t moves[] = {along + minor->direction * minor->stride, along};
    walk(pixels + (offset_at(major, first) + offset_at(minor, risen)), last - first, moves, run,
         rise, run - 1 - ((uint32_t)progress - risen * run), colour);
}

/* The rectangle that holds all of the line that is on the surface. */
static Rect box_of(const Course *across, const Course *down)
{
    const int reach = (int)(across->leaves - across->enters);
    return (Rect){across->direction > 0 ? across->entry : across->entry - reach, down->entry,
                  reach + 1, (int)(down->leaves - down->enters) + 1};
}

void shape_line(const Surface *target, Point from, Point to, uint8_t colour)
{
    /* Always downwards, so that halves round the same way from either end. */
    const Point top = from.y <= to.y ? from : to;
    const Point bottom = from.y <= to.y ? to : from;
    Course across;
    Course down;
    if (!plot_course(&across, top.x, bottom.x, target->width, 1) ||
        !plot_course(&down, top.y, bottom.y, target->height, target->pitch))
        return;
    uint8_t *pixels = target->pixels;
    if (dirty_tracks(target))
        pixels = origin_to_draw(target, box_of(&across, &down));
    if (across.length >= down.length)
        draw_steps(pixels, &across, &down, colour);
    else
        draw_steps(pixels, &down, &across, colour);
}

/* Two rows at once, from both ends inwards. The middle may be drawn twice. */
static inline void draw_rows(uint8_t *upper, uint8_t *lower, int width, uint8_t colour)
{
    const uint32_t pattern = word_of(colour);
    if (width < WORD_SIZE) {
        upper[0] = upper[width / 2] = upper[width - 1] = colour;
        lower[0] = lower[width / 2] = lower[width - 1] = colour;
        return;
    }
    for (int left = 0, right = width - WORD_SIZE; left < right + WORD_SIZE;
         left += WORD_SIZE, right -= WORD_SIZE) {
        word_write(upper + left, pattern);
        word_write(upper + right, pattern);
        word_write(lower + left, pattern);
        word_write(lower + right, pattern);
    }
}

/* Two columns at once, likewise. */
static inline void draw_columns(uint8_t *left, const uint8_t *right, int height, int pitch,
                                uint8_t colour)
{
    const ptrdiff_t gap = right - left;
    uint8_t *bottom = left + (ptrdiff_t)(height - 1) * pitch;
    for (uint8_t *top = left; top <= bottom; top += pitch, bottom -= pitch)
        top[0] = top[gap] = bottom[0] = bottom[gap] = colour;
}

void shape_rectangle(const Surface *target, Rect area, uint8_t colour)
{
    const Rect shown = rect_intersect(area, surface_bounds(target));
    if (rect_is_empty(shown))
        return;
    const Rect top = {shown.x, shown.y, shown.width, 1};
    const Rect bottom = {shown.x, shown.y + shown.height - 1, shown.width, 1};
    const Rect left = {shown.x, shown.y, 1, shown.height};
    const Rect right = {shown.x + shown.width - 1, shown.y, 1, shown.height};

    /* Where one side of a pair is off the surface, the other is drawn twice. */
    uint8_t *first = area.y >= 0 ? pixels_to_draw(target, top) : NULL;
    uint8_t *last = area.y <= target->height - area.height ? pixels_to_draw(target, bottom) : first;
    if (last)
        draw_rows(first ? first : last, last, shown.width, colour);
    first = area.x >= 0 ? pixels_to_draw(target, left) : NULL;
    last = area.x <= target->width - area.width ? pixels_to_draw(target, right) : first;
    if (last)
        draw_columns(first ? first : last, last, shown.height, target->pitch, colour);
}
