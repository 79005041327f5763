/* Makes the spatial hash of the objects' shapes: see PackBuckets. */
#include "tools/content/bake/logic.h"

enum {
    LEAST_SHIFT = 5, /* squares of 32 pixels */

    /* The squares are made larger until there are at most ENTRIES_A_SHAPE entries for each shape,
     * plus SPARE_ENTRIES. */
    SPARE_ENTRIES = 1 << 14,
    ENTRIES_A_SHAPE = 10,
};

/* The squares that the bounds touch, with the margin. */
static Edges squares_of(Edges bounds, uint32_t shift)
{
    return (Edges){(bounds.left - PACK_BUCKET_MARGIN) >> shift,
                   (bounds.top - PACK_BUCKET_MARGIN) >> shift, ((bounds.right - 1) >> shift) + 1,
                   ((bounds.bottom - 1) >> shift) + 1};
}

static uint64_t count_entries(const PackShape *shapes, guint count, uint32_t shift)
{
    uint64_t entries = 0;
    for (guint i = 0; i < count; i++) {
        const Edges squares = squares_of(shapes[i].bounds, shift);
        entries +=
            (uint64_t)(squares.right - squares.left) * (uint64_t)(squares.bottom - squares.top);
    }
    return entries;
}

static uint32_t bits_for(int count)
{
    return count > 1 ? g_bit_storage((gulong)count - 1) : 0;
}

static PackBuckets choose_table(const GArray *all_shapes, guint first)
{
    PackBuckets table = {.shift = LEAST_SHIFT};
    if (first == all_shapes->len)
        return table;
    const PackShape *shapes = &g_array_index(all_shapes, PackShape, first);
    const guint count = all_shapes->len - first;
    while (count_entries(shapes, count, table.shift) >
           (uint64_t)count * ENTRIES_A_SHAPE + SPARE_ENTRIES)
        table.shift++;
    Edges all = shapes[0].bounds;
    for (guint i = 1; i < count; i++)
        all = edges_union(all, shapes[i].bounds);
    all = squares_of(all, table.shift);
    table.column_bits = bits_for(all.right - all.left);
    table.row_bits = bits_for(all.bottom - all.top);
    const uint32_t most_bits =
        MIN(g_bit_storage(count_entries(shapes, count, table.shift)), PACK_MAX_BUCKET_BITS);
    while (table.column_bits + table.row_bits > most_bits)
        --*(table.column_bits > table.row_bits ? &table.column_bits : &table.row_bits);
    return table;
}

/* One of the two passes of a counting sort. In the first, `listed` is NULL, and `marks` counts the
 * shapes in each bucket. In the second, `marks` has where each bucket ends in `listed`, and the
 * bucket is filled backwards from there. */
static void enter(const PackBuckets *table, Edges bounds, uint32_t index, uint32_t *marks,
                  uint32_t *listed)
{
    const int columns = 1 << table->column_bits;
    const int rows = 1 << table->row_bits;
    const Edges squares = squares_of(bounds, table->shift);
    for (int y = squares.top; y < MIN(squares.bottom, squares.top + rows); y++) {
        for (int x = squares.left; x < MIN(squares.right, squares.left + columns); x++) {
            uint32_t *mark = &marks[(y & (rows - 1)) * columns + (x & (columns - 1))];
            if (listed)
                listed[--*mark] = index;
            else
                ++*mark;
        }
    }
}

void buckets_fill(Job *job, BakedSolids *solids, guint first)
{
    const PackShape *shapes = (const PackShape *)(void *)solids->shapes->data;
    const guint end = solids->shapes->len;
    const PackBuckets table = choose_table(solids->shapes, first);
    const guint count = 1U << (table.column_bits + table.row_bits);
    solids->header.buckets = table;
    solids->bucket_starts = g_array_set_size(job_array(job, sizeof(uint32_t)), count + 1);
    uint32_t *marks = (uint32_t *)(void *)solids->bucket_starts->data;
    for (guint i = first; i < end; i++)
        enter(&table, shapes[i].bounds, i, marks, NULL);
    for (guint i = 0; i < count; i++)
        marks[i + 1] += marks[i];
    solids->bucket_shapes = g_array_set_size(job_array(job, sizeof(uint32_t)), marks[count]);
    for (guint i = first; i < end; i++)
        enter(&table, shapes[i].bounds, i, marks, (uint32_t *)(void *)solids->bucket_shapes->data);
}
