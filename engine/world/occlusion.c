/* A plane and its occluder have cells of one size. So a cell lies behind at most two by two of the
 * occluder's, and is hidden if those are all solid:
 *
 *     +-----+-----+
 *     |  +--+--+  |  upper     Two rows of the occluder's mask, ORed together and with a copy
 *     +--+-cell+--+            shifted by one bit, answer that for a whole row of the plane.
 *     |  +--+--+  |  lower
 *     +-----+-----+ */
#include "engine/world/occlusion.h"
#include "engine/draw/blitter/blitter.h"
#include "engine/draw/clip.h"

/* Testing against a plane pays only if over a tenth of its cells are solid. */
enum { SOLID_ONE_IN = 10 };

const Plane *occlusion_choose(const Plane *plane, const Plane *nearer, int count)
{
    const Size cell = plane->layout.cell;
    const Plane *best = NULL;
    for (const Plane *other = nearer; other < nearer + count; other++)
        if (other->layout.cell.width == cell.width && other->layout.cell.height == cell.height &&
            other->solid_count > other->record->grid.count / SOLID_ONE_IN &&
            (!best || other->solid_count > best->solid_count))
            best = other;
    return best;
}

typedef struct {
    const PlaneMoment *moment;
    CellPainter *paint;
    const VisibilityMask *own;
    Point corner; /* of the target, in the view */

    /* The occluder's two rows that lie over the plane's row 0. NULL if there is no occluder. */
    const MaskWord *upper, *lower;
    int lead; /* how many pixels the occluder's cells are to the right of the plane's */
} Job;

/* A bit for each cell of one word that is not wholly behind solid cells of the occluder. */
static inline uint32_t unhidden_cells(const Job *job, ptrdiff_t word)
{
    if (!job->upper)
        return UINT32_MAX;
    const uint32_t gaps =
        job->upper[word].kinds[CELLS_SEE_THROUGH] | job->lower[word].kinds[CELLS_SEE_THROUGH];
    return gaps | (job->lead > 0 ? gaps << 1 : job->lead < 0 ? gaps >> 1 : 0);
}

/* Paints part of a row or column of cells, which begins with `line` and goes on by `step`. `shown`
 * and `hidden` have a bit for each filled cell. The painter skips empty cells quickly by itself, so
 * each call to it runs on up to the next hidden cell. */
ALWAYS_INLINE void paint_line(const Job *job, const CellBlock *line, Point step, uint32_t shown,
                              uint32_t hidden)
{
    CellBlock run = *line;
    do {
        const int first = bits_lowest(shown);
        const uint32_t later_hidden = hidden & -(1U << first);
        const uint32_t cells = shown & ((later_hidden & -later_hidden) - 1);
        const int count = bits_highest(cells) + 1 - first;
        shown -= cells;
        run.first = point_add(line->first, point_scale(step, first));
        run.target = line->target + (ptrdiff_t)first * (step.x * line->part.width +
                                                        step.y * line->part.height * line->pitch);
        run.columns = step.x ? count : 1;
        run.rows = step.y ? count : 1;
        job->paint(&run, job->moment);
    } while (shown != 0);
}

static void paint_rows(const Job *job, const CellBlock *cells, Point first)
{
    const int last = first.x + cells->columns - 1;
    const MaskWord *words = visibility_row(job->own, 0);
    for (MaskSpan span = visibility_span(first.x, last); span.cells != 0;
         span = visibility_next_span(span, last)) {
        const int skipped = bits_lowest(span.cells), lead = span.column + skipped - first.x;
        CellBlock line = *cells;
        line.first.x += lead;
        ptrdiff_t word = (ptrdiff_t)first.y * job->own->pitch + span.word;
        for (int rows = cells->rows; rows > 0; rows--, word += job->own->pitch, line.first.y++) {
            const uint32_t filled = words[word].kinds[CELLS_FILLED] & span.cells;
            const uint32_t shown = filled != 0 ? filled & unhidden_cells(job, word) : 0;
            line.target = cells->target + (ptrdiff_t)lead * line.part.width +
                          (ptrdiff_t)(cells->rows - rows) * line.part.height * line.pitch;
            if (shown != 0)
                paint_line(job, &line, (Point){1, 0}, shown >> skipped,
                           (filled - shown) >> skipped);
        }
    }
}

static void paint_column(const Job *job, const CellBlock *cells, Point first)
{
    const MaskSpan span = visibility_span(first.x, first.x);
    const MaskWord *words = visibility_row(job->own, 0);
    ptrdiff_t word = (ptrdiff_t)first.y * job->own->pitch + span.word;
    CellBlock line = *cells;
    for (int done = 0; done < cells->rows; done += WORD_BITS) {
        uint32_t shown = 0, hidden = 0;
        const int count = int_min(cells->rows - done, WORD_BITS);
        for (int i = 0; i < count; i++, word += job->own->pitch)
            if (words[word].kinds[CELLS_FILLED] & span.cells)
                *(unhidden_cells(job, word) & span.cells ? &shown : &hidden) |= 1U << i;
        line.first.y = cells->first.y + done;
        line.target = cells->target + (ptrdiff_t)done * line.part.height * line.pitch;
        if (shown != 0)
            paint_line(job, &line, (Point){0, 1}, shown, hidden);
    }
}

static void paint_unhidden(const CellBlock *cells, const void *context)
{
    const Job *job = context;
    const Point first = visibility_cell_at(job->own, point_add(job->corner, cells->at));
    if (cells->columns == 1)
        paint_column(job, cells, first);
    else
        paint_rows(job, cells, first);
}

void occlusion_draw(const Surface *target, const PlaneMoment *moment, Point corner,
                    const VisibilityMask *own, const VisibilityMask *occluder)
{
    const Size cell = own->cell;
    const Rect filled = {own->corner.x + own->filled.x * cell.width,
                         own->corner.y + own->filled.y * cell.height,
                         own->filled.width * cell.width, own->filled.height * cell.height};
    const Rect area = rect_clip(filled, rect_at(corner, surface_size(target)));
    if (rect_is_empty(area))
        return;
    const Surface part = {pixel_address(target, area.x - corner.x, area.y - corner.y), area.width,
                          area.height, .pitch = target->pitch};
    Job job = {moment, blitter_for(target)->paint_cells, own, .corner = rect_corner(area)};
    if (occluder) {
        const Point lead = point_subtract(occluder->corner, own->corner);
        job.upper = visibility_row(occluder, lead.y > 0 ? -1 : 0);
        job.lower = visibility_row(occluder, lead.y < 0 ? 1 : 0);
        job.lead = lead.x;
    }
    const Point scroll = {own->first.x * cell.width - own->corner.x + area.x,
                          own->first.y * cell.height - own->corner.y + area.y};
    cells_walk(&part, &moment->plane->layout, scroll, paint_unhidden, &job);
}
