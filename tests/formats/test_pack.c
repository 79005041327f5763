/* The pack's check: damage is refused, and whatever passes is safe to use. */
#include "engine/draw/sheet.h"
#include "engine/world/pack_memory.h"
#include "engine/world/world.h"
#include "formats/pack_data.h"
#include "tests/support/worlds.h"
#include <string.h>

PROPERTY(any_flipped_bit_or_lost_byte_is_noticed, 300, 0, 0)
{
    Pack *pack = any_pack(canvas);
    const size_t size = pack->size;
    assert_null(pack_check(pack, size + 512));
    assert_string_equal(pack_check(pack, size - 1), "it is cut short");
    assert_non_null(pack_check(pack, sizeof(Pack) - 1));
    ((uint8_t *)pack)[pick(canvas, 0, (int)size - 1)] ^= (uint8_t)(1 << canvas->seed % 8);
    assert_non_null(pack_check(pack, size));
}

static void use(const Pack *pack, const PackWorld *record, const Surface *target)
{
    World *world = world_open(pack, record);
    View *view = view_open(world, surface_size(target));
    for (int frame = 0; frame < 4; frame++) {
        view_draw(target, view);
        view_move_to(view, (Point){frame * 9, frame * 5});
        view_tick(view);
    }
    world_move(world, &(Rect){0, 0, 8, 8}, (Point){500, 500});
    for (const Object *object = NULL; (object = world_next_object(world, NULL, object));)
        if (object->sheet)
            sprite_draw(target, sheet_animate(object->sheet, object->frame, 9), (Point){0, 0},
                        object->flip);
}

static int passed, refused;

/* The sanitizers are the judge: the copy is exactly as large as the pack. */
static void damage_and_use(Canvas *canvas)
{
    const Pack *sound = any_pack(canvas);
    const Surface target = surface_new((Size){64, 40});
    for (int attempt = 0; attempt < 60; attempt++) {
        Pack *pack = memcpy(memory_alloc(sound->size), sound, sound->size);
        /* The records are near the start and the end; between them are mostly pixels. */
        const int words = (int)(pack->size / 4);
        const int index = one_in(canvas, 3) ? words - pick(canvas, 1, 120)
                                            : pick(canvas, 4, int_min(words - 1, 380));
        uint32_t *word = (uint32_t *)pack + index;
        *word = one_in(canvas, 2) ? *word + (uint32_t)pick(canvas, -4, 4)
                                  : (uint32_t)any_coordinate(canvas, 99, 9);
        pack->checksum = pack_checksum(pack);
        if (pack_check(pack, sound->size)) {
            refused++;
        } else if (pack->assets.count > 0 && ITEMS(PackAsset, &pack->assets)->kind == ASSET_WORLD) {
            use(pack, world_record(pack), &target);
            passed++;
        }
    }
}

TEST(a_pack_that_passes_is_safe_to_draw)
{
    canvas_run(120, (Size){0, 0}, damage_and_use);
    assert_in_range(passed, 1000, INT32_MAX);
    assert_in_range(refused, 1000, INT32_MAX);
}

TEST(the_memory_estimate_is_close_and_never_short)
{
    for (uint32_t seed = 0; seed < 50; seed++) {
        const Pack *built = any_pack(&(Canvas){.random = {seed}});
        Pack *pack = memcpy(test_malloc(built->size), built, built->size);
        memory_release();
        view_open(world_open(pack, world_record(pack)), (Size){320, 200});
        const size_t used = memory_release();
        assert_in_range(pack_memory_needed(pack, pack_items(&pack->assets), 320, 200), used,
                        used + 512);
        test_free(pack);
    }
}

TEST(the_compiled_sprites_of_a_large_sheet_are_limited_and_estimated)
{
    enum { SIDE = 16, FRAMES = 1000, PIECES_LIMIT = 256 * 1024 };
    Pack *built = builder_start(1 << 19, 1);
    PackPicture *picture = builder_picture(built, 0, SIDE, SIDE * FRAMES, FRAMES);
    memset(ITEMS(uint8_t, &picture->pixels), 1, picture->pixels.count);
    PackFrame *frames = ITEMS(PackFrame, &picture->frames);
    for (int i = 0; i < FRAMES; i++)
        frames[i] = (PackFrame){.y = i * SIDE, .width = SIDE, .height = SIDE};
    builder_finish(built);
    Pack *pack = memcpy(test_malloc(built->size), built, built->size);
    memory_release();

    const PackAsset *asset = pack_items(&pack->assets);
    const Sheet *sheet = sheet_open(pack_items(&asset->record));
    assert_non_null(sheet_frame(sheet, 0)->compiled);
    assert_null(sheet_frame(sheet, FRAMES - 1)->compiled);
    const size_t used = memory_release();
    assert_in_range(used, PIECES_LIMIT,
                    PIECES_LIMIT + FRAMES * (SIDE * SIDE + sizeof(Sprite)) + 1024);
    assert_in_range(pack_memory_needed(pack, asset, 320, 200), used, used + 512);
    test_free(pack);
}

TEST(a_data_file_takes_no_memory)
{
    Pack *pack = builder_start(1 << 12, 1);
    PackAsset *asset = ITEMS(PackAsset, &pack->assets);
    asset->kind = ASSET_DATA;
    PackData *data = BUILDER_LIST(pack, &asset->record, PackData, 1);
    builder_text(pack, &data->path, "levels/first.txt");
    builder_text(pack, &data->bytes, "#..#");
    builder_finish(pack);
    assert_int_equal(pack_memory_needed(pack, asset, 320, 200), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_flipped_bit_or_lost_byte_is_noticed),
        cmocka_unit_test(a_pack_that_passes_is_safe_to_draw),
        cmocka_unit_test(the_memory_estimate_is_close_and_never_short),
        cmocka_unit_test(the_compiled_sprites_of_a_large_sheet_are_limited_and_estimated),
        cmocka_unit_test(a_data_file_takes_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
