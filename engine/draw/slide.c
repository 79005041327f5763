#include "engine/draw/slide.h"

#include <string.h>

static int distance_of(Point step)
{
    return step.y * journal.size.width + step.x;
}

/* The rows above the area are copied to their new place first, and must not land on those below. */
bool slide_is_possible(Rect area, Point step)
{
    return !journal.is_open && area.width == journal.size.width && int_abs(step.x) < area.width &&
           int_abs(step.y) < area.height - 1 && int_abs(distance_of(step)) <= SLIDE_ROOM;
}

static void move_picture(uint8_t *to)
{
    if (to != journal.pixels)
        memmove(to, journal.pixels, journal.bytes);
    journal.pixels = to;
}

void slide(Rect area, Point step)
{
    const int distance = distance_of(step);
    if (int_abs((int)(journal.pixels - journal.home) + distance) > SLIDE_ROOM)
        move_picture(journal.home + (distance > 0 ? -SLIDE_ROOM : SLIDE_ROOM));

    const size_t above = (size_t)area.y * (size_t)area.width;
    const size_t below = above + (size_t)area.height * (size_t)area.width;
    uint8_t *const from = journal.pixels;
    journal.pixels += distance;
    memmove(journal.pixels, from, above);
    memmove(journal.pixels + below, from + below, journal.bytes - below);
}

void slide_home(void)
{
    move_picture(journal.home);
}
