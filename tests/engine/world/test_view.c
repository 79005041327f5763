/* The tile renderer and its cache, against a model that looks up every pixel afresh. */
#include "engine/world/world.h"
#include "tests/support/worlds.h"

static Point next_camera(Canvas *canvas, Point camera)
{
    if (one_in(canvas, 5))
        return any_point(canvas, 300);
    const int reach = one_in(canvas, 4) ? 30 : 2;
    const int across = pick(canvas, -reach, reach);
    return point_add(camera, (Point){across, pick(canvas, -reach, reach)});
}

/* The model reads the pack's own grid, which the world has copied, so it is changed to match. */
static void change_tiles(Canvas *canvas, World *world, const PackWorld *record)
{
    const PackLayer *layer = pack_items(&record->layers);
    const PackPlane *plane = &ITEMS(PackPlane, &record->planes)[layer->plane];
    for (int left = one_in(canvas, 3) ? pick(canvas, 30, 70) : 2; left > 0; left--) {
        const int column = pick(canvas, -1, plane->columns);
        const int row = pick(canvas, -1, plane->rows);
        const int tile = pick(canvas, -1, 3);
        layer_set_tile(world_layer(world, "changing"), (Point){column, row},
                       tile < 0 ? NULL : world_tile(world, "first") + tile);
        if (column >= 0 && column < plane->columns && row >= 0 && row < plane->rows)
            ITEMS(uint16_t, &plane->grid)
        [row * plane->columns + column] = tile < 0 ? 0 : ITEMS(uint16_t, &layer->tile_cells)[tile];
    }
}

static void expect_view(Canvas *canvas, const ViewModel *model, bool background_only)
{
    FOR_EACH_PIXEL (&canvas->expected, x, y)
        if (x < model->size.width && y < model->size.height)
            *pixel(&canvas->expected, x, y) = model_pixel(model, x, y, background_only);
    canvas_check(canvas);
}

PROPERTY(views_follow_cameras_clocks_and_changes, 700, 150, 50)
{
    const Pack *pack = any_pack(canvas);
    World *world = world_open(pack, world_record(pack));
    ViewModel model = {.world = world_record(pack), .size = surface_size(&canvas->target)};
    if (one_in(canvas, 4)) {
        model.size.width = pick(canvas, 0, 150);
        model.size.height = pick(canvas, 0, 50);
    }
    View *view = view_open(world, model.size);
    model_move_to(&model, (Point){0, 0});

    for (int frame = 0; frame < 12; frame++) {
        assert_int_equal(view_camera(view).x, model.camera.x);
        assert_int_equal(view_camera(view).y, model.camera.y);
        if (one_in(canvas, 4)) {
            view_draw_background(&canvas->target, view);
            expect_view(canvas, &model, true);
            view_draw_foreground(&canvas->target, view);
        } else {
            view_draw(&canvas->target, view);
        }
        expect_view(canvas, &model, false);

        const Point camera = next_camera(canvas, model.camera);
        view_move_to(view, camera);
        model_move_to(&model, camera);
        for (int ticks = pick(canvas, 0, 4); ticks > 0; ticks--, model.ticks++)
            view_tick(view);
        if (one_in(canvas, 3))
            change_tiles(canvas, world, model.world);
    }
}

/* Along one axis: how far the drawn camera may be from the steady one, and where. */
static void expect_shaken(int drawn, int steady, int reach, int spare)
{
    assert_true(int_abs(drawn - steady) <= 2 * reach);
    if (spare >= 2 * reach)
        assert_in_range(drawn, 0, spare);
    if (steady >= reach && steady <= spare - reach)
        assert_true(int_abs(drawn - steady) <= reach);
}

PROPERTY(a_shake_moves_the_picture_even_at_an_edge_and_dies_down, 300, 150, 50)
{
    const Pack *pack = any_pack(canvas);
    World *world = world_open(pack, world_record(pack));
    ViewModel model = {.world = world_record(pack), .size = surface_size(&canvas->target)};
    if (one_in(canvas, 2)) /* no room, or little */
        model.size.height = int_max(world_size(world).height - pick(canvas, 0, 3), 0);
    View *view = view_open(world, model.size);
    const Point wanted = any_point(canvas, 300);
    view_move_to(view, wanted);
    model_move_to(&model, wanted);
    const Point steady = model.camera;
    const int pixels = pick(canvas, 1, 8);
    const int ticks = pick(canvas, 8, 12);

    view_draw(&canvas->target, view);
    view_shake(view, pixels, ticks);
    Point moves = {0, 0};
    for (int left = ticks; left >= 0; left--, model.ticks++, view_tick(view)) {
        const Point drawn = point_scale(view_to_screen(view, (Point){0, 0}), -1);
        const int reach = (pixels * left + ticks - 1) / ticks;
        assert_true(view_camera(view).x == steady.x && view_camera(view).y == steady.y);
        expect_shaken(drawn.x, steady.x, reach, world_size(world).width - model.size.width);
        expect_shaken(drawn.y, steady.y, reach, world_size(world).height - model.size.height);
        moves = point_add(moves, (Point){drawn.x != model.camera.x, drawn.y != model.camera.y});
        model.camera = drawn;
        view_draw(&canvas->target, view);
        expect_view(canvas, &model, false);
    }
    assert_true(moves.x >= 2 && moves.y >= 2);
}

PROPERTY(compiled_cells_show_the_same_pixels, 80, 0, 0)
{
    canvas_resize(canvas, (Size){COMPILED_PITCH, 70});
    const Pack *pack = any_pack(canvas);
    ViewModel model = {.world = world_record(pack), .size = surface_size(&canvas->target)};
    View *view = view_open(world_open(pack, model.world), model.size);
    const Point camera = any_point(canvas, 0);
    view_move_to(view, camera);
    model_move_to(&model, camera);
    view_draw(&canvas->target, view);
    expect_view(canvas, &model, false);
}

PROPERTY(centring_puts_the_point_in_the_middle, 100, 150, 50)
{
    const Pack *pack = any_pack(canvas);
    ViewModel model = {.world = world_record(pack), .size = surface_size(&canvas->target)};
    View *view = view_open(world_open(pack, model.world), model.size);
    const Point point = {pick(canvas, -50, 450), 90};
    view_centre_on(view, point);
    model_move_to(&model, (Point){point.x - model.size.width / 2, point.y - model.size.height / 2});
    assert_int_equal(view_to_screen(view, point).x, point.x - model.camera.x);
    assert_int_equal(view_to_screen(view, point).y, point.y - model.camera.y);
}

static const int16_t *any_offsets(Canvas *canvas, int count)
{
    int16_t *offsets = memory_alloc((size_t)int_max(count, 0) * sizeof *offsets);
    for (int i = 0; i < count; i++)
        offsets[i] = (int16_t)(one_in(canvas, 20) ? INT16_MIN : pick(canvas, -2, 2) * 7);
    return offsets;
}

PROPERTY(bands_scroll_their_own_sources, 1000, 140, 50)
{
    enum { BANDS = 4 };
    const Pack *pack = any_pack(canvas);
    World *world = world_open(pack, world_record(pack));
    const Surface picture = any_picture(canvas, (Size){200, 60});
    const Size view_size = {canvas->target.width, 20};
    View *shared_view = view_open(world, view_size);

    Band bands[BANDS];
    int top = 0;
    for (Band *band = bands; band < bands + BANDS; band++) {
        const int source = pick(canvas, 0, 4);
        *band = (Band){.height = pick(canvas, -1, view_size.height),
                       .view = source < 2 ? shared_view : NULL,
                       .surface = source > 2 ? &picture : NULL};
        band->scroll = any_point(canvas, 20);
        band->line_offsets = one_in(canvas, 2) ? any_offsets(canvas, band->height) : NULL;

        ViewModel model = {.world = world_record(pack), .size = view_size};
        model_move_to(&model, band->scroll);
        for (int y = 0; y < band->height && top < canvas->target.height; y++, top++) {
            for (int x = 0; x < canvas->target.width; x++) {
                const int moved = x + (band->line_offsets ? band->line_offsets[y] : 0);
                *pixel(&canvas->expected, x, top) =
                    band->view      ? model_pixel(&model, moved, y, false)
                    : band->surface ? (uint8_t)pixel_or(&picture, (Wide)band->scroll.x + moved,
                                                        (Wide)band->scroll.y + y, 0)
                                    : 0;
            }
        }
    }
    bands_draw(&canvas->target, bands, BANDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_follow_cameras_clocks_and_changes),
        cmocka_unit_test(a_shake_moves_the_picture_even_at_an_edge_and_dies_down),
        cmocka_unit_test(compiled_cells_show_the_same_pixels),
        cmocka_unit_test(centring_puts_the_point_in_the_middle),
        cmocka_unit_test(bands_scroll_their_own_sources),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
