/* A view whose camera has moved: tells the journal how its picture moved, and slides the back
 * buffer along with it, so that most of the picture need not be drawn again. */
#include "engine/draw/clip.h"
#include "engine/draw/journal_changes.h"
#include "engine/draw/slide.h"
#include "engine/world/view.h"
#include <tileboot/fixed.h>

static bool follows_camera(const Plane *plane)
{
    return plane->record->parallax_x == FIXED_ONE && plane->record->parallax_y == FIXED_ONE;
}

/* A plane's inner cells can stay on the target if the planes behind it are drawn only near its
 * gaps, which needs it to be their cover. The planes in front are drawn over them again, so no
 * other plane may have soft alpha. */
static bool can_keep_cells_of(const World *world, int ring_planes, int most_solid)
{
    const Plane *planes = world->planes;
    for (int i = ring_planes; i < world->background_count; i++)
        if ((i < most_solid && planes[i].cover != &planes[most_solid]) ||
            (i != most_solid && planes[i].record->translucent_count > 0))
            return false;
    return view_is_worth_searching(&planes[most_solid]);
}

ViewMotion view_motion_new(const World *world, int ring_planes)
{
    const Plane *planes = world->planes;
    ViewMotion motion = {.first = world->background_count,
                         .most_solid = world->background_count - 1};
    while (motion.first > 0 && follows_camera(&planes[motion.first - 1]))
        if (planes[--motion.first].solid_count > planes[motion.most_solid].solid_count)
            motion.most_solid = motion.first;
    motion.can_keep_cells = motion.first > 0 && motion.first < world->background_count &&
                            can_keep_cells_of(world, ring_planes, motion.most_solid);
    return motion;
}

static void add_to_motion(Rect area, void *context)
{
    Motion *motion = context;
    area.x += motion->before.area.x;
    area.y += motion->before.area.y;
    if (motion->area_count < MOTION_AREAS_MAX)
        motion->areas[motion->area_count] = area;
    motion->area_count++;
}

typedef struct {
    AreaVisitor *visit;
    void *context;
} Spoiling;

static void visit_on_view(const Rect *changed, void *context)
{
    const Spoiling *job = context;
    const Rect view = journal.motion.before.area;
    Rect area = rect_clip(*changed, view);
    area.x -= view.x;
    area.y -= view.y;
    if (!rect_is_empty(area))
        job->visit(area, job->context);
}

/* Visits the parts of the view that a slide would leave wrong. False if it cannot slide. */
static bool visit_spoilt(AreaVisitor *visit, void *context)
{
    const Motion *motion = &journal.motion;
    Spoiling job = {visit, context};
    return slide_is_possible(motion->before.area, motion->step) &&
           journal_visit_changes(motion->start, motion->step,
                                 (ChangeReader){visit_on_view, &job, NULL});
}

/* These two slide, and draw what is then wrong. False, with nothing drawn, if they cannot. */
static bool draw_flat(const Surface *window, View *view)
{
    AreaList list;
    area_list_start(&list, window->width * window->height, VIEW_PLANE_OVERHEAD);
    if (!visit_spoilt(area_list_add, &list) || list.budget < 0)
        return false;
    slide(view->backdrop.area, journal.motion.step);
    const Surface slid = surface_to_draw(window, surface_bounds(window)); /* notes it all */
    view_repaint(&slid, view, &list);
    return true;
}

/* A picture that has slid is not aligned. With parallax too little is kept to make up for that, if
 * the display then copies all of it. */
static bool draw_with_parallax(const Surface *window, View *view)
{
    if (!journal.wants_motion || !view->motion.can_keep_cells || !view_may_hide(view, window->tier))
        return false;
    Survey *survey = view_survey(view, view->motion.most_solid);
    survey_keep_inner_cells(survey);
    const bool can_slide = visit_spoilt(survey_spoil, survey);
    if (can_slide) {
        slide(view->backdrop.area, journal.motion.step);
        view_draw_all(window, view, true);
    }
    survey_keep_none(survey);
    return can_slide;
}

/* A pixel has simply moved with the camera, unless its cell has changed or a plane with parallax
 * may show there. */
void view_draw_moved(const Surface *window, View *view, bool has_ring)
{
    const ViewMotion *own = &view->motion;
    const int end = view->world->background_count;
    if (own->first == end && end > 0) {
        view_draw_all(window, view, has_ring);
        return;
    }
    const Rect bounds = surface_bounds(window); /* which may be less than the view's */
    Motion *motion = &journal.motion;
    motion->step = point_subtract(view->camera, view->camera_then);
    motion->before = view->backdrop;
    motion->start = motion->end = journal_mark();
    motion->area_count = 0;
    view_visit_changed_cells(view, bounds, own->first, end, add_to_motion, motion);

    const bool has_slid =
        has_ring && (own->first == 0 ? draw_flat(window, view) : draw_with_parallax(window, view));
    if (!has_slid)
        view_draw_all(window, view, has_ring);
    motion->end = journal_mark();
    if (own->first > 0 && journal.wants_motion)
        view_visit_runs(view, own->most_solid, bounds,
                        (RunSearch){CELLS_SEE_THROUGH, 1, add_to_motion, motion});
}
