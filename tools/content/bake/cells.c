/* From a grid of stacks to the world's planes. */
#include "tools/content/bake/cell_set.h"

#include <math.h>
#include <tileboot/fixed.h>

enum { MAX_PLANES = 1024 };

/* A run of the lattice's cells, in reading order, and their provisional ids. */
typedef struct {
    const uint16_t *ids;
    size_t start, end;
} Run;

static Rect used_cells(Lattice lattice, Run run)
{
    Rect used = {0};
    const size_t columns = (size_t)lattice.columns;
    for (size_t row = run.start / columns; row * columns < run.end; row++) {
        size_t first = MAX(row * columns, run.start);
        size_t end = MIN((row + 1) * columns, run.end);
        while (first < end && run.ids[first] == 0)
            first++;
        while (first < end && run.ids[end - 1] == 0)
            end--;
        used = rect_union(used, (Rect){(int)(first % columns), (int)row, (int)(end - first), 1});
    }
    return used;
}

/* Returns the final id for each provisional one. */
static const uint16_t *add_plane(const Stacks *stacks, CellSet *set, PlaneStyle style, Run run,
                                 Rect cells)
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
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            const size_t i = (size_t)y * (size_t)lattice.columns + (size_t)x;
            *id++ = i >= run.start && i < run.end ? final_ids[run.ids[i]] : 0;
        }
    }
    g_ptr_array_add(bake->world->planes, plane);
    if (bake->world->planes->len > MAX_PLANES)
        job_fail(bake->job, bake->place, "too large: it needs more than %d planes", MAX_PLANES);
    return final_ids;
}

static bool is_at_back(const Stacks *stacks, PlaneStyle style)
{
    return stacks->bake->world->planes->len == 0 && !(style.flags & PACK_PLANE_FOREGROUND);
}

/* When the ids run out, the rest of the grid goes on in another plane. */
static void add_level(const Stacks *stacks, PlaneStyle style, int level, uint16_t *ids)
{
    Bake *bake = stacks->bake;
    const size_t count = lattice_count(stacks->lattice);
    const CellOptions options = {.on_background = level == 0 && is_at_back(stacks, style),
                                 .level = level};
    for (Run run = {ids, 0, 0}; run.start < count && job_ok(bake->job); run.start = run.end) {
        g_autoptr(CellSet) set = cell_set_new(stacks, options);
        while (run.end < count && cell_set_add(set, stacks->grid[run.end], &ids[run.end]))
            run.end++;
        if (run.end == run.start)
            job_fail(bake->job, bake->place, "too large: an animation has %d frames or more",
                     PACK_MAX_ID);

        Rect cells = used_cells(stacks->lattice, run);
        if (rect_is_empty(cells))
            continue;
        if (style.flags & PACK_PLANE_REPEATS_X)
            cells = (Rect){0, cells.y, stacks->lattice.columns, cells.height};
        if (style.flags & PACK_PLANE_REPEATS_Y)
            cells = (Rect){cells.x, 0, cells.width, stacks->lattice.rows};
        add_plane(stacks, set, style, run, cells);
    }
}

void cells_add_planes(const Stacks *stacks, PlaneStyle style)
{
    Bake *bake = stacks->bake;
    const size_t count = lattice_count(stacks->lattice);
    g_autofree uint16_t *ids = g_new(uint16_t, count);
    if (job_spend(bake->job, bake->place, LIMIT_PLANE_CELLS, count * (size_t)stacks->top_level))
        for (int level = 0; level <= stacks->top_level; level++)
            add_level(stacks, style, level, ids);
}

void cells_add_dynamic_plane(const Stacks *stacks, PlaneStyle style, const uint32_t *extras,
                             uint16_t *ids, size_t count)
{
    const Lattice lattice = stacks->lattice;
    g_autoptr(CellSet) set = cell_set_new(
        stacks, (CellOptions){.on_background = is_at_back(stacks, style), .keeps_blanks = true});
    g_autofree uint16_t *grid = g_new0(uint16_t, lattice_count(lattice));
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
        add_plane(stacks, set, style, (Run){grid, 0, lattice_count(lattice)},
                  (Rect){0, 0, lattice.columns, lattice.rows});
    for (size_t i = 0; i < count; i++)
        ids[i] = final_ids[ids[i]];
}
