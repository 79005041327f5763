/* Layers that move together: the size of their cells, and how many of them share a plane. */
#include "tools/content/bake/bake.h"

#include "engine/draw/clip.h"
#include "tools/content/bake/layout.h"
#include <math.h>
#include <string.h>

enum {
    /* One plane is faster to draw than two, but merged layers can have far more distinct cells
     * than tiles. A layer gets a new plane if merging it would take more than this many pixels,
     * and more than twice what the two planes take. */
    MERGE_BUDGET = 1 << 20,
    SOFT_MERGE_BUDGET = 32 << 20, /* if a new plane would be translucent, or with --flat */
    MOST_STACKS_TO_TRY = 1 << 19,

    /* Small cells are slow to draw. Tiles under TINY_SIDE are grouped into cells of at least
     * GOOD_SIDE if those fit GROUPING_BUDGET pixels, and otherwise of at least LEAST_SIDE. */
    TINY_SIDE = 12,
    GOOD_SIDE = 16,
    LEAST_SIDE = 8,
    GROUPING_BUDGET = 192 << 10,
};

/* The size of cell for a plane that has no tile layer. */
static const Size free_cell = {32, 16};

static int multiple_from(int side, int least)
{
    return side * ((least + side - 1) / side);
}

/* Covers `area` with cells, one of which has a corner at `through`. */
static PlaneGeometry geometry_over(Rect area, Point through, Size cell)
{
    const Point origin = {through.x + floor_divide(area.x - through.x, cell.width) * cell.width,
                          through.y + floor_divide(area.y - through.y, cell.height) * cell.height};
    return (PlaneGeometry){origin, cell,
                           (area.x + area.width - origin.x + cell.width - 1) / cell.width,
                           (area.y + area.height - origin.y + cell.height - 1) / cell.height};
}

/* Turns the world's extent on one axis into the extent of a plane that any view can show. A plane
 * shifts by (1 - parallax) * (the view's centre - the parallax origin), and that centre can be
 * anywhere in the world. */
static void widen_for_parallax(int *start, int *length, double parallax, double origin)
{
    const double at_start = (1 - parallax) * -origin;
    const double at_end = (1 - parallax) * (*length - origin);
    const double reach = 1.5 * MAP_MAX_PIXELS;
    const double first = parallax == 1 ? 0 : MAX(floor(-MAX(at_start, at_end)) - 1, -reach);
    const double end =
        parallax == 1 ? *length : MIN(ceil(*length - MIN(at_start, at_end)) + 1, reach);
    *start = (int)MIN(first, reach);
    *length = (int)MAX(end - first, 0);
}

static Rect area_to_cover(const Bake *bake, const Placements *layers, size_t count,
                          PlaneStyle style)
{
    const Rect canvas = bake->world->canvas;
    const Vector origin = bake->map->parallax_origin;
    Rect seen = {0, 0, canvas.width, canvas.height};
    widen_for_parallax(&seen.x, &seen.width, style.parallax.x, origin.x - canvas.x);
    widen_for_parallax(&seen.y, &seen.height, style.parallax.y, origin.y - canvas.y);
    Rect drawn = {0};
    for (size_t i = 0; i < count; i++)
        drawn = rect_union(drawn, layers[i].bounds);
    return rect_intersect(drawn, seen);
}

static bool stays_small(Bake *bake, PlaneGeometry geometry, const Placements *layers, size_t count)
{
    g_autoptr(Stacks) stacks = stacks_new(bake, geometry);
    for (size_t i = 0; i < count; i++)
        if (!stacks || !stacks_add(stacks, &layers[i], MOST_STACKS_TO_TRY))
            return false;
    return stacks_cost(stacks) <= GROUPING_BUDGET;
}

/* Lines the cells up with the tile layer that has the most tiles, so that equal tiles
 * give equal cells. */
static PlaneGeometry choose_geometry(Bake *bake, const Placements *layers, size_t count,
                                     PlaneStyle style)
{
    const Rect area = area_to_cover(bake, layers, count, style);
    const Placements *fullest = NULL;
    for (size_t i = 0; i < count; i++)
        if (layers[i].layer->kind == LAYER_TILES &&
            (!fullest || layers[i].list->len > fullest->list->len))
            fullest = &layers[i];
    if (rect_is_empty(area))
        return (PlaneGeometry){.cell = free_cell};
    if (!fullest)
        return geometry_over(area, rect_corner(layers[0].bounds), free_cell);

    const Rect box = placement_box(g_array_index(fullest->list, Placement, 0));
    const Point through = {box.x, box.y + box.height};
    const Size period = layout_period(bake->map);
    if (period.width < TINY_SIDE || period.height < TINY_SIDE) {
        const Size good = {multiple_from(period.width, GOOD_SIDE),
                           multiple_from(period.height, GOOD_SIDE)};
        const PlaneGeometry grouped = geometry_over(area, through, good);
        if (stays_small(bake, grouped, layers, count))
            return grouped;
    }
    const Size cell = {multiple_from(period.width, LEAST_SIDE),
                       multiple_from(period.height, LEAST_SIDE)};
    return geometry_over(area, through, cell);
}

/* Adds layers[0] to the stacks. If it should start a new plane, returns false and leaves the grid
 * as it was. */
static bool try_to_merge(Stacks *stacks, const Placements *layers, size_t count)
{
    bool soft = stacks->bake->job->request->flat;
    for (size_t i = 0; i < count; i++)
        soft |= layers[i].soft;
    const size_t cells = geometry_cell_count(stacks->geometry);
    const uint64_t apart = stacks_cost(stacks) + layers->distinct_pixels + cells * sizeof(uint16_t);
    const uint64_t budget = MAX(2 * apart, soft ? SOFT_MERGE_BUDGET : MERGE_BUDGET);

    uint32_t *before = g_memdup2(stacks->grid, cells * sizeof *before);
    const bool merged = job_spend(stacks->bake->job, stacks->bake->place, LIMIT_OVERLAPS, cells) &&
                        stacks_add(stacks, layers, (size_t)stacks->all->len + MOST_STACKS_TO_TRY) &&
                        stacks_cost(stacks) <= budget;
    if (!merged)
        memcpy(stacks->grid, before, cells * sizeof *before);
    g_free(before);
    return merged;
}

void merge_layers(Bake *bake, const Placements *layers, size_t count, PlaneStyle style)
{
    while (count > 0) {
        const PlaneGeometry geometry = choose_geometry(bake, layers, count, style);
        g_autoptr(Stacks) stacks =
            geometry_cell_count(geometry) > 0 ? stacks_new(bake, geometry) : NULL;
        if (!stacks || !stacks_add(stacks, layers, SIZE_MAX))
            return;
        do {
            bake_advance_progress(bake);
            layers++;
            count--;
        } while (count > 0 && try_to_merge(stacks, layers, count));
        cells_add_planes(stacks, style);
    }
}

/* The whole grid repeats, so its cells must divide the image exactly. */
static int dividing_side(int length, int best)
{
    enum { MOST_CELLS = 255 }; /* a side, so that the ids cannot run out */
    for (int side = MAX(best, (length + MOST_CELLS - 1) / MOST_CELLS); side < length; side++)
        if (length % side == 0)
            return side;
    return length;
}

void merge_repeating_image(Bake *bake, const Placements *image, PlaneStyle style)
{
    const Rect box = image->bounds;
    const Size cell = {dividing_side(box.width, free_cell.width),
                       dividing_side(box.height, free_cell.height)};
    style.flags |= (image->layer->repeats_x ? PACK_PLANE_REPEATS_X : 0U) |
                   (image->layer->repeats_y ? PACK_PLANE_REPEATS_Y : 0U);
    g_autoptr(Stacks) stacks = stacks_new(bake, geometry_over(box, rect_corner(box), cell));
    if (stacks && stacks_add(stacks, image, SIZE_MAX))
        cells_add_planes(stacks, style);
}
