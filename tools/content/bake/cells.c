/* From a grid of stacks to the world's planes. */
#include "tools/content/bake/cell_set.h"

#include <math.h>
#include <tileboot/fixed.h>

enum { MAX_PLANES = 1024 };

static Rect used_cells(PlaneGeometry geometry, const uint16_t *ids)
{
    Rect used = {0};
    for (int y = 0; y < geometry.rows; y++, ids += geometry.columns) {
        int first = 0;
        int end = geometry.columns;
        while (first < end && ids[first] == 0)
            first++;
        while (first < end && ids[end - 1] == 0)
            end--;
        used = rect_union(used, (Rect){first, y, end - first, 1});
    }
    return used;
}

/* `ids` has a provisional id for every cell of the grid. Makes a plane of those within `cells`, and
 * returns the table from provisional ids to final ones. */
static const uint16_t *add_plane(const Stacks *stacks, CellSet *set, PlaneStyle style,
                                 const uint16_t *ids, Rect cells)
{
    Bake *bake = stacks->bake;
    const PlaneGeometry geometry = stacks->geometry;
    BakedPlane *plane = JOB_NEW(bake->job, BakedPlane, 1);
    plane->header = (PackPlane){
        .x = geometry.origin.x + cells.x * geometry.cell.width,
        .y = geometry.origin.y + cells.y * geometry.cell.height,
        .columns = cells.width,
        .rows = cells.height,
        .cell_width = geometry.cell.width,
        .cell_height = geometry.cell.height,
        .parallax_x = (int32_t)lround(style.parallax.x * FIXED_ONE),
        .parallax_y = (int32_t)lround(style.parallax.y * FIXED_ONE),
        .flags = style.flags,
    };
    const uint16_t *final_ids = cell_set_finish(set, plane);
    uint16_t *id = JOB_NEW(bake->job, uint16_t, (size_t)cells.width * (size_t)cells.height);
    plane->grid = id;
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            *id++ = final_ids[ids[(ptrdiff_t)y * geometry.columns + x]];
    g_ptr_array_add(bake->world->planes, plane);
    if (bake->world->planes->len > MAX_PLANES)
        job_fail(bake->job, bake->place, "too large: it needs more than %d planes", MAX_PLANES);
    return final_ids;
}

static bool is_at_back(const Stacks *stacks, PlaneStyle style)
{
    return stacks->bake->world->planes->len == style.back_plane &&
           !(style.flags & PACK_PLANE_FOREGROUND);
}

/* A plane may have too few ids for all the stacks. They are then taken in rounds, and each round
 * makes a plane. `rounds` says in which round each stack was taken, or 0. Returns whether any stack
 * is left over. */
static bool take_stacks(const Stacks *stacks, CellSet *set, uint16_t *ids, int *rounds,
                        int round_number)
{
    bool left_over = false;
    for (size_t i = 0; i < geometry_cell_count(stacks->geometry); i++) {
        const uint32_t stack = stacks->grid[i];
        ids[i] = 0;
        if (rounds[stack] != 0 && rounds[stack] != round_number)
            continue;
        if (cell_set_add(set, stack, &ids[i]))
            rounds[stack] = round_number;
        else
            left_over = true;
    }
    return left_over;
}

static void add_pass(const Stacks *stacks, PlaneStyle style, int pass, uint16_t *ids)
{
    Bake *bake = stacks->bake;
    const PlaneGeometry geometry = stacks->geometry;
    const CellOptions options = {.on_background = pass == 0 && is_at_back(stacks, style),
                                 .pass = pass};
    int *rounds = g_new0(int, stacks->all->len);
    bool left_over = true;
    for (int round_number = 1; left_over; round_number++) {
        if (!job_spend(bake->job, bake->place, LIMIT_PLANE_CELLS, geometry_cell_count(geometry)))
            break;
        g_autoptr(CellSet) set = cell_set_new(stacks, options);
        left_over = take_stacks(stacks, set, ids, rounds, round_number);
        Rect cells = used_cells(geometry, ids);
        if (rect_is_empty(cells))
            continue;
        if (style.flags & PACK_PLANE_REPEATS_X)
            cells = (Rect){0, cells.y, geometry.columns, cells.height};
        if (style.flags & PACK_PLANE_REPEATS_Y)
            cells = (Rect){cells.x, 0, cells.width, geometry.rows};
        add_plane(stacks, set, style, ids, cells);
    }
    g_free(rounds);
}

void cells_add_planes(const Stacks *stacks, PlaneStyle style)
{
    uint16_t *ids = g_new0(uint16_t, geometry_cell_count(stacks->geometry));
    for (int pass = 0; pass <= stacks->last_pass; pass++)
        add_pass(stacks, style, pass, ids);
    g_free(ids);
}

void cells_add_dynamic_plane(const Stacks *stacks, PlaneStyle style, const uint32_t *extras,
                             uint16_t *ids, size_t count)
{
    const PlaneGeometry geometry = stacks->geometry;
    g_autoptr(CellSet) set = cell_set_new(
        stacks, (CellOptions){.on_background = is_at_back(stacks, style), .keeps_blanks = true});
    uint16_t *grid = JOB_NEW(stacks->bake->job, uint16_t, geometry_cell_count(geometry));
    bool fits = true;
    for (size_t i = 0; i < geometry_cell_count(geometry) && fits; i++)
        fits = stacks->grid[i] == 0 || cell_set_add(set, stacks->grid[i], &grid[i]);
    for (size_t i = 0; i < count && fits; i++)
        fits = extras[i] == 0 || cell_set_add(set, extras[i], &ids[i]);
    if (!fits) {
        job_fail(stacks->bake->job, stacks->bake->place,
                 "too large: a dynamic layer needs more than %d distinct cells", PACK_MAX_ID);
        return;
    }
    const uint16_t *final_ids =
        add_plane(stacks, set, style, grid, (Rect){0, 0, geometry.columns, geometry.rows});
    for (size_t i = 0; i < count; i++)
        ids[i] = final_ids[ids[i]];
}
