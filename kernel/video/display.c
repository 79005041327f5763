/* What has changed in a frame, for the displays. */
#include "kernel/video/display.h"

bool frame_visit_changes(const Frame *frame, Point step, RectVisitor *visit, void *context)
{
    const bool is_at_rest = step.x == 0 && step.y == 0;
    if (!frame_is_whole(frame)) {
        if (!rect_is_empty(frame->area))
            visit(frame->area, context);
        return is_at_rest;
    }
    if (is_at_rest)
        return dirty_visit(frame->whole_at, visit, context);
    return frame->follows_whole && dirty_visit_scrolled(frame->whole_at, step, visit, context);
}

typedef struct {
    int top, bottom;
} Rows;

static void add_rows(Rect area, void *context)
{
    Rows *rows = context;
    rows->top = int_min(rows->top, area.y);
    rows->bottom = int_max(rows->bottom, area.y + area.height);
}

Rect frame_changed_rows(const Frame *frame)
{
    Rows rows = {frame->size.height, 0};
    if (!frame_visit_changes(frame, (Point){0, 0}, add_rows, &rows))
        return frame->area;
    return (Rect){frame->area.x, rows.top, frame->area.width, int_max(rows.bottom - rows.top, 0)};
}
