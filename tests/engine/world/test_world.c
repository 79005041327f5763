/* A map's logic: names, properties, and boxes that move against tiles. */
#include "engine/world/world.h"
#include "tests/support/worlds.h"
#include <tileboot/mover.h>

enum { COLUMNS = 9, ROWS = 7 };
enum { NO_TILE, GRASS, WALL, LEDGE };

/* Layer 0 stops a box by its tiles, and layer 1, "rock", by its own property. */
static Pack *any_level(Canvas *canvas)
{
    Pack *pack = builder_start(8192, 1);
    PackWorld *world = builder_world(pack, 0, 100, 100, 0);
    world->columns = COLUMNS;
    world->rows = ROWS;
    world->tile_width = pick(canvas, 1, 12);
    world->tile_height = pick(canvas, 1, 12);
    world->grid_x = pick(canvas, -9, 9);
    world->grid_y = pick(canvas, -9, 9);
    world->properties = builder_flag(pack, world, "dark");

    PackTile *tiles = BUILDER_LIST(pack, &world->tiles, PackTile, 3);
    builder_text(pack, &tiles[WALL - 1].class_name, "wall");
    tiles[WALL - 1].properties = builder_flag(pack, world, "solid");
    tiles[LEDGE - 1].properties = builder_flag(pack, world, "platform");

    PackLayer *layers = BUILDER_LIST(pack, &world->layers, PackLayer, 2);
    builder_text(pack, &layers[0].name, "ground");
    builder_text(pack, &layers[1].name, "rock");
    builder_text(pack, &layers[1].class_name, "hard");
    layers[1].first_object = layers[1].object_count = 2;
    layers[1].properties = builder_flag(pack, world, "solid");
    for (int i = 0; i < 2; i++) {
        layers[i].plane = PACK_NONE;
        uint16_t *grid = BUILDER_LIST(pack, &layers[i].grid, uint16_t, (size_t)COLUMNS * ROWS);
        for (int cell = 0; cell < COLUMNS * ROWS; cell++)
            grid[cell] =
                one_in(canvas, i == 0 ? 5 : 20) ? (uint16_t)pick(canvas, GRASS, LEDGE) : NO_TILE;
    }

    const char *const names[][2] = {
        {"start", "marker"}, {"", "bat"}, {"boss", "bat"}, {"start", ""}};
    PackObject *objects = BUILDER_LIST(pack, &world->objects, PackObject, 4);
    for (int i = 0; i < 4; i++) {
        objects[i] = (PackObject){.id = i + 1, .x = 10 * i, .sheet = PACK_NONE};
        builder_text(pack, &objects[i].name, names[i][0]);
        builder_text(pack, &objects[i].class_name, names[i][1]);
    }
    builder_finish(pack);
    return pack;
}

static Rect cell_box(const PackWorld *world, int column, int row)
{
    return (Rect){world->grid_x + column * world->tile_width,
                  world->grid_y + row * world->tile_height, world->tile_width, world->tile_height};
}

/* One pixel at a time: a step is refused if it enters a cell that stops it. */
static bool model_step(const PackWorld *world, Rect *box, Point step)
{
    const PackLayer *layers = pack_items(&world->layers);
    const Rect next = {box->x + step.x, box->y + step.y, box->width, box->height};
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const Rect cell = cell_box(world, i % COLUMNS, i / COLUMNS);
        const int tile = ITEMS(uint16_t, &layers[0].grid)[i];
        const bool stops = tile == WALL || (tile == LEDGE && step.y > 0) ||
                           ITEMS(uint16_t, &layers[1].grid)[i] != NO_TILE;
        if (stops && rect_overlaps(next, cell) && !rect_overlaps(*box, cell))
            return false;
    }
    *box = next;
    return true;
}

/* Boxes that start inside something are left to tests/tools/content/test_collision.py. */
static void step_clear(const World *world, Rect *box)
{
    while (world_touches_solid(world, *box))
        box->x++;
}

PROPERTY(boxes_stop_at_solid_tiles, 2000, 0, 0)
{
    const Pack *pack = any_level(canvas);
    const PackWorld *record = world_record(pack);
    int numbers[6];
    for (int i = 0; i < 6; i++)
        numbers[i] = pick(canvas, 0, 80);
    Rect box = {numbers[0] - 15, numbers[1] - 15, numbers[2] / 5 + 1, numbers[3] / 5 + 1};
    const Point step = {numbers[4] - 40, numbers[5] - 40};
    const World *world = world_open(pack, record);
    step_clear(world, &box);

    Rect expected = box;
    bool free_across = true;
    bool free_down = true;
    for (int i = 0; i < int_abs(step.x) && free_across; i++)
        free_across = model_step(record, &expected, (Point){step.x < 0 ? -1 : 1, 0});
    for (int i = 0; i < int_abs(step.y) && free_down; i++)
        free_down = model_step(record, &expected, (Point){0, step.y < 0 ? -1 : 1});
    const Blocked stopped = {!free_across && step.x < 0, !free_across && step.x > 0,
                             !free_down && step.y < 0, !free_down && step.y > 0};

    const Blocked blocked = world_move(world, &box, step);
    assert_memory_equal(&box, &expected, sizeof box);
    assert_memory_equal(&blocked, &stopped, sizeof blocked);
}

/* Along one axis, a pixel at a time. True if it is blocked. */
static bool model_glide(const PackWorld *world, Rect *box, Point axis, Fixed *speed, Fixed *owed)
{
    const int way = *speed < 0 ? -1 : 1;
    const int pixels = (*owed + *speed) / FIXED_ONE;
    Rect scout = *box;
    bool is_free = pixels != 0 || *speed == 0 || model_step(world, &scout, point_scale(axis, way));
    for (int i = 0; i < int_abs(pixels) && is_free; i++)
        is_free = model_step(world, box, point_scale(axis, way));
    *owed = is_free ? *owed + *speed - pixels * FIXED_ONE : 0;
    *speed = is_free ? *speed : 0;
    return !is_free;
}

PROPERTY(movers_lose_no_fraction_and_feel_what_they_press_on, 500, 0, 0)
{
    const Pack *pack = any_level(canvas);
    const PackWorld *record = world_record(pack);
    const World *world = world_open(pack, record);
    Mover mover = {.box = {pick(canvas, 0, 50), 0, 3, 5}};
    mover.box.y = pick(canvas, 0, 40);
    step_clear(world, &mover.box);
    Mover model = mover;
    for (int tick = 0; tick < 40; tick++) {
        const int most = one_in(canvas, 8) ? FIXED(3) : FIXED(0.3);
        mover.speed.x = model.speed.x += pick(canvas, -most, most);
        mover.speed.y = model.speed.y += pick(canvas, -most, most);
        const Point speed = model.speed;
        const bool across =
            model_glide(record, &model.box, (Point){1, 0}, &model.speed.x, &model.fraction.x);
        const bool down =
            model_glide(record, &model.box, (Point){0, 1}, &model.speed.y, &model.fraction.y);
        const Blocked expected = {across && speed.x < 0, across && speed.x > 0, down && speed.y < 0,
                                  down && speed.y > 0};
        const Blocked blocked = mover_step(&mover, world);
        assert_memory_equal(&blocked, &expected, sizeof blocked);
        assert_memory_equal(&mover, &model, sizeof mover);
    }
}

PROPERTY(cells_are_found_from_pixels, 300, 0, 0)
{
    const Pack *pack = any_level(canvas);
    const PackWorld *record = world_record(pack);
    World *world = world_open(pack, record);
    const Point point = {pick(canvas, -30, 90), (int)canvas->seed % 90 - 30};
    const Point cell = world_cell_at(world, point);
    const Rect box = world_cell_box(world, cell);
    const Rect expected = cell_box(record, cell.x, cell.y);
    assert_memory_equal(&box, &expected, sizeof box);
    assert_true(rect_contains(box, point));

    const Rect area = {point.x, point.y, (int)canvas->seed % 31, (int)canvas->seed % 23};
    for (int row = -1; row <= ROWS; row++)
        for (int column = -1; column <= COLUMNS; column++)
            assert_int_equal(rect_contains(world_cells_under(world, area), (Point){column, row}),
                             column >= 0 && column < COLUMNS && row >= 0 && row < ROWS &&
                                 rect_overlaps(area, cell_box(record, column, row)));

    const bool on_map = cell.x >= 0 && cell.x < COLUMNS && cell.y >= 0 && cell.y < ROWS;
    const uint16_t *grid = pack_items(&ITEMS(PackLayer, &record->layers)->grid);
    const int number = on_map ? grid[cell.y * COLUMNS + cell.x] : NO_TILE;
    const Tile *tile = layer_tile(world_layer(world, "ground"), cell);
    assert_int_equal(tile == NULL, number == NO_TILE);
    assert_int_equal(tile == world_tile(world, "wall"), number == WALL);
}

PROPERTY(things_are_found_by_name_and_class, 1, 0, 0)
{
    const Pack *pack = any_level(canvas);
    World *world = world_open(pack, world_record(pack));
    assert_int_equal(world_object(world, "boss")->box.x, 20);
    assert_int_equal(world_object(world, "start")->id, 1);
    assert_true(world_has_object(world, "boss") && world_has_layer(world, "rock"));
    assert_false(world_has_object(world, "rock") || world_has_layer(world, "boss"));
    assert_false(world_has_object(world, ""));
    const Object *bat = world_next_object(world, "bat", NULL);
    assert_int_equal(bat->id, 2);
    assert_int_equal(world_next_object(world, "bat", bat)->id, 3);
    assert_null(world_next_object(world, "bat", bat + 1));
    assert_int_equal(world_next_object(world, NULL, bat + 1)->id, 4);

    assert_int_equal(property_int(world_properties(world), "dark", 7), 1);
    assert_int_equal(property_int(world_properties(world), "light", 7), 7);
    assert_string_equal(property_text(layer_properties(world_layer(world, "rock")), "solid", ""),
                        "true");
    assert_string_equal(property_text(bat->properties, "solid", "none"), "none");
}

PROPERTY(layers_and_their_objects_are_listed_by_class, 1, 0, 0)
{
    const Pack *pack = any_level(canvas);
    World *world = world_open(pack, world_record(pack));
    const Layer *rock = world_next_layer(world, "hard", NULL);
    assert_string_equal(layer_info(rock).name, "rock");
    assert_null(world_next_layer(world, "hard", rock));
    const Object *boss = layer_next_object(rock, "bat", NULL);
    assert_int_equal(boss->id, 3);
    assert_ptr_equal(boss->layer, rock);
    assert_null(layer_next_object(rock, "bat", boss));
    assert_null(property_object((Properties){0}, "target"));
    assert_int_equal(property_int(property_item(boss->properties, "loot", 0), "", 7), 7);
}

PROPERTY(a_solid_mover_may_be_copied_and_is_solid_in_its_own_world_only, 1, 0, 0)
{
    const Pack *pack = any_level(canvas);
    World *world = world_open(pack, world_record(pack));
    World *other = world_open(pack, world_record(pack));
    const Rect start = {-50, 0, 4, 4};
    Mover first = {.box = start, .speed = {FIXED(-9), 0}};
    mover_set_solid(&first, world, true);
    mover_set_solid(&(Mover){.box = {-90, 0, 4, 4}}, other, true);
    Mover copy = first;
    first = (Mover){0};
    assert_true(world_touches_solid(world, start));
    mover_step(&copy, other);
    assert_false(world_touches_solid(other, copy.box));
    mover_step(&copy, world);
    assert_true(world_touches_solid(world, copy.box) && !world_touches_solid(world, start));
    mover_set_solid(&copy, world, false);
    assert_false(world_touches_solid(world, copy.box));

    for (int i = 0; i < SOLID_MOVERS_MAX; i++)
        mover_set_solid(&(Mover){.box = start}, world, true);
    assert_panics(mover_set_solid(&copy, world, true),
                  "a world can have 256 solid movers: call mover_set_solid() with false for those "
                  "that are gone");
}

PROPERTY(mistakes_panic_with_the_choices, 1, 0, 0)
{
    const Pack *pack = any_level(canvas);
    World *world = world_open(pack, world_record(pack));
    assert_panics(world_object(world, "exit"), "no object \"exit\". There are: start, boss");
    assert_panics(world_layer(world, "sky"), "no tile layer \"sky\". There are: ground, rock");
    assert_panics(layer_set_tile(world_layer(world, "rock"), (Point){0, 0}, NULL),
                  "layer \"rock\" cannot change: give it the bool property \"dynamic\" in Tiled");

    const Pack *other = any_pack(canvas);
    Layer *layer = world_layer(world_open(other, world_record(other)), "changing");
    assert_panics(layer_set_tile(layer, (Point){0, 0}, world_tile(world, "wall")),
                  "layer \"changing\" was given a tile from another world");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_stop_at_solid_tiles),
        cmocka_unit_test(movers_lose_no_fraction_and_feel_what_they_press_on),
        cmocka_unit_test(cells_are_found_from_pixels),
        cmocka_unit_test(things_are_found_by_name_and_class),
        cmocka_unit_test(layers_and_their_objects_are_listed_by_class),
        cmocka_unit_test(a_solid_mover_may_be_copied_and_is_solid_in_its_own_world_only),
        cmocka_unit_test(mistakes_panic_with_the_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
