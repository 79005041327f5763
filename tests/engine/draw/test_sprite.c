/* Sprites: cut from anywhere in a picture, flipped, clipped and colliding. */
#include "engine/draw/blitter/compiled.h"
#include "engine/draw/sheet.h"
#include "tests/support/worlds.h"

typedef struct {
    Surface picture;
    Rect area; /* within the picture */
    Sprite sprite;
    Point at;
    Flip flip;
} Placed;

static Placed any_sprite(Canvas *canvas, Size largest)
{
    Placed placed = {.picture = any_picture(canvas, largest),
                     .flip = (Flip)pick(canvas, FLIP_NONE, FLIP_BOTH)};
    placed.area.x = pick(canvas, 0, placed.picture.width / 3);
    placed.area.y = pick(canvas, 0, placed.picture.height / 3);
    placed.area.width = pick(canvas, 0, placed.picture.width - placed.area.x);
    placed.area.height = pick(canvas, 0, placed.picture.height - placed.area.y);
    if (one_in(canvas, 3)) /* the widths that have short cuts */
        placed.area.width = int_min(placed.picture.width - placed.area.x, 16 * pick(canvas, 1, 2));
    for (int y = 0; y < placed.picture.height; y++)
        if (one_in(canvas, 3))
            surface_fill(&placed.picture, (Rect){0, y, largest.width, 1}, 0);
    const Sprite whole = sprite_new(&placed.picture);
    placed.sprite = sprite_cut(&whole, placed.area);
    placed.at = any_point(canvas, 12);
    return placed;
}

static uint8_t placed_pixel(const Placed *placed, Wide x, Wide y)
{
    const Rect area = placed->area;
    x -= placed->at.x;
    y -= placed->at.y;
    if (x < 0 || x >= area.width || y < 0 || y >= area.height)
        return 0;
    return *pixel(&placed->picture, area.x + (int)(placed->flip & FLIP_X ? area.width - 1 - x : x),
                  area.y + (int)(placed->flip & FLIP_Y ? area.height - 1 - y : y));
}

static void draw_and_expect(Canvas *canvas, const Placed *placed)
{
    sprite_draw(&canvas->target, &placed->sprite, placed->at, placed->flip);
    FOR_EACH_PIXEL (&canvas->expected, x, y)
        if (placed_pixel(placed, x, y) != 0)
            *pixel(&canvas->expected, x, y) = placed_pixel(placed, x, y);
}

PROPERTY(sprites_leave_colour_0_out, 12000, 90, 20)
{
    Placed placed = any_sprite(canvas, (Size){120, 24});
    if (one_in(canvas, 3)) { /* just inside the far corner, or just over it */
        placed.at.x = canvas->target.width - placed.area.width + pick(canvas, -1, 1);
        placed.at.y = canvas->target.height - placed.area.height + pick(canvas, -1, 1);
    }
    draw_and_expect(canvas, &placed);
}

/* Sprites from sprite_new() on the pitch that compiled sprites need. */
PROPERTY(uncut_sprites_on_a_screen_leave_colour_0_out, 1500, 0, 0)
{
    canvas_resize(canvas, (Size){COMPILED_PITCH, 76});
    Placed placed = {.picture = any_picture(canvas, (Size){70, 68}),
                     .at = any_point(canvas, 2),
                     .flip = (Flip)pick(canvas, FLIP_NONE, FLIP_BOTH)};
    for (int i = pick(canvas, 0, 6); i > 0; i--) { /* long runs and gaps */
        const Point corner = {pick(canvas, -20, 60), pick(canvas, -20, 60)};
        surface_fill(&placed.picture, rect_at(corner, (Size){40, 20}), i % 2 ? 0 : (uint8_t)i);
    }
    placed.area = surface_bounds(&placed.picture);
    placed.sprite = sprite_new(&placed.picture);
    assert_int_equal(placed.sprite.compiled != NULL,
                     placed.area.width <= 64 && placed.area.height <= 64);
    if (!one_in(canvas, 4)) /* wholly inside, or just over an edge */
        placed.at = (Point){pick(canvas, -1, canvas->target.width - placed.area.width + 1),
                            pick(canvas, -1, canvas->target.height - placed.area.height + 1)};
    draw_and_expect(canvas, &placed);
}

PROPERTY(soft_sprites_blend_each_pixel_once, 3000, 90, 20)
{
    Pack *pack = builder_start(1 << 13, 1);
    PackPicture *record = builder_picture(pack, 0, pick(canvas, 1, 70), pick(canvas, 1, 12), 1);
    add_soft_alpha(canvas, pack, &record->soft_alpha, record->pixels.count);
    Placed placed = {.picture = sheet_surface(record),
                     .at = any_point(canvas, 12),
                     .flip = (Flip)pick(canvas, FLIP_NONE, FLIP_BOTH)};
    FOR_EACH_PIXEL (&placed.picture, x, y)
        *pixel(&placed.picture, x, y) = y % 3 == 0 || one_in(canvas, 3) ? 0 : any_colour(canvas);
    const Rect wanted = {pick(canvas, -9, 9), pick(canvas, -3, 3), 16 * pick(canvas, 1, 4), 9};
    placed.area = rect_intersect(wanted, surface_bounds(&placed.picture));
    placed.sprite = sprite_cut(&sheet_open(record)->whole, wanted);
    sprite_draw(&canvas->target, &placed.sprite, placed.at, placed.flip);

    Placed blend_indices = placed;
    blend_indices.picture.pixels = ITEMS(uint8_t, &record->soft_alpha.pixels);
    FOR_EACH_PIXEL (&canvas->expected, x, y) {
        uint8_t *shown = pixel(&canvas->expected, x, y);
        const int blend_index = placed_pixel(&blend_indices, x, y);
        if (blend_index != 0)
            *shown = ITEMS(uint8_t, &record->soft_alpha.table)[blend_index * PALETTE_SIZE + *shown];
        else if (placed_pixel(&placed, x, y) != 0)
            *shown = placed_pixel(&placed, x, y);
    }
}

PROPERTY(sprites_touch_where_both_are_opaque, 12000, 1, 1)
{
    const Placed a = any_sprite(canvas, (Size){9, 9});
    Placed b = any_sprite(canvas, (Size){9, 9});
    if (!one_in(canvas, 4))
        b.at = (Point){a.at.x ^ pick(canvas, 0, 3), a.at.y ^ (int)(canvas->seed % 4)};
    bool touching = false;
    FOR_EACH_PIXEL (&a.sprite.image, x, y)
        touching |= placed_pixel(&a, (Wide)a.at.x + x, (Wide)a.at.y + y) &&
                    placed_pixel(&b, (Wide)a.at.x + x, (Wide)a.at.y + y);
    assert_int_equal(sprite_touches(&a.sprite, a.at, a.flip, &b.sprite, b.at, b.flip), touching);
}

TEST(sheets_have_frames_names_and_animations)
{
    Pack *pack = builder_start(4096, 1);
    PackPicture *picture = builder_picture(pack, 0, 3, 1, 3);
    PackFrame *frames = ITEMS(PackFrame, &picture->frames);
    for (int i = 0; i < 3; i++) {
        frames[i] = (PackFrame){.x = i, .width = 1, .height = 1};
        ITEMS(uint8_t, &picture->pixels)[i] = (uint8_t)(10 + i);
    }
    builder_text(pack, &frames[0].name, "stand");
    builder_text(pack, &frames[2].name, "run");
    uint32_t *ends = BUILDER_LIST(pack, &frames[2].ends, uint32_t, 2);
    uint32_t *steps = BUILDER_LIST(pack, &frames[2].steps, uint32_t, 2);
    ends[0] = 100;
    ends[1] = 300;
    steps[0] = 1;
    steps[1] = 2;
    builder_finish(pack);

    const Sheet *sheet = sheet_open(picture);
    assert_int_equal(sheet_frame_count(sheet), 3);
    assert_int_equal(sheet_find(sheet, "run"), 2);
    for (uint32_t ticks = 0; ticks < 100; ticks++) {
        assert_int_equal(*sheet_animate(sheet, 0, ticks)->image.pixels, 10);
        assert_int_equal(*sheet_animate(sheet, 2, ticks)->image.pixels, ticks % 21 < 7 ? 11 : 12);
    }
    assert_panics(sheet_find(sheet, "jump"), "no frame of class \"jump\". There are: stand, run");
    assert_panics(sheet_frame(sheet, 3), "no frame 3. The sheet has 0 to 2");
    memory_release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_leave_colour_0_out),
        cmocka_unit_test(uncut_sprites_on_a_screen_leave_colour_0_out),
        cmocka_unit_test(soft_sprites_blend_each_pixel_once),
        cmocka_unit_test(sprites_touch_where_both_are_opaque),
        cmocka_unit_test(sheets_have_frames_names_and_animations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
