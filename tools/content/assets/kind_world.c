/* Worlds: Tiled's maps. */
#include "tools/content/assets/kind.h"

#include "tools/content/assets/report.h"
#include "tools/content/import/tiled/flags.h"
#include "tools/content/pack/write.h"
#include <math.h>

/* The background may fill much of the screen, and yet be in no cell. */
enum { BACKGROUND_WEIGHT = 1 << 12 };

/* A blend that is blended again needs an index too, but less of its error shows. */
static const double covered_weight = 0.3;

typedef struct {
    const BakedWorld *world;
    GArray *cells;      /* Art: those of every plane */
    GHashTable *sheets; /* see write_logic() */
} WorldAsset;

static bool recognises(const Source *source)
{
    return source_has_root(source, "map");
}

static void load(const Source *source, Asset *asset)
{
    Job *job = source->job;
    if (source->setting && !flags_tick(source->document, source->setting))
        return;
    const TiledMap *map = map_read(source->document);
    const BakedWorld *world = map ? bake_world(job, source->name, map) : NULL;
    if (!world)
        return;
    WorldAsset *baked = JOB_NEW(job, WorldAsset, 1);
    *baked = (WorldAsset){world, job_array(job, sizeof(Art)), job_table(job, NULL, NULL)};
    for (guint i = 0; i < world->planes->len; i++) {
        const BakedPlane *plane = world->planes->pdata[i];
        g_array_append_vals(baked->cells, plane->cells->data, plane->cells->len);
    }
    asset->baked = baked;
}

/* If blends fill the world, they weigh twice as much as all its cells. If they cover only a part,
 * they may still fill a screen, so their weight falls only with the square root of that part. */
static void request_soft_alpha(Colours *colours, const BakedWorld *world)
{
    double pixels = BACKGROUND_WEIGHT;
    bool has_soft_alpha = false;
    for (guint i = 0; i < world->planes->len; i++) {
        const BakedPlane *plane = world->planes->pdata[i];
        const PackPlane *header = &plane->header;
        pixels += (double)header->still_count * header->cell_width * header->cell_height;
        has_soft_alpha |= header->translucent_count > 0;
        for (guint cell = 0; cell < header->translucent_count; cell++)
            colours_count_translucent(colours, g_array_index(plane->cells, Art, cell), false);
    }
    if (has_soft_alpha) {
        const WorldBlends blends = bake_blends(colours->job, world);
        const double weight = 2 * pixels * sqrt(blends.share) / (double)MAX(blends.shown.count, 1);
        colours_count_scenery(colours, blends.shown, weight);
        colours_count_scenery(colours, blends.covered, weight * covered_weight);
    }
}

static void request_colours(const Asset *asset)
{
    const WorldAsset *baked = asset->baked;
    for (guint i = 0; i < baked->cells->len; i++)
        colours_count_scenery(asset->colours, g_array_index(baked->cells, Art, i), 1);
    colours_count_scenery(asset->colours, (Art){&baked->world->background, 1, false},
                          BACKGROUND_WEIGHT);
    request_soft_alpha(asset->colours, baked->world);
}

/* The index of the tileset's sheet in the owner's palette group. It is added if it is missing. */
static guint find_or_add_sheet(Assets *assets, const Asset *owner, Tileset *tileset)
{
    const guint count = assets->list->len;
    for (guint i = 0; i < count; i++) {
        const Asset *asset = assets->list->pdata[i];
        if (asset->kind == ASSET_PICTURE && asset->colours == owner->colours &&
            ((const BakedPicture *)asset->baked)->tileset == tileset)
            return i;
    }
    const BakedPicture *sheet = bake_tileset(assets->job, tileset);
    if (sheet)
        assets_add(assets, (Asset){.kind = ASSET_PICTURE,
                                   .name = tileset->name,
                                   .path = owner->path,
                                   .baked = sheet,
                                   .is_private = true});
    return count;
}

/* A game draws the sprite objects itself, so it needs their tilesets as sheets. */
static void add_sheets(Assets *assets, const Asset *asset)
{
    const WorldAsset *baked = asset->baked;
    const GPtrArray *layers = baked->world->map->layers;
    for (guint i = 0; assets->job->request->for_game && i < layers->len; i++) {
        const TiledLayer *layer = layers->pdata[i];
        for (guint j = 0; layer->objects && j < layer->objects->len && job_ok(assets->job); j++) {
            const TiledObject *object = &g_array_index(layer->objects, TiledObject, j);
            if (!object_is_sprite(layer, object))
                continue;
            const guint index = find_or_add_sheet(assets, asset, object->tile->tileset);
            g_hash_table_insert(baked->sheets, object->tile->tileset, GUINT_TO_POINTER(index));
        }
    }
}

static void write_record(Writer *writer, const Asset *asset, PackList *record)
{
    const WorldAsset *baked = asset->baked;
    PackWorld *world = WRITER_LIST(writer, record, PackWorld, 1);
    write_world(writer, asset->colours, baked->world, world);
    if (writer->job->request->for_game)
        write_logic(writer, baked->world, baked->sheets, world);
}

static void describe(const Asset *asset, GString *report)
{
    const WorldAsset *baked = asset->baked;
    const BakedWorld *world = baked->world;
    size_t animations = 0;
    size_t translucent = 0;
    for (guint i = 0; i < world->planes->len; i++) {
        const BakedPlane *plane = world->planes->pdata[i];
        animations += plane->animations->len;
        translucent += plane->header.translucent_count;
    }
    g_string_append_printf(report, "map of %dx%d pixels", world->canvas.width,
                           world->canvas.height);
    report_count(report, world->planes->len, "plane");
    report_count(report, baked->cells->len, "distinct cell");
    if (animations > 0)
        report_count(report, animations, "animation");
    report_fit(report, asset->colours, (const Art *)(void *)baked->cells->data, baked->cells->len);
    if (translucent > 0) {
        report_count(report, translucent, "translucent cell");
        report_error(report, bake_blend_error(world, asset->colours));
    }
    if (asset->colours->job->request->shades_colours) {
        g_string_append(report, ", shades");
        report_error(report, colours_shade_error(asset->colours));
    }
}

const KindHandler kind_world = {
    .files = (const char *const[]){"a Tiled map", NULL},
    .takes_setting = true,
    .recognises = recognises,
    .load = load,
    .request_colours = request_colours,
    .add_dependencies = add_sheets,
    .write = write_record,
    .describe = describe,
};
