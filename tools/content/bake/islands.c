/* A plane stores an id for every cell in its bounds, even an empty one. So a layer whose content
 * lies far apart is cut along its empty gaps into islands, and each gets its own planes.
 *
 *     +---------------------+        +--+
 *     |##                   |   ->   |##|            +---+
 *     |                  ###|        +--+            |###|
 *     +---------------------+                        +---+
 */
#include "tools/content/bake/bake.h"

#include "engine/draw/clip.h"

enum {
    LEAST_SAVING = 1 << 16, /* in cells; both islands may store the same art */
    MOST_ISLANDS = 128,     /* since each plane takes a little time in every frame */
    LEAST_CELL_AREA = 8 * 8,
    PATCH_SIDE = 256,
    LEAST_MARGIN = 32, /* pixels, plus two tiles: keeps islands' cells from overlapping */
};

/* To keep the search short, it works on patches. A patch is the bounding box of the placements that
 * start in one square of PATCH_SIDE. */
typedef struct {
    Rect *patches;
    guint count;
    Rect bounds;

    /* The best place to cut: after so many patches, in order of x or of y. */
    guint cut;
    bool is_cut_by_x;
    int64_t saving; /* in pixels */
} Island;

static int64_t area_of(Rect rect)
{
    return (int64_t)rect.width * rect.height;
}

static GArray *find_patches(const Placements *layers, size_t count)
{
    GArray *patches = g_array_new(false, true, sizeof(Rect));
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (const Placements *layer = layers; layer < layers + count; layer++) {
        for (guint i = 0; i < layer->list->len; i++) {
            const Rect box = placement_box(g_array_index(layer->list, Placement, i));
            void *square =
                GSIZE_TO_POINTER((int64_t)floor_divide(box.y, PATCH_SIDE) * (MAP_MAX_PIXELS + 1) +
                                 floor_divide(box.x, PATCH_SIDE));
            guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, square));
            if (number == 0) {
                number = g_array_set_size(patches, patches->len + 1)->len;
                g_hash_table_insert(numbers, square, GUINT_TO_POINTER(number));
            }
            Rect *patch = &g_array_index(patches, Rect, number - 1);
            *patch = rect_union(*patch, box);
        }
    }
    return patches;
}

static int compare_x(const void *a, const void *b)
{
    return ((const Rect *)a)->x - ((const Rect *)b)->x;
}

static int compare_y(const void *a, const void *b)
{
    return ((const Rect *)a)->y - ((const Rect *)b)->y;
}

static void sort_patches(const Island *island, bool by_x)
{
    qsort(island->patches, island->count, sizeof(Rect), by_x ? compare_x : compare_y);
}

static void try_cuts(Island *island, bool by_x, int least_gap)
{
    sort_patches(island, by_x);
    Rect *from = g_new0(Rect, island->count + 1); /* from[i] bounds the patches from i on */
    for (guint i = island->count; i-- > 0;)
        from[i] = rect_union(from[i + 1], island->patches[i]);
    island->bounds = from[0];
    Rect before = {0};
    for (guint i = 1; i < island->count; i++) {
        before = rect_union(before, island->patches[i - 1]);
        const int gap =
            by_x ? from[i].x - before.x - before.width : from[i].y - before.y - before.height;
        const int64_t saving = area_of(island->bounds) - area_of(before) - area_of(from[i]);
        if (gap >= least_gap && saving > island->saving) {
            island->cut = i;
            island->is_cut_by_x = by_x;
            island->saving = saving;
        }
    }
    g_free(from);
}

static Island island_of(Rect *patches, guint count, int least_gap)
{
    Island island = {.patches = patches, .count = count};
    try_cuts(&island, true, least_gap);
    try_cuts(&island, false, least_gap);
    return island;
}

/* Makes the cuts that save the most first. Returns the number of islands. */
static int cut_up(GArray *patches, int least_gap, int64_t least_saving, Island *islands)
{
    islands[0] = island_of((Rect *)(void *)patches->data, patches->len, least_gap);
    for (int count = 1;; count++) {
        Island *best = islands;
        for (int i = 1; i < count; i++)
            best = islands[i].saving > best->saving ? &islands[i] : best;
        if (count == MOST_ISLANDS || best->saving < least_saving)
            return count;
        sort_patches(best, best->is_cut_by_x);
        islands[count] = island_of(best->patches + best->cut, best->count - best->cut, least_gap);
        *best = island_of(best->patches, best->cut, least_gap);
    }
}

static void merge_within(Bake *bake, const Placements *layers, size_t count, PlaneStyle style,
                         Rect bounds)
{
    Placements *parts = g_new(Placements, count);
    size_t kept = 0;
    for (const Placements *layer = layers; layer < layers + count; layer++) {
        Placements part = {.layer = layer->layer,
                           .list = g_array_new(false, false, sizeof(Placement))};
        for (guint i = 0; i < layer->list->len; i++) {
            const Placement placement = g_array_index(layer->list, Placement, i);
            if (rect_contains(bounds, rect_corner(placement_box(placement))))
                placements_add(&part, placement);
        }
        part.distinct_pixels = MIN(layer->distinct_pixels, part.pixels);
        if (part.list->len > 0)
            parts[kept++] = part;
        else
            g_array_unref(part.list);
    }
    merge_layers(bake, parts, kept, style);
    while (kept > 0)
        g_array_unref(parts[--kept].list);
    g_free(parts);
}

void islands_merge(Bake *bake, const Placements *layers, size_t count, PlaneStyle style)
{
    const Size tile = bake->map->tile_size;
    const int64_t least_saving =
        (int64_t)LEAST_SAVING * MAX(tile.width * tile.height, LEAST_CELL_AREA);
    Rect bounds = {0};
    int64_t filled = 0;
    for (size_t i = 0; i < count; i++) {
        bounds = rect_union(bounds, layers[i].bounds);
        filled = MAX(filled, (int64_t)layers[i].pixels);
    }
    if (area_of(bounds) - filled < least_saving) {
        merge_layers(bake, layers, count, style);
        return;
    }
    g_autoptr(GArray) patches = find_patches(layers, count);
    const int margin = LEAST_MARGIN + 2 * MAX(tile.width, tile.height) + bake->map->hex_side;
    Island islands[MOST_ISLANDS];
    const int island_count = cut_up(patches, 2 * margin, least_saving, islands);
    const bool is_at_back = bake->world->planes->len == 0;
    for (int i = 0; i < island_count && job_ok(bake->job); i++) {
        style.back_plane = is_at_back ? bake->world->planes->len : 0;
        merge_within(bake, layers, count, style, islands[i].bounds);
    }
}
