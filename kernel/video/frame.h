/* A frame, as a display is given it. */
#pragma once

#include "engine/draw/journal_changes.h"

#include <tileboot/palette.h>

typedef struct {
    const uint8_t *pixels; /* the back buffer's, with no gaps between rows */
    Size size;
    Rect area; /* the part to show: on the back buffer, and perhaps empty */
    Point camera;
    const Palette *palette; /* these two are not yet set for a display's prepare() */
    bool palette_changed;

    /* The journal's position at the last frame that was shown whole, and whether that was the very
     * last frame. */
    uint32_t whole_at;
    bool follows_whole;
} Frame;

static inline bool frame_is_whole(const Frame *frame)
{
    return frame->area.width == frame->size.width && frame->area.height == frame->size.height;
}

/* Visits areas outside which each pixel to be shown is what the pixel `step` from it is showing
 * now. Returns false, perhaps after some visits, if any pixel may differ. */
static inline bool frame_visit_changes(const Frame *frame, Point step, ChangeReader reader)
{
    const bool is_at_rest = step.x == 0 && step.y == 0;
    if (frame_is_whole(frame))
        return (is_at_rest || frame->follows_whole) &&
               journal_visit_changes(frame->whole_at, step, reader);
    if (!rect_is_empty(frame->area))
        reader.visit(&frame->area, reader.context);
    return is_at_rest;
}
