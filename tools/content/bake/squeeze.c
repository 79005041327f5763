/* Shrinks the grids of a sparse map: all its empty columns share column 0, and all its empty rows
 * share row 0. PackWorld's `cell_offsets` then says where each cell is. */
#include "tools/content/bake/bake.h"

#include "tools/content/bake/layout.h"
#include "tools/content/bake/logic.h"

/* Plain grids are quicker to search, so a grid is shrunk only if that saves this many cells, and at
 * least half of them. */
enum { LEAST_SAVING = 1 << 16 };

typedef struct {
    const TiledLayer *layer;
    Rect all;
    uint32_t *columns, *rows;
} Marking;

static void mark(void *data, Point cell)
{
    const Marking *marking = data;
    if (map_gid_at(marking->layer, cell) & ~GID_FLAGS)
        marking->columns[cell.x - marking->all.x] = marking->rows[cell.y - marking->all.y] = 1;
}

/* Numbers the marked lines from 1, times `stride`. Returns how many lines are kept. */
static size_t number_lines(uint32_t *lines, int count, size_t stride)
{
    size_t kept = 1;
    for (int i = 0; i < count; i++)
        lines[i] = lines[i] ? (uint32_t)(kept++ * stride) : 0;
    return kept;
}

/* A dynamic layer may get a tile anywhere. */
static bool can_squeeze(const TiledMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (logic_is_dynamic(map->layers->pdata[i]))
            return false;
    return map->infinite;
}

void squeeze_grids(Job *job, const TiledMap *map, BakedLogic *logic)
{
    const Rect all = map->cells;
    logic->cell_count = (size_t)all.width * (size_t)all.height;
    logic->cell_offsets = job_array(job, sizeof(uint32_t));
    if (logic->cell_count <= LEAST_SAVING || !can_squeeze(map))
        return;
    g_array_set_size(logic->cell_offsets, (guint)(all.width + all.height));
    uint32_t *offsets = (uint32_t *)(void *)logic->cell_offsets->data;
    for (guint i = 0; i < map->layers->len; i++) {
        const TiledLayer *layer = map->layers->pdata[i];
        layout_visit(map, layer, mark, &(Marking){layer, all, offsets, offsets + all.width});
    }
    const size_t columns = number_lines(offsets, all.width, 1);
    const size_t kept = columns * number_lines(offsets + all.width, all.height, columns);
    if (kept + MAX(kept, LEAST_SAVING) <= logic->cell_count)
        logic->cell_count = kept;
    else
        g_array_set_size(logic->cell_offsets, 0);
}
