/* Goes through a map's layers from the back, and gathers those that move together. */
#include "tools/content/bake/bake.h"

#include "tools/content/bake/layout.h"
#include <math.h>

/* A repeating image that moves with the camera can be placed all over the world, to be blended
 * exactly with the layers around it. That costs the world's area, and so has limits. */
enum { PIXELS_TO_COVER = 1 << 20, MOST_PIXELS_TO_COVER = 1 << 26 };

typedef struct {
    GArray *layers; /* Placements */
    PlaneStyle style;
} Gathering;

void bake_advance_progress(Bake *bake)
{
    job_progress(bake->job, bake->name, fmin(++bake->progress / (2.0 * bake->map->layers->len), 1));
}

static void clear_placements(void *placements)
{
    g_array_unref(((Placements *)placements)->list);
}

/* Whether layers[index], which repeats, is to be placed all over the world. */
static bool should_cover(const Bake *bake, const Gathering *gathering, guint index)
{
    const Placements *layers = (const Placements *)(void *)gathering->layers->data;
    const bool flat = bake->job->request->flat;
    const bool is_at_back = index == 0 && bake->world->planes->len == 0;
    bool soft = false;
    bool has_mode = false;
    for (guint i = index + is_at_back; i < gathering->layers->len; i++) {
        soft |= layers[i].soft;
        has_mode |= layers[i].layer->mode != BLEND_NORMAL;
    }
    const int64_t area = (int64_t)bake->world->canvas.width * bake->world->canvas.height;
    if (gathering->style.parallax.x != 1 || gathering->style.parallax.y != 1)
        return false;
    if (area <= PIXELS_TO_COVER)
        return soft || flat;
    return area <= MOST_PIXELS_TO_COVER && soft && (flat || has_mode);
}

static void flush(Bake *bake, Gathering *gathering)
{
    Placements *layers = (Placements *)(void *)gathering->layers->data;
    const guint count = gathering->layers->len;
    const Rect all = {0, 0, bake->world->canvas.width, bake->world->canvas.height};
    guint first = 0;
    for (guint i = 0; i < count && job_ok(bake->job); i++) {
        const TiledLayer *layer = layers[i].layer;
        if (!layer->repeats_x && !layer->repeats_y)
            continue;
        if (should_cover(bake, gathering, i)) {
            clear_placements(&layers[i]);
            layers[i] = placements_of_layer(bake, layer, all);
        } else {
            islands_merge(bake, &layers[first], i - first, gathering->style);
            merge_repeating_image(bake, &layers[i], gathering->style);
            first = i + 1;
        }
    }
    if (first < count && job_ok(bake->job))
        islands_merge(bake, &layers[first], count - first, gathering->style);
    g_array_set_size(gathering->layers, 0);
}

static void gather(Bake *bake, Gathering *gathering, const TiledLayer *layer, PlaneStyle style)
{
    Placements placements = placements_of_layer(bake, layer, (Rect){0});
    bake_advance_progress(bake);
    if (placements.list->len == 0) {
        clear_placements(&placements);
        return;
    }
    if (style.flags != gathering->style.flags || style.parallax.x != gathering->style.parallax.x ||
        style.parallax.y != gathering->style.parallax.y)
        flush(bake, gathering);
    gathering->style = style;
    g_array_append_val(gathering->layers, placements);
}

static void bake_layers(Bake *bake)
{
    const ContentRequest *request = bake->job->request;
    g_autoptr(GArray) layers = g_array_new(false, false, sizeof(Placements));
    g_array_set_clear_func(layers, clear_placements);
    Gathering gathering = {.layers = layers};
    PlaneStyle style = {0};
    for (guint i = 0; i < bake->map->layers->len && job_ok(bake->job); i++) {
        const TiledLayer *layer = bake->map->layers->pdata[i];
        style.parallax = request->flat ? (Vector){1, 1} : layer->style.parallax;
        if (request->for_game && properties_flag(layer->style.properties, "foreground", false))
            style.flags = PACK_PLANE_FOREGROUND;
        if (request->for_game && logic_is_dynamic(layer)) {
            flush(bake, &gathering);
            logic_bake_dynamic(bake, layer, style);
        } else if (layer->style.visible) {
            gather(bake, &gathering, layer, style);
        }
    }
    flush(bake, &gathering);
}

BakedWorld *bake_world(Job *job, const char *name, const TiledMap *map)
{
    BakedWorld *world = JOB_NEW(job, BakedWorld, 1);
    *world = (BakedWorld){.map = map,
                          .canvas = layout_canvas(map),
                          .background = keyed_pixel_from_argb(map->background),
                          .planes = job_list(job),
                          .timings = job_list(job)};
    Bake bake = {.job = job,
                 .name = name,
                 .place = map->node->document->path,
                 .map = map,
                 .world = world,
                 .stamps = job_table(job, g_bytes_hash, g_bytes_equal),
                 .timing_numbers = job_table(job, NULL, NULL)};
    if (rect_is_empty(world->canvas) ||
        MAX(world->canvas.width, world->canvas.height) > MAP_MAX_PIXELS)
        NODE_FAIL(map->node, "it is %dx%d pixels, and the limits are 1 and %d a side",
                  world->canvas.width, world->canvas.height, MAP_MAX_PIXELS);
    if (job->request->for_game && job_ok(job))
        logic_collect(&bake);
    bake_layers(&bake);
    job_progress(job, name, 1);
    return job_ok(job) ? world : NULL;
}
