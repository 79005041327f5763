/* From an outline to pixels, a column at a time, and from those to rectangles. */
#include "tools/content/bake/outline.h"

#include "tools/content/bake/layout.h"
#include <math.h>

/* A difference smaller than this is a rounding error. */
#define HAIR 1e-6

/* The base of a ramp that was drawn freehand may slope by this much. */
#define NEARLY_LEVEL 0.125

enum { FURTHEST = PACK_MAX_COORDINATE / 2 - 1 };

/* Consecutive rows of one column. While fill() is collecting the outline's crossings, each is one
 * of those, and `bottom` is not used. */
typedef struct {
    int x, top, bottom;
    bool is_level; /* the side that crosses is, or nearly */
    double y;      /* where it crosses */
} Run;

typedef struct {
    const Node *node;
    const GArray *outline;
    bool is_sloped;
    GArray *runs;
} Raster;

static Vector point_at(const GArray *outline, guint index)
{
    const Vector point = g_array_index(outline, Vector, index % outline->len);
    return (Vector){CLAMP(point.x, -FURTHEST, FURTHEST), CLAMP(point.y, -FURTHEST, FURTHEST)};
}

bool outline_is_sloped(const GArray *outline, bool is_closed)
{
    for (guint i = 0; i + !is_closed < outline->len; i++) {
        const Vector from = point_at(outline, i);
        const Vector to = point_at(outline, i + 1);
        if (fabs(to.x - from.x) > HAIR && fabs(to.y - from.y) > HAIR)
            return true;
    }
    return false;
}

/* The first pixel whose centre is past an edge. A centre exactly on a slope counts as past it, so
 * that a box's corner touches a diagonal. Other edges round as the pictures of tiles do. */
static int first_past(const Raster *raster, double edge)
{
    return raster->is_sloped ? (int)ceil(edge - 0.5 - HAIR) : layout_round(edge + HAIR);
}

static bool spend(const Raster *raster, int amount)
{
    const Document *document = raster->node->document;
    return job_spend(document->job, document->path, LIMIT_OUTLINE_PIXELS, (uint64_t)amount);
}

static Run *add_pixel(const Raster *raster, int x, int y)
{
    const Run run = {.x = x, .top = y, .bottom = y + 1};
    g_array_append_val(raster->runs, run);
    return &g_array_index(raster->runs, Run, raster->runs->len - 1);
}

/* Adds a pixel for each column, or each row, whose centre the side passes. */
static void add_side(const Raster *raster, Vector from, Vector to, bool by_rows)
{
    if (by_rows) {
        from = (Vector){from.y, from.x};
        to = (Vector){to.y, to.x};
    }
    const int first = first_past(raster, MIN(from.x, to.x));
    const int end = first_past(raster, MAX(from.x, to.x));
    if (!spend(raster, end - first))
        return;
    for (int along = first; along < end; along++) {
        const double part = CLAMP((along + 0.5 - from.x) / (to.x - from.x), 0, 1);
        const double crossing = from.y + part * (to.y - from.y);
        const int other = first_past(raster, crossing);
        Run *run = add_pixel(raster, by_rows ? other : along, by_rows ? along : other);
        run->is_level = fabs(to.y - from.y) <= NEARLY_LEVEL * fabs(to.x - from.x);
        run->y = crossing;
    }
}

static int compare_runs(const void *left, const void *right)
{
    const Run *a = left;
    const Run *b = right;
    return a->x != b->x       ? a->x - b->x
           : a->top != b->top ? a->top - b->top
                              : (a->y > b->y) - (a->y < b->y);
}

/* As in Tiled, a part that the outline goes round twice is outside it.
 *
 * The thin end of a ramp may pass between two rows of centres. With `seals_ramps` such a column
 * still gets a pixel, or a narrow box would fall between this shape and the next. */
static void fill(const Raster *raster, bool seals_ramps)
{
    for (guint i = 0; i < raster->outline->len; i++)
        add_side(raster, point_at(raster->outline, i), point_at(raster->outline, i + 1), false);
    g_array_sort(raster->runs, compare_runs);
    Run *runs = (Run *)(void *)raster->runs->data;
    guint count = 0;
    bool holds_a_centre = false;
    for (guint i = 0; i + 1 < raster->runs->len; i += 2) {
        const Run upper = runs[i];
        const Run lower = runs[i + 1];
        const int row = (int)floor((upper.y + lower.y) / 2);
        holds_a_centre |= upper.top < lower.top;
        if (upper.top < lower.top)
            runs[count++] = (Run){.x = upper.x, .top = upper.top, .bottom = lower.top};
        else if (seals_ramps && (upper.is_level || lower.is_level) && lower.y - upper.y > HAIR)
            runs[count++] = (Run){.x = upper.x, .top = row, .bottom = row + 1};
    }
    g_array_set_size(raster->runs, holds_a_centre ? count : 0);
}

static void trace(const Raster *raster, bool is_closed)
{
    for (guint i = 0; i + !is_closed < raster->outline->len; i++) {
        const Vector from = point_at(raster->outline, i);
        const Vector to = point_at(raster->outline, i + 1);
        add_side(raster, from, to, fabs(to.y - from.y) > fabs(to.x - from.x) + HAIR);
        if (i > 0 && !is_closed) /* so that a bend has no gap */
            add_pixel(raster, first_past(raster, from.x), first_past(raster, from.y));
    }
    g_array_sort(raster->runs, compare_runs);
}

/* Appends the rectangles of the column that starts at run `*at`, and moves that on to the next. */
static void add_column(GArray *rects, const GArray *runs, guint *at)
{
    const guint first = rects->len;
    const int x = g_array_index(runs, Run, *at).x;
    for (; *at < runs->len && g_array_index(runs, Run, *at).x == x; ++*at) {
        const Run run = g_array_index(runs, Run, *at);
        Edges *last = rects->len > first ? &g_array_index(rects, Edges, rects->len - 1) : NULL;
        const Edges rect = {x, run.top, x + 1, run.bottom};
        if (last && run.top <= last->bottom)
            last->bottom = MAX(last->bottom, run.bottom);
        else
            g_array_append_val(rects, rect);
    }
}

/* The last column's rectangles start at `latest`, and the column before's at `previous`. If they
 * cover the same rows, this widens the earlier ones and drops the later. */
static bool join_column(GArray *rects, guint previous, guint latest)
{
    Edges *left = &g_array_index(rects, Edges, previous);
    const Edges *right = &g_array_index(rects, Edges, latest);
    const guint count = rects->len - latest;
    if (latest - previous != count || left->right != right->left)
        return false;
    for (guint i = 0; i < count; i++)
        if (left[i].top != right[i].top || left[i].bottom != right[i].bottom)
            return false;
    for (guint i = 0; i < count; i++)
        left[i].right++;
    g_array_set_size(rects, latest);
    return true;
}

/* Most objects are upright rectangles, which cost nothing however large they are. */
static bool add_rectangle(const Raster *raster, GArray *rects)
{
    if (raster->is_sloped || raster->outline->len != 4)
        return false;
    const Vector a = point_at(raster->outline, 0);
    const Vector b = point_at(raster->outline, 2);
    const Edges rect = {first_past(raster, MIN(a.x, b.x)), first_past(raster, MIN(a.y, b.y)),
                        first_past(raster, MAX(a.x, b.x)), first_past(raster, MAX(a.y, b.y))};
    if (rect.left < rect.right && rect.top < rect.bottom)
        g_array_append_val(rects, rect);
    return rects->len > 0;
}

GArray *outline_rects(const Node *node, const GArray *outline, ObjectShape form)
{
    const bool is_closed = form != OBJECT_POLYLINE;
    GArray *rects = g_array_new(false, false, sizeof(Edges));
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(Run));
    const Raster raster = {node, outline, outline_is_sloped(outline, is_closed), runs};
    if (!spend(&raster, (int)outline->len) || (is_closed && add_rectangle(&raster, rects)))
        return rects;
    if (is_closed)
        fill(&raster, form == OBJECT_POLYGON && raster.is_sloped);
    if (runs->len == 0)
        trace(&raster, is_closed);
    for (guint at = 0, previous = 0; at < runs->len && job_ok(node->document->job);) {
        const guint latest = rects->len;
        add_column(rects, runs, &at);
        if (!join_column(rects, previous, latest))
            previous = latest;
    }
    return rects;
}
