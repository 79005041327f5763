/* Bakes files as the command does, opens the pack with the engine, and shows what is in it. It
 * lets the tests see a whole map, and its logic, in milliseconds and under the sanitizers.
 *
 *     probe [OPTION...] FILE...
 *
 * It prints a JSON description, and leaves in the current folder `pack`, and for asset N its
 * indices in `N.pixels`. A fault goes to stderr, with exit status 2. */
#include "engine/draw/sheet.h"
#include "engine/world/view.h"
#include "tests/support/platform.h"
#include "tests/tools/content/probe_logic.h"
#include "tests/tools/content/probe_sound.h"
#include "tests/tools/content/probe_typeface.h"
#include "tools/content/content.h"
#include <jansson.h>
#include <tileboot/fixed.h>

enum { EXIT_REFUSED = 2 };

static int ticks;
static Rect window; /* the whole world if it is empty */
static char **changes;
static char *calls; /* a file for probe_calls() */

static void save(const char *path, const void *bytes, size_t size)
{
    g_assert(
        g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static json_t *describe_surface(const Surface *surface, uint32_t number)
{
    g_autofree char *path = g_strdup_printf("%u.pixels", number);
    save(path, surface->pixels, (size_t)surface->width * (size_t)surface->height);
    return json_pack("{si si}", "width", surface->width, "height", surface->height);
}

static json_t *describe_plane(const PackPlane *plane)
{
    return json_pack("{s[ii] s[ii] si si si si s[ff]}", "cell", plane->cell_width,
                     plane->cell_height, "grid", plane->columns, plane->rows, "partial",
                     plane->partial_count, "still", plane->still_count, "animations",
                     plane->animations.count, "flags", plane->flags, "parallax",
                     (double)plane->parallax_x / FIXED_ONE, (double)plane->parallax_y / FIXED_ONE);
}

static json_t *add_list(json_t *object, const char *key)
{
    json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

static Surface draw_world(World *world)
{
    /* Each change is a layer's name and a tile's class, for its cell (0, 0). */
    for (char **change = changes; change && change[0] && change[1]; change += 2)
        layer_set_tile(world_layer(world, change[0]), (Point){0, 0}, world_tile(world, change[1]));
    const Size size =
        rect_is_empty(window) ? world_size(world) : (Size){window.width, window.height};
    const Surface surface = surface_new(size);
    View *view = view_open(world, size);
    view_move_to(view, rect_corner(window));
    for (int i = 0; i < ticks; i++)
        view_tick(view);
    view_draw(&surface, view);
    return surface;
}

static json_t *describe_world(const Pack *pack, const PackWorld *record, uint32_t number)
{
    World *world = world_open(pack, record);
    const Surface surface = draw_world(world);
    json_t *result = describe_surface(&surface, number);
    probe_logic(result, world);
    if (calls)
        json_object_set_new(result, "results", probe_calls(world, calls));
    json_object_set_new(result, "grid_corner", json_pack("[ii]", record->grid_x, record->grid_y));
    json_object_set_new(result, "parallax_origin",
                        json_pack("[ii]", record->parallax_origin_x, record->parallax_origin_y));
    json_t *list = add_list(result, "planes");
    for (uint32_t i = 0; i < record->planes.count; i++)
        json_array_append_new(list,
                              describe_plane((const PackPlane *)pack_items(&record->planes) + i));
    return result;
}

static void add_bytes(json_t *object, const char *key, const PackList *bytes)
{
    json_t *list = add_list(object, key);
    for (uint32_t i = 0; i < bytes->count; i++)
        json_array_append_new(list, json_integer(((const uint8_t *)pack_items(bytes))[i]));
}

static json_t *describe_picture(const PackPicture *record, uint32_t number)
{
    const Surface surface = sheet_surface(record);
    json_t *result = describe_surface(&surface, number);
    add_bytes(result, "blend_indices", &record->soft_alpha.pixels);
    add_bytes(result, "blend_table", &record->soft_alpha.table);
    json_t *frames = add_list(result, "frames");
    const PackFrame *frame = pack_items(&record->frames);
    for (uint32_t i = 0; i < record->frames.count; i++, frame++) {
        json_t *steps = json_array();
        for (uint32_t step = 0; step < frame->steps.count; step++)
            json_array_append_new(
                steps, json_pack("[ii]", ((const uint32_t *)pack_items(&frame->steps))[step],
                                 ((const uint32_t *)pack_items(&frame->ends))[step]));
        json_array_append_new(frames, json_pack("{s[iiii] ss so}", "box", frame->x, frame->y,
                                                frame->width, frame->height, "name",
                                                pack_text(&frame->name), "steps", steps));
    }
    return result;
}

static json_t *describe_record(const Pack *pack, const PackAsset *asset, uint32_t index)
{
    switch ((AssetKind)asset->kind) {
    case ASSET_WORLD:
        return describe_world(pack, pack_items(&asset->record), index);
    case ASSET_PICTURE:
        return describe_picture(pack_items(&asset->record), index);
    case ASSET_TYPEFACE:
        return describe_surface(draw_typeface(pack, pack_items(&asset->record)), index);
    case ASSET_DATA:
        return describe_surface(&(Surface){0}, index); /* the tests read it with a game */
    case ASSET_SOUND:
        return describe_sound(pack_items(&asset->record), index, ticks);
    }
    return NULL;
}

/* The tests number worlds 0, pictures 1 and private pictures 2. Other kinds go by their nouns. */
static json_t *describe_type(const PackAsset *asset)
{
    enum { OBJECT_SHEET = 2 };
    if (asset->kind > ASSET_PICTURE)
        return json_string(pack_kind(asset->kind).noun);
    return json_integer(asset->flags & PACK_ASSET_PRIVATE ? OBJECT_SHEET : asset->kind);
}

static json_t *describe_pack(const Pack *pack, const char *report)
{
    json_t *result = json_pack("{ss}", "report", report);
    json_t *list = add_list(result, "assets");
    const PackAsset *asset = pack_items(&pack->assets);
    for (uint32_t i = 0; i < pack->assets.count; i++, asset++) {
        json_t *item = describe_record(pack, asset, i);
        json_object_update_new(item,
                               json_pack("{ss so si}", "name", pack_text(&asset->name), "type",
                                         describe_type(asset), "group", asset->palette));
        json_array_append_new(list, item);
    }
    save("palettes", pack_items(&pack->palettes), pack->palettes.count * sizeof(Palette));
    return result;
}

int main(int argc, char **argv)
{
    static gboolean flat, for_game, mixes, shades;
    static char *palette, *colour_key;
    static char **files;
    const GOptionEntry entries[] = {
        {"flat", 0, 0, G_OPTION_ARG_NONE, &flat, NULL, NULL},
        {"game", 0, 0, G_OPTION_ARG_NONE, &for_game, NULL, NULL},
        {"mixes", 0, 0, G_OPTION_ARG_NONE, &mixes, NULL, NULL},
        {"shades", 0, 0, G_OPTION_ARG_NONE, &shades, NULL, NULL},
        {"palette", 0, 0, G_OPTION_ARG_FILENAME, &palette, NULL, NULL},
        {"colour-key", 0, 0, G_OPTION_ARG_FILENAME, &colour_key, NULL, NULL},
        {"ticks", 0, 0, G_OPTION_ARG_INT, &ticks, NULL, NULL},
        {"x", 0, 0, G_OPTION_ARG_INT, &window.x, NULL, NULL},
        {"y", 0, 0, G_OPTION_ARG_INT, &window.y, NULL, NULL},
        {"width", 0, 0, G_OPTION_ARG_INT, &window.width, NULL, NULL},
        {"height", 0, 0, G_OPTION_ARG_INT, &window.height, NULL, NULL},
        {"change", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &changes, NULL, NULL},
        {"calls", 0, 0, G_OPTION_ARG_FILENAME, &calls, NULL, NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    g_assert(g_option_context_parse(context, &argc, &argv, NULL));

    const ContentRequest request = {.files = (const char *const *)files,
                                    .palette_file = palette,
                                    .colour_key = colour_key,
                                    .flat = flat,
                                    .for_game = for_game,
                                    .mixes_colours = mixes,
                                    .shades_colours = shades};
    g_autoptr(GString) report = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = content_build_pack(&request, report, &error);
    if (!bytes) {
        (void)fprintf(stderr, "%s\n", error->message);
        return EXIT_REFUSED;
    }
    const Pack *pack = g_bytes_get_data(bytes, NULL);
    g_assert_cmpstr(pack_check(pack, g_bytes_get_size(bytes)), ==, NULL);
    save("pack", pack, pack->size);
    json_t *description = describe_pack(pack, report->str);
    json_dumpf(description, stdout, JSON_COMPACT);
    json_decref(description);
    memory_release();
    return EXIT_SUCCESS;
}
