/* See exercise.h. */
#include "tests/fuzz/exercise.h"

#include "engine/draw/sheet.h"
#include "engine/text/typeface.h"
#include "engine/world/pack_memory.h"
#include "engine/world/view.h"
#include "formats/pack_data.h"
#include "tests/support/platform.h"
#include <stdio.h>
#include <tileboot/mover.h>
#include <tileboot/style.h>

/* A pack may ask for any amount of memory; a PC with less says so and stops. */
enum { MOST_MEMORY = 4 << 20, MOST_FRAMES = 64, TICKS_A_MOVE = 5 };

static const Size screen_size = {72, 40};

static void exercise_sheet(const Surface *screen, const Sheet *sheet)
{
    for (int i = 0; i < MIN(sheet_frame_count(sheet), MOST_FRAMES); i++) {
        if (((const PackFrame *)pack_items(&sheet->record->frames))[i].width == 0)
            continue;
        sprite_draw(screen, sheet_frame(sheet, i), (Point){i - 3, 5 - i}, (Flip)(i % 4));
        sprite_draw(screen, sheet_animate(sheet, i, 7U * (uint32_t)i), (Point){i, i}, FLIP_NONE);
        sprite_draw_styled(screen, sheet_frame(sheet, i), (Point){9, i},
                           (SpriteStyle){.scale = 9000 * (i + 1), .angle = 100 * i});
    }
}

static void exercise_moves(const World *world)
{
    static const Point steps[] = {{40, 30}, {-9, 2}, {5, -7}, {3, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        Rect box = {1 + 9 * (int)i, 2, 7, 9};
        mover_step(
            &(Mover){.box = box, .speed = point_scale(steps[i], FIXED_ONE), .top_down = true},
            world);
        world_move(world, &box, steps[i]);
        world_touches_solid(world, box);
    }
}

static void exercise_logic(const Surface *screen, World *world)
{
    for (const Object *object = NULL; (object = world_next_object(world, NULL, object));) {
        property_int(object->properties, "stats.speed", 0);
        property_object(object->properties, "target");
        property_text(property_item(object->properties, "loot", 1), "", "");
        if (object->sheet)
            sprite_draw(screen, sheet_frame(object->sheet, object->frame), (Point){1, 1},
                        object->flip);
    }
    exercise_moves(world);
    for (uint32_t i = 0; i < world->record->layers.count; i++) {
        Layer *layer = &world->layers[i];
        layer_set_solid(layer, true);
        if (layer->own_grid)
            layer_set_tile(layer, (Point){0, 0}, layer_tile(layer, (Point){1, 1}));
    }
    exercise_moves(world);
}

static void exercise_world(const Surface *screen, World *world)
{
    const Size size = world_size(world);
    const Point stops[] = {
        {0, 0}, {1, 2}, {size.width / 2, size.height / 2}, {size.width, size.height}};
    View *view = view_open(world, screen_size);
    for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
        view_move_to(view, stops[i]);
        for (int tick = 0; tick < TICKS_A_MOVE; tick++)
            view_tick(view);
        view_draw(screen, view);
    }
    exercise_logic(screen, world);
    view_draw(screen, view);
}

static void exercise_data(const PackData *data)
{
    g_assert(strlen(pack_items(&data->bytes)) < data->bytes.count);
    g_assert(strlen(pack_text(&data->path)) <= data->path.count);
}

static void exercise_typeface(const Surface *screen, const Pack *pack, const PackTypeface *record)
{
    const PackAsset *assets = pack_items(&pack->assets);
    const Sheet *sheet =
        record->sheet != PACK_NONE ? sheet_open(pack_items(&assets[record->sheet].record)) : NULL;
    const TextStyle style = {typeface_open(record, sheet), .colour = 1, .shadow = {1, 1}};
    for (int i = -1; i <= 1; i++)
        text_box(screen, (Rect){9 * i, 5 * i, 70}, "AVA To!\"#\nHéros, ✓ 日本 \x80\xFF", style);
}

/* A panic is the engine's proper answer to a call that the pack cannot serve. */
static void exercise_asset(const Pack *pack, const PackAsset *asset)
{
    static jmp_buf landing;
    panic_landing = &landing;
    if (setjmp(landing) == 0) {
        const Surface screen = surface_new(screen_size);
        switch ((AssetKind)asset->kind) {
        case ASSET_WORLD:
            exercise_world(&screen, world_open(pack, pack_items(&asset->record)));
            break;
        case ASSET_PICTURE:
            exercise_sheet(&screen, sheet_open(pack_items(&asset->record)));
            break;
        case ASSET_TYPEFACE:
            exercise_typeface(&screen, pack, pack_items(&asset->record));
            break;
        case ASSET_DATA:
            exercise_data(pack_items(&asset->record));
            break;
        case ASSET_SOUND:
            exercise_sound(pack_items(&asset->record));
            break;
        }
    }
    panic_landing = NULL;
    memory_release();
}

void exercise_pack(const void *bytes)
{
    const Pack *pack = bytes;
    const PackAsset *assets = pack_items(&pack->assets);
    for (uint32_t i = 0; i < pack->assets.count; i++)
        if (pack_memory_needed(pack, &assets[i], screen_size.width, screen_size.height) <=
            MOST_MEMORY)
            exercise_asset(pack, &assets[i]);
}

void exercise_file(const uint8_t *data, size_t size, ContentRequest request)
{
    FILE *input = fopen("input", "wb");
    g_assert(input && fwrite(data, 1, size, input) == size && fclose(input) == 0);
    g_autoptr(GString) report = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) pack = content_build_pack(&request, report, &error);
    g_assert((pack == NULL) == (error != NULL));
    if (!pack)
        return;
    g_assert_cmpstr(pack_check(g_bytes_get_data(pack, NULL), g_bytes_get_size(pack)), ==, NULL);
    exercise_pack(g_bytes_get_data(pack, NULL));
}
