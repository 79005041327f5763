/* Actors are placed by their feet: the middle of the bottom edge of their box. */
#pragma once

#include <tileboot.h>

static inline Point feet_of(Rect box)
{
    return (Point){box.x + box.width / 2, box.y + box.height};
}

static inline Rect box_standing_at(Point feet, Size size)
{
    return rect_at((Point){feet.x - size.width / 2, feet.y - size.height}, size);
}
