#include <stdint.h>
#include <tileboot/geometry.h>

/* The length of the overlap of two intervals, or 0. It uses unsigned numbers, because the distance
 * between the starts may overflow an int. */
static inline int shared_length(int a_start, int a_length, int b_start, int b_length)
{
    const bool a_is_first = a_start <= b_start;
    const unsigned lead =
        a_is_first ? (unsigned)b_start - (unsigned)a_start : (unsigned)a_start - (unsigned)b_start;
    const int first = a_is_first ? a_length : b_length;
    const int second = a_is_first ? b_length : a_length;
    if (first <= 0 || second <= 0 || lead >= (unsigned)first)
        return 0;
    return int_min(first - (int)lead, second);
}

Rect rect_intersect(Rect a, Rect b)
{
    const int width = shared_length(a.x, a.width, b.x, b.width);
    const int height = shared_length(a.y, a.height, b.y, b.height);
    if (width == 0 || height == 0)
        return (Rect){0};
    return (Rect){int_max(a.x, b.x), int_max(a.y, b.y), width, height};
}

bool rect_overlaps(Rect a, Rect b)
{
    return !rect_is_empty(rect_intersect(a, b));
}
