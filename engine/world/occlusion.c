/* Both planes have cells of one size, so a cell lies behind at most two by two of the cover's, and
 * its neighbour behind the next two by two. */
#include "engine/world/occlusion.h"
#include "engine/draw/blitter/blitter.h"
#include "engine/draw/clip.h"

/* With less than this share of solid cells, looking costs more than it saves. */
enum { SOLID_SHARE_MIN = 10 };

const Plane *occlusion_choose(const Plane *plane, const Plane *nearer, int count)
{
    const Size cell = plane->lattice.cell;
    const Plane *best = NULL;
    for (const Plane *other = nearer; other < nearer + count; other++)
        if (other->lattice.cell.width == cell.width && other->lattice.cell.height == cell.height &&
            other->solid_count > other->record->grid.count / SOLID_SHARE_MIN &&
            (!best || other->solid_count > best->solid_count))
            best = other;
    return best;
}

typedef struct {
    const PlaneMoment *moment;
    CellPainter *paint;
    const Survey *own;
    Point corner; /* of the target, in the view */

    /* The cover's rows over the top and the bottom of the plane's first. NULL with no cover. */
    const SurveyWord *upper, *lower;
    int lead; /* of the cover's cells on the plane's, in pixels to the right */
} Job;

/* The cells of one word that are neither kept nor wholly behind solid ones. */
static inline uint32_t cells_wanted(const Job *job, const SurveyWord *own, ptrdiff_t word)
{
    const uint32_t lacking = ~own[word].sorts[CELLS_KEPT];
    if (!job->upper)
        return lacking;
    const uint32_t gaps =
        job->upper[word].sorts[CELLS_SEE_THROUGH] | job->lower[word].sorts[CELLS_SEE_THROUGH];
    return lacking & (gaps | (job->lead > 0 ? gaps << 1 : job->lead < 0 ? gaps >> 1 : 0));
}

/* Paints a line of cells, which begins with `line` and goes on by `step`. Skipping an empty cell is
 * quick, so only the hidden ones break the line. */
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
    const SurveyWord *words = survey_row(job->own, 0);
    for (SurveySpan span = survey_span(first.x, last); span.cells != 0;
         span = survey_next_span(span, last)) {
        const int skipped = bits_lowest(span.cells), lead = span.column + skipped - first.x;
        CellBlock line = *cells;
        line.first.x += lead;
        ptrdiff_t word = (ptrdiff_t)first.y * job->own->pitch + span.word;
        for (int rows = cells->rows; rows > 0; rows--, word += job->own->pitch, line.first.y++) {
            const uint32_t filled = words[word].sorts[CELLS_FILLED] & span.cells;
            const uint32_t shown = filled != 0 ? filled & cells_wanted(job, words, word) : 0;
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
    const SurveySpan span = survey_span(first.x, first.x);
    const SurveyWord *words = survey_row(job->own, 0);
    ptrdiff_t word = (ptrdiff_t)first.y * job->own->pitch + span.word;
    CellBlock line = *cells;
    for (int done = 0; done < cells->rows; done += WORD_BITS) {
        uint32_t shown = 0, hidden = 0;
        const int count = int_min(cells->rows - done, WORD_BITS);
        for (int i = 0; i < count; i++, word += job->own->pitch)
            if (words[word].sorts[CELLS_FILLED] & span.cells)
                *(cells_wanted(job, words, word) & span.cells ? &shown : &hidden) |= 1U << i;
        line.first.y = cells->first.y + done;
        line.target = cells->target + (ptrdiff_t)done * line.part.height * line.pitch;
        if (shown != 0)
            paint_line(job, &line, (Point){0, 1}, shown, hidden);
    }
}

static void paint_uncovered(const CellBlock *cells, const void *context)
{
    const Job *job = context;
    const Point first = survey_cell_at(job->own, point_add(job->corner, cells->at));
    if (cells->columns == 1)
        paint_column(job, cells, first);
    else
        paint_rows(job, cells, first);
}

void occlusion_draw(const Surface *target, const PlaneMoment *moment, Point corner,
                    const Survey *own, const Survey *cover)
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
    if (cover) {
        const Point lead = point_subtract(cover->corner, own->corner);
        job.upper = survey_row(cover, lead.y > 0 ? -1 : 0);
        job.lower = survey_row(cover, lead.y < 0 ? 1 : 0);
        job.lead = lead.x;
    }
    const Point scroll = {own->first.x * cell.width - own->corner.x + area.x,
                          own->first.y * cell.height - own->corner.y + area.y};
    cells_walk(&part, &moment->plane->lattice, scroll, paint_uncovered, &job);
}
