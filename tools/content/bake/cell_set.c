/* See cell_set.h. */
#include "tools/content/bake/cell_set.h"

#include "tools/content/palette/blending.h"
#include <string.h>

/* In the order of their final ids. */
typedef enum {
    CELL_TRANSLUCENT,
    CELL_PARTIAL,
    CELL_SOLID,
    CELL_ANIMATED,
    CELL_KIND_COUNT
} CellKind;

typedef struct {
    CellKind kind;
    uint16_t id;
    Art art;
    PackAnimation animation;
} Cell;

struct CellSet {
    const Stacks *stacks;
    CellOptions options;
    Job *job;
    size_t area;
    GPtrArray *cells;   /* Cell, by provisional id less 1 */
    GHashTable *stills; /* Cell, by its pixels */
    GArray *steps;      /* uint16_t */
    uint32_t *ids;      /* by stack: 1 + its provisional id, or 0 if it has none yet */
    uint16_t *final_ids;
    GPtrArray *parts; /* Stack: the stack that is being blended, from its top stamp down */
    Image scratch;
    pixman_image_t *target;
};

static guint hash_still(const void *pointer)
{
    const Art *art = &((const Cell *)pointer)->art;
    guint hash = 0;
    for (size_t i = 0; i < art->count; i++)
        hash = hash * 31 + art->pixels[i];
    return hash;
}

static gboolean stills_equal(const void *first, const void *second)
{
    const Art *a = &((const Cell *)first)->art;
    return !memcmp(a->pixels, ((const Cell *)second)->art.pixels, a->count * sizeof *a->pixels);
}

CellSet *cell_set_new(const Stacks *stacks, CellOptions options)
{
    const Size size = stacks->geometry.cell;
    CellSet *set = g_new0(CellSet, 1);
    set->stacks = stacks;
    set->options = options;
    set->job = stacks->bake->job;
    set->area = (size_t)size.width * (size_t)size.height;
    set->cells = g_ptr_array_new_with_free_func(g_free);
    set->stills = g_hash_table_new(hash_still, stills_equal);
    set->steps = job_array(set->job, sizeof(uint16_t));
    set->ids = g_new0(uint32_t, stacks->all->len);
    set->parts = g_ptr_array_new();
    set->scratch = (Image){size.width, size.height, g_new(uint32_t, set->area)};
    set->target = stamp_wrap_image(&set->scratch, image_rect(&set->scratch));
    return set;
}

void cell_set_free(CellSet *set)
{
    pixman_image_unref(set->target);
    g_free(set->scratch.pixels);
    g_ptr_array_unref(set->parts);
    g_free(set->final_ids);
    g_free(set->ids);
    g_hash_table_unref(set->stills);
    g_ptr_array_unref(set->cells);
    g_free(set);
}

static Cell *add_cell(CellSet *set, Cell cell)
{
    cell.id = (uint16_t)(set->cells->len + 1);
    g_ptr_array_add(set->cells, g_memdup2(&cell, sizeof cell));
    return set->cells->pdata[cell.id - 1];
}

/* Draws the stack over the colour `ground`. `target` holds the cell's rows from `top` on. Returns
 * false if a stamp has a blend mode and what is below it is not opaque. */
static bool composite(const CellSet *set, pixman_image_t *target, int top, uint32_t ground,
                      uint32_t milliseconds)
{
    uint32_t *pixels = pixman_image_get_data(target);
    for (int i = set->scratch.width * pixman_image_get_height(target); i-- > 0;)
        pixels[i] = ground;
    for (guint i = set->parts->len; i-- > 0;) {
        const Stack *stack = set->parts->pdata[i];
        const Timing *timing = stack->stamp->timing;
        const StampStep step =
            stack->stamp->steps[timing ? timing_step_at(timing, milliseconds) : 0];
        const Point at = {stack->at.x, stack->at.y - top};
        if (step.image && !stamp_draw(stack->stamp, step, target, at))
            return false;
    }
    return true;
}

static bool spend_on_blending(const CellSet *set, unsigned times)
{
    return job_spend(set->job, set->stacks->bake->place, LIMIT_BLENDED_PIXELS,
                     set->area * (set->parts->len + 1) * times);
}

/* For a blend mode over another plane, where the colour below is not known: draws the stack over
 * each grey, to get a curve for each pixel (blending.h). Curves are large, so it takes a few rows
 * at a time. */
static void blend_into_curves(const CellSet *set, uint32_t milliseconds)
{
    enum { ROWS = 16 };
    const int width = set->scratch.width;
    for (int top = 0; top < set->scratch.height; top += ROWS) {
        const Rect rows = {0, top, width, MIN(ROWS, set->scratch.height - top)};
        const size_t count = (size_t)rows.width * (size_t)rows.height;
        pixman_image_t *target = stamp_wrap_image(&set->scratch, rows);
        uint32_t *pixels = pixman_image_get_data(target);
        g_autofree Curve *curves = g_new(Curve, count);
        for (int point = 0; point < CURVE_POINTS; point++) {
            composite(set, target, top, curve_grey(point), milliseconds);
            for (size_t i = 0; i < count; i++)
                curves[i].over[point] = pixels[i];
        }
        for (size_t i = 0; i < count; i++)
            pixels[i] =
                blending_add_curve(blending_of(set->job), set->stacks->bake->place, &curves[i]);
        pixman_image_unref(target);
    }
}

/* The stack's pixels, in the scratch image's memory. NULL on a fault. */
static Pixel *blend(const CellSet *set, uint32_t milliseconds)
{
    const uint32_t ground = set->options.on_background ? set->stacks->bake->map->background : 0;
    Pixel *pixels = set->scratch.pixels;
    if (!spend_on_blending(set, 1))
        return NULL;
    if (composite(set, set->target, 0, ground, milliseconds)) {
        blending_remember(blending_of(set->job), set->scratch.pixels, set->area);
        for (size_t i = 0; i < set->area; i++)
            pixels[i] = pixel_from_argb(pixels[i]);
    } else if (spend_on_blending(set, CURVE_POINTS)) {
        blend_into_curves(set, milliseconds);
    }
    return job_ok(set->job) ? pixels : NULL;
}

static uint16_t add_still(CellSet *set, uint32_t milliseconds)
{
    Bake *bake = set->stacks->bake;
    const Pixel *pixels = blend(set, milliseconds);
    if (!pixels)
        return 0;
    size_t clear = 0;
    bool translucent = false;
    for (size_t i = 0; i < set->area; i++) {
        translucent |= pixel_is_translucent(pixels[i]);
        clear += pixels[i] == PIXEL_CLEAR;
    }
    if (clear == set->area && !set->options.keeps_blanks)
        return 0;

    const CellKind kind = translucent ? CELL_TRANSLUCENT : clear > 0 ? CELL_PARTIAL : CELL_SOLID;
    Cell cell = {.kind = kind, .art = {pixels, set->area, kind != CELL_SOLID}};
    const Cell *known = g_hash_table_lookup(set->stills, &cell);
    if (known)
        return known->id;
    if (!job_spend(set->job, bake->place, LIMIT_BAKED_PIXELS, set->area))
        return 0;
    cell.art.pixels = job_own(set->job, g_memdup2(pixels, set->area * sizeof *pixels), g_free);
    g_hash_table_add(set->stills, add_cell(set, cell));
    return (uint16_t)set->cells->len;
}

static uint32_t timing_number(Bake *bake, const Timing *timing)
{
    GPtrArray *timings = bake->world->timings;
    if (!g_hash_table_contains(bake->timing_numbers, timing)) {
        g_hash_table_insert(bake->timing_numbers, (void *)timing, GUINT_TO_POINTER(timings->len));
        g_ptr_array_add(timings, (void *)timing);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(bake->timing_numbers, timing));
}

static uint16_t add_animation(CellSet *set, const Timing *timing)
{
    const guint first = set->steps->len;
    const uint16_t opening = add_still(set, 0);
    g_array_append_val(set->steps, opening);
    bool changes = false;
    for (guint i = 1; i < timing->count; i++) {
        const uint16_t id = add_still(set, timing->ends[i - 1]);
        g_array_append_val(set->steps, id);
        changes |= id != opening;
    }
    if (!changes) {
        g_array_set_size(set->steps, first);
        return opening;
    }
    const PackAnimation animation = {timing_number(set->stacks->bake, timing), first};
    return add_cell(set, (Cell){.kind = CELL_ANIMATED, .animation = animation})->id;
}

bool cell_set_add(CellSet *set, uint32_t stack, uint16_t *id)
{
    if (set->ids[stack] == 0) {
        if (set->cells->len == PACK_MAX_ID || !job_ok(set->job))
            return false;
        g_ptr_array_set_size(set->parts, 0);
        for (const Stack *part = stacks_at(set->stacks, stack);
             part->stamp && part->pass >= set->options.pass;
             part = stacks_at(set->stacks, part->below))
            if (part->pass == set->options.pass)
                g_ptr_array_add(set->parts, (void *)part);
        const Timing *timing =
            set->parts->len > 0 ? ((const Stack *)set->parts->pdata[0])->timing : NULL;
        if (set->cells->len + (timing ? timing->count : 0) >= PACK_MAX_ID)
            return false;
        set->ids[stack] = 1U + (timing ? add_animation(set, timing) : add_still(set, 0));
    }
    *id = (uint16_t)(set->ids[stack] - 1);
    return true;
}

const uint16_t *cell_set_finish(CellSet *set, BakedPlane *plane)
{
    plane->cells = job_array(set->job, sizeof(Art));
    plane->animations = job_array(set->job, sizeof(PackAnimation));
    plane->steps = set->steps;
    set->final_ids = g_new0(uint16_t, set->cells->len + 1);
    uint16_t last_id = 0;
    for (CellKind kind = CELL_TRANSLUCENT; kind < CELL_KIND_COUNT; kind++) {
        for (guint i = 0; i < set->cells->len; i++) {
            const Cell *cell = set->cells->pdata[i];
            if (cell->kind != kind)
                continue;
            set->final_ids[cell->id] = ++last_id;
            plane->header.translucent_count += kind == CELL_TRANSLUCENT;
            plane->header.partial_count += kind <= CELL_PARTIAL;
            if (kind == CELL_ANIMATED)
                g_array_append_val(plane->animations, cell->animation);
            else
                g_array_append_val(plane->cells, cell->art);
        }
    }
    plane->header.still_count = plane->cells->len;
    for (guint i = 0; i < set->steps->len; i++) {
        uint16_t *step = &g_array_index(set->steps, uint16_t, i);
        *step = set->final_ids[*step];
    }
    return set->final_ids;
}
