/* From a grid of stacks to the world's planes. */
#include "tools/content/bake/cell_set.h"

#include <math.h>
#include <tileboot/fixed.h>

enum { MAX_PLANES = 1024 };

static Rect used_cells(Lattice lattice, const uint16_t *ids)
{
    Rect used = {0};
    for (int y = 0; y < lattice.rows; y++, ids += lattice.columns) {
        int first = 0;
        int end = lattice.columns;
        while (first < end && ids[first] == 0)
            first++;
        while (first < end && ids[end - 1] == 0)
            end--;
        used = rect_union(used, (Rect){first, y, end - first, 1});
    }
    return used;
}

/* `ids` are provisional, for the whole lattice. Returns the final id for each. */
static const uint16_t *add_plane(const Stacks *stacks, CellSet *set, PlaneStyle style,
                                 const uint16_t *ids, Rect cells)
{
    Bake *bake = stacks->bake;
    const Lattice lattice = stacks->lattice;
    BakedPlane *plane = JOB_NEW(bake->job, BakedPlane, 1);
    plane->header = (PackPlane){
        .x = lattice.origin.x + cells.x * lattice.cell.width,
        .y = lattice.origin.y + cells.y * lattice.cell.height,
        .columns = cells.width,
        .rows = cells.height,
        .cell_width = lattice.cell.width,
        .cell_height = lattice.cell.height,
        .parallax_x = (int32_t)lround(style.parallax.x * FIXED_ONE),
        .parallax_y = (int32_t)lround(style.parallax.y * FIXED_ONE),
        .flags = style.flags,
    };
    const uint16_t *final_ids = cell_set_finish(set, plane);
    uint16_t *id = JOB_NEW(bake->job, uint16_t, (size_t)cells.width * (size_t)cells.height);
    plane->grid = id;
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            *id++ = final_ids[ids[(ptrdiff_t)y * lattice.columns + x]];
    g_ptr_array_add(bake->world->planes, plane);
    if (bake->world->planes->len > MAX_PLANES)
        job_fail(bake->job, bake->place, "too large: it needs more than %d planes", MAX_PLANES);
    return final_ids;
}

static bool is_at_back(const Stacks *stacks, PlaneStyle style)
{
    return stacks->bake->world->planes->len == 0 && !(style.flags & PACK_PLANE_FOREGROUND);
}

/* Takes as many of the stacks that no earlier turn took as the set has ids for. Returns whether any
 * are left over. */
static bool take_stacks(const Stacks *stacks, CellSet *set, uint16_t *ids, int *turns, int turn)
{
    bool left_over = false;
    for (size_t i = 0; i < lattice_count(stacks->lattice); i++) {
        const uint32_t stack = stacks->grid[i];
        ids[i] = 0;
        if (turns[stack] != 0 && turns[stack] != turn)
            continue;
        if (cell_set_add(set, stack, &ids[i]))
            turns[stack] = turn;
        else
            left_over = true;
    }
    return left_over;
}

static void add_level(const Stacks *stacks, PlaneStyle style, int level, uint16_t *ids)
{
    Bake *bake = stacks->bake;
    const Lattice lattice = stacks->lattice;
    const CellOptions options = {.on_background = level == 0 && is_at_back(stacks, style),
                                 .level = level};
    int *turns = g_new0(int, stacks->all->len);
    bool left_over = true;
    for (int turn = 1; left_over; turn++) {
        if (!job_spend(bake->job, bake->place, LIMIT_PLANE_CELLS, lattice_count(lattice)))
            break;
        g_autoptr(CellSet) set = cell_set_new(stacks, options);
        left_over = take_stacks(stacks, set, ids, turns, turn);
        Rect cells = used_cells(lattice, ids);
        if (rect_is_empty(cells))
            continue;
        if (style.flags & PACK_PLANE_REPEATS_X)
            cells = (Rect){0, cells.y, lattice.columns, cells.height};
        if (style.flags & PACK_PLANE_REPEATS_Y)
            cells = (Rect){cells.x, 0, cells.width, lattice.rows};
        add_plane(stacks, set, style, ids, cells);
    }
    g_free(turns);
}

void cells_add_planes(const Stacks *stacks, PlaneStyle style)
{
    uint16_t *ids = g_new0(uint16_t, lattice_count(stacks->lattice));
    for (int level = 0; level <= stacks->top_level; level++)
        add_level(stacks, style, level, ids);
    g_free(ids);
}

void cells_add_dynamic_plane(const Stacks *stacks, PlaneStyle style, const uint32_t *extras,
                             uint16_t *ids, size_t count)
{
    const Lattice lattice = stacks->lattice;
    g_autoptr(CellSet) set = cell_set_new(
        stacks, (CellOptions){.on_background = is_at_back(stacks, style), .keeps_blanks = true});
    uint16_t *grid = JOB_NEW(stacks->bake->job, uint16_t, lattice_count(lattice));
    bool fits = true;
    for (size_t i = 0; i < lattice_count(lattice) && fits; i++)
        fits = stacks->grid[i] == 0 || cell_set_add(set, stacks->grid[i], &grid[i]);
    for (size_t i = 0; i < count && fits; i++)
        fits = extras[i] == 0 || cell_set_add(set, extras[i], &ids[i]);
    if (!fits) {
        job_fail(stacks->bake->job, stacks->bake->place,
                 "too large: a dynamic layer needs more than %d distinct cells", PACK_MAX_ID);
        return;
    }
    const uint16_t *final_ids =
        add_plane(stacks, set, style, grid, (Rect){0, 0, lattice.columns, lattice.rows});
    for (size_t i = 0; i < count; i++)
        ids[i] = final_ids[ids[i]];
}
