#include "engine/world/ring.h"
#include "engine/base/platform.h"
#include "engine/draw/blitter/blitter.h"
#include "engine/draw/clip.h"
#include <string.h>

/* An area as it lies in the buffer: its upper rows run up to the buffer's end, and its lower rows
 * go on from the beginning. The one row that straddles the end is not cut in two. It overhangs into
 * the spare row, and those bytes are copied to or from the beginning. */
typedef struct {
    Surface upper, lower;
    size_t overhang; /* bytes of the upper part's last row that are in the spare row */
} Halves;

static int ring_length(const Ring *ring)
{
    return ring->size.width * ring->size.height;
}

static inline Halves halves_of(const Ring *ring, Rect area, Tier tier)
{
    const int pitch = ring->size.width;
    const int length = ring_length(ring);
    int first = ring->start + area.y * pitch + area.x;
    if (first >= length)
        first -= length;
    const int rows = int_min(area.height, (length - first + pitch - 1) / pitch);
    const int next = first + rows * pitch - length;
    return (Halves){
        .upper = {ring->bytes + first, area.width, rows, pitch, tier, NULL},
        .lower = {ring->bytes + int_max(next, 0), area.width, area.height - rows, pitch, tier,
                  NULL},
        .overhang = (size_t)int_max(next - pitch + area.width, 0),
    };
}

Ring ring_new(Size size)
{
    return (Ring){.bytes = memory_alloc(ring_bytes(size)), .size = size};
}

void ring_paint(Ring *ring, Rect area, Tier tier, RingPainter *paint, const void *context)
{
    if (rect_is_empty(area))
        return;
    const Halves halves = halves_of(ring, area, tier);
    paint(&halves.upper, rect_corner(area), context);
    if (halves.overhang > 0)
        memcpy(ring->bytes, ring->bytes + ring_length(ring), halves.overhang);
    if (halves.lower.height > 0)
        paint(&halves.lower, (Point){area.x, area.y + halves.upper.height}, context);
}

void ring_scroll(Ring *ring, Point step, Tier tier, RingPainter *paint, const void *context)
{
    const Size size = ring->size;
    ring->start = floor_modulo(ring->start + step.y * size.width + step.x, ring_length(ring));
    const Rect rows = {0, step.y > 0 ? size.height - step.y : 0, size.width, int_abs(step.y)};
    const Rect columns = {step.x > 0 ? size.width - step.x : 0, int_max(-step.y, 0),
                          int_abs(step.x), size.height - rows.height};
    ring_paint(ring, rows, tier, paint, context);
    ring_paint(ring, columns, tier, paint, context);
}

static void show_half(const Surface *target, int y, const Surface *half)
{
    Surface rows = *target;
    rows.pixels = pixel_address(target, 0, y);
    rows.height = half->height;
    if (rows.height > 0)
        blitter_copy(&rows, half->pixels, half->pitch);
}

void ring_show(const Surface *target, Ring *ring, Point corner)
{
    const Halves halves = halves_of(ring, rect_at(corner, surface_size(target)), target->tier);
    if (halves.overhang > 0)
        memcpy(ring->bytes + ring_length(ring), ring->bytes, halves.overhang);
    show_half(target, 0, &halves.upper);
    show_half(target, halves.upper.height, &halves.lower);
}
