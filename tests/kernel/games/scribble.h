/* Draws at random with every call, alike on the back buffer and on an ordinary surface. Only the
 * back buffer has dirty rectangles, so the other is a plain redraw, and shows what it should hold.
 */
#pragma once

#include "tests/support/typefaces.h"
#include <string.h>
#include <tileboot.h>

enum { SCRIBBLE_COLUMNS = 30, SCRIBBLE_ROWS = 12 };

/* The calls after the listed ones write directly. */
enum { SCRIBBLE_CALLS = 19, SCRIBBLE_LISTED_CALLS = 16 };

typedef struct {
    Surface surface;
    View *view, *inset;
} Scribbled;

typedef struct {
    Random random;
    Scribbled sides[2];
    Rect view_area, grid_area;
    Point speed, grid_scroll;
    Sprite sprite;
    const Translucency *translucency;
    const ShadeTable *shades;
    Font font;
    const Typeface *typeface;
    Character characters[SCRIBBLE_COLUMNS * SCRIBBLE_ROWS];
    Grid grid;
    int calm;       /* one frame in so many changes what is drawn */
    int call_count; /* the calls to choose from */
} Scribble;

static int any(Random *random, int lowest, int highest)
{
    return random_between(random, lowest, highest);
}

static Rect any_area(Random *random, int largest)
{
    const int x = any(random, -20, 330);
    const int y = any(random, -20, 210);
    const int width = any(random, 0, largest);
    return (Rect){x, y, width, any(random, 0, largest)};
}

/* A view may be larger than the window that it is drawn on. */
static void scribble_open_views(Scribble *scribble, World *world)
{
    const int spare = any(&scribble->random, 0, 2) == 0 ? 40 : 0;
    const Size size = {scribble->view_area.width + spare, scribble->view_area.height + spare};
    for (Scribbled *side = scribble->sides; side < scribble->sides + 2; side++) {
        side->view = view_open(world, size);
        side->inset = side->inset ? side->inset : view_open(world, (Size){90, 60});
    }
}

static void scribble_start(Scribble *scribble, const Surface *back_buffer, World *world,
                           uint32_t seed)
{
    *scribble = (Scribble){.random = {seed},
                           .font = font_default,
                           .calm = 5 + (int)seed % 4 * 15,
                           .call_count = SCRIBBLE_CALLS};
    Random *random = &scribble->random;
    scribble->sides[0].surface = *back_buffer;
    scribble->sides[1].surface = surface_get(back_buffer, surface_bounds(back_buffer));

    const int bar = any(random, 0, 1) * any(random, 8, 40);
    scribble->view_area = (Rect){bar % 3 * 7, bar, 320 - bar % 5 * 9, 200 - bar};
    if (seed % 3 != 0) /* so that a small world can scroll */
        scribble->view_area = (Rect){any(random, 0, 150), bar, 170, 105};
    scribble->grid_area = bar > 0 ? (Rect){0, 0, 320, bar} : any_area(random, 60);
    scribble_open_views(scribble, world);

    const Surface picture = surface_new((Size){any(random, 0, 1) ? 16 : 21, 19});
    for (int i = 0; i < picture.width * picture.height; i++)
        picture.pixels[i] = (uint8_t)(any(random, 0, 2) * any(random, 1, 127));
    scribble->sprite = sprite_new(&picture);
    Palette greys = {0}; /* few colours are quick to match */
    for (int i = 0; i < PALETTE_SIZE - 1; i++) {
        const uint8_t level = (uint8_t)(i % 8 * 9);
        greys.colours[i] = (Colour){level, level, level};
    }
    scribble->translucency = translucency_new(&greys, FIXED_ONE / 3);
    scribble->shades = shade_table_new(&greys);
    scribble->typeface = typeface_open(&sample_typeface(&(Random){seed})->record, NULL);
    scribble->grid = (Grid){&scribble->font, scribble->characters, .columns = SCRIBBLE_COLUMNS,
                            .rows = SCRIBBLE_ROWS};
}

/* For a view as wide as the screen. Half the rounds make no direct writes, whose whole rows could
 * hide a rectangle that the engine had failed to list. */
static void scribble_start_wide(Scribble *scribble, const Surface *back_buffer, World *world,
                                uint32_t seed)
{
    scribble_start(scribble, back_buffer, world, seed);
    scribble->call_count = seed % 2 ? SCRIBBLE_CALLS : SCRIBBLE_LISTED_CALLS;
    const int top = any(&scribble->random, 0, 2) * 13, quarters = any(&scribble->random, 3, 4);
    scribble->view_area = (Rect){0, top, back_buffer->width, back_buffer->height * quarters / 4};
    scribble->view_area = rect_intersect(scribble->view_area, surface_bounds(back_buffer));
    scribble_open_views(scribble, world);
}

/* Writes that list no rectangle. */
static void scribble_directly(Random *random, const Surface *target, uint8_t colour)
{
    const int size = target->height * target->pitch;
    const int at = any(random, 0, size - 1);
    if (any(random, 0, 1)) {
        target->pixels[at] = colour;
    } else {
        const Surface odd_rows = {.pixels = target->pixels + target->pitch,
                                  .width = 320,
                                  .height = 100,
                                  .pitch = 2 * target->pitch};
        surface_fill(&odd_rows, any_area(random, 30), colour);
    }
}

static SpriteStyle any_style(const Scribble *scribble, Random *random)
{
    const int bits = any(random, 0, 63);
    const int amount = any(random, 1, ANGLE_TURN);
    return (SpriteStyle){.flip = (Flip)(bits & FLIP_BOTH),
                         .pivot = {amount % 20, amount % 7},
                         .scale = bits & 4 ? amount * 200 : 0,
                         .angle = bits & 8 ? amount : 0,
                         .translucency = bits & 16 ? scribble->translucency : NULL,
                         .flash = bits & 32};
}

static void scribble_pixels(Random *random, const Surface *target)
{
    for (int count = any(random, 0, 50) ? any(random, 1, 40) : 2500; count > 0; count--) {
        const Point at = rect_corner(any_area(random, 0));
        surface_write(target, (Point){at.x / 4 * 4, at.y / 4 * 4}, (uint8_t)any(random, 1, 3));
    }
}

/* Draws one half of the screen on the other, by a call that reads while it writes. */
static void scribble_from_screen(Random *random, const Surface *whole)
{
    const Surface source =
        surface_window(whole, (Rect){any(random, 0, 100), any(random, 0, 170), 30, 20});
    const Surface target = surface_window(whole, (Rect){160, any(random, 0, 170), 100, 30});
    const int skew = any(random, 0, 2);
    const int16_t offsets[] = {0, 3, -1, 2, 5};
    if (skew < 2)
        quad_draw(&target, &source, (Point[]){{0, 0}, {30, skew}, {30, 20}, {0, 20}},
                  (QuadMode)any(random, 0, 1));
    else
        bands_draw(&target, &(Band){5, .surface = &source, .line_offsets = offsets}, 1);
    surface_fill(&target, (Rect){40, 3, 1, 1}, surface_read(&source, (Point){7, 7}));
}

static void scribble_once(const Scribble *scribble, Random *random, const Scribbled *side, int call)
{
    const Surface *whole = &side->surface;
    const Surface window = surface_window(whole, any_area(random, 200));
    const Surface *target = any(random, 0, 3) ? whole : &window;
    const Rect area = any_area(random, 50);
    const Point at = rect_corner(area), far = {area.x + area.width, area.y - area.height};
    const uint8_t colour = (uint8_t)random_next(random);
    const Point corners[4] = {at, far, {far.x + 9, at.y + 20}, {at.x - 5, at.y + area.width}};
    const Surface near = surface_window(whole, (Rect){at.x + 2, at.y - colour % 3, 40, 20});
    const Surface strip = surface_window(target, area);
    const int16_t offsets[] = {0, 3, 3, -2, 7, 0, 0, 0, 1, 2};
    const Band bands[] = {
        {10, .surface = &scribble->sprite.image, .line_offsets = offsets},
        {10, .grid = &scribble->grid, .line_offsets = colour % 2 ? offsets : NULL},
        {5, .surface = NULL}};
    const TextStyle text_style = {colour % 3 ? scribble->typeface : NULL, .colour = colour,
                                  .shadow = {colour % 2, 0}};
    /* clang-format off */
    switch (call) {
    case 0: scribble_from_screen(random, whole); break;
    case 1: surface_fill(target, area, colour); break;
    case 2: surface_put(target, &scribble->sprite.image, at, (PutAction)(colour % 5)); break;
    case 3: surface_put(whole, &near, at, (PutAction)(colour % 5)); break;
    case 4: sprite_draw(target, &scribble->sprite, at, (Flip)(colour % 2 * colour % 7 % 4)); break;
    case 5: shape_line(target, at, far, colour); break;
    case 6: shape_rectangle(target, area, colour); break;
    case 7: shape_circle(target, at, area.width, colour); break;
    case 8: shape_disc(target, at, area.width / 2, colour); break;
    case 9: quad_draw(target, &scribble->sprite.image, corners, (QuadMode)(colour % 2)); break;
    case 10: text_draw(target, &font_default, at, colour, "Two\nlinés"); break;
    case 11: bands_draw(&strip, bands, 3); break;
    case 12: sprite_draw_styled(target, &scribble->sprite, at, any_style(scribble, random)); break;
    case 13: surface_fill_translucent(target, area, colour, scribble->translucency); break;
    case 14: text_box(target, area, "abc é-€ cab", text_style); break;
    case 15: surface_shade(&strip, scribble->shades, colour * 300, &(RoundLight){{9, 9}, colour % 40}, 1); break;
    case 16: scribble_pixels(random, target); break;
    case 17: surface_write(target, at, colour); break;
    default: scribble_directly(random, whole, colour); break;
    }
    /* clang-format on */
}

static bool scribble_now_and_then(Scribble *scribble)
{
    return any(&scribble->random, 1, scribble->calm) == 1;
}

static void scribble_change_grid(Scribble *scribble)
{
    Random *random = &scribble->random;
    for (int count = any(random, 0, 6); count > 0; count--) {
        const int at = any(random, 0, SCRIBBLE_COLUMNS * 4);
        scribble->characters[at].code = (uint8_t)any(random, ' ', '$');
        scribble->characters[at].colour = (uint8_t)any(random, 1, 2);
    }
    if (scribble_now_and_then(scribble))
        scribble->font.glyphs['!'].rows[any(random, 0, 7)] ^= 0x5A;
    if (scribble_now_and_then(scribble))
        scribble->grid_scroll = (Point){any(random, -9, 9), scribble->grid_scroll.x};
    if (scribble_now_and_then(scribble)) {
        const int what = any(random, 0, 3);
        scribble->grid.double_width ^= what == 0;
        scribble->grid.multicolour ^= what == 1;
        scribble->grid.background += what == 2;
        scribble->grid.shared_colours[1] += what == 3;
    }
}

/* Another view, over the first or beside it; or the first once more, a little further on. */
static void scribble_second_view(Random *random, const Scribbled *side, const Surface *view_window)
{
    const Surface corner = surface_window(&side->surface, (Rect){200, 0, 90, 60});
    const bool is_inset = any(random, 0, 3) > 0;
    View *view = is_inset ? side->inset : side->view;
    view_move_to(view, point_add(view_camera(view), (Point){any(random, 0, 2) / 2, 0}));
    view_tick(view);
    view_draw(is_inset ? &corner : view_window, view);
}

static void scribble_side(const Scribble *scribble, Random random, const Scribbled *side)
{
    const Surface view_window = surface_window(&side->surface, scribble->view_area);
    const Surface grid_window = surface_window(&side->surface, scribble->grid_area);
    const int most = any(&random, 0, 30) ? 4 : 600; /* now and then the dirty list overflows */
    for (int stage = 0; stage < 4; stage++) {
        for (int calls = any(&random, 0, 2) ? 0 : any(&random, 0, most); calls > 0; calls--)
            scribble_once(scribble, &random, side, any(&random, 0, scribble->call_count - 1));
        if (any(&random, 1, scribble->calm) == 1)
            continue;
        if (stage == 0)
            grid_draw(&grid_window, &scribble->grid, scribble->grid_scroll);
        else if (stage == 1)
            view_draw_background(&view_window, side->view);
        else if (stage == 2)
            view_draw_foreground(&view_window, side->view);
        else if (any(&random, 0, 3) == 0)
            scribble_second_view(&random, side, &view_window);
    }
}

/* Draws one frame on both sides, and returns the area to present. */
static Rect scribble_frame(Scribble *scribble)
{
    Random *random = &scribble->random;
    scribble_change_grid(scribble);
    if (any(random, 0, 4) == 0) {
        const int reach = any(random, 0, 2) * (any(random, 0, 5) ? 2 : 40);
        scribble->speed.x = any(random, -reach, reach);
        scribble->speed.y = any(random, -reach, reach);
    }
    const int shake = any(random, 0, 24) == 0 ? any(random, 1, 6) : 0;
    const Random drawing = {random_next(random)};
    for (const Scribbled *side = scribble->sides; side < scribble->sides + 2; side++) {
        view_move_to(side->view, point_add(view_camera(side->view), scribble->speed));
        if (shake > 0)
            view_shake(side->view, shake, 9);
        view_tick(side->view);
        scribble_side(scribble, drawing, side);
    }
    if (scribble_now_and_then(scribble))
        scribble->sides[0].surface.camera_hint->x += any(random, -3, 3);
    const Rect bounds = surface_bounds(&scribble->sides[0].surface);
    return scribble_now_and_then(scribble) ? rect_intersect(any_area(random, 300), bounds) : bounds;
}

/* Brings `shown` to what the screen should show once `area` is presented. False if the back buffer
 * itself is wrong. */
static bool scribble_expect(const Scribble *scribble, Rect area, const Surface *shown)
{
    const Surface *plain = &scribble->sides[1].surface;
    for (int y = area.y; y < area.y + area.height; y++)
        memcpy(shown->pixels + y * shown->pitch + area.x, plain->pixels + y * plain->pitch + area.x,
               (size_t)area.width);
    const Surface *own = &scribble->sides[0].surface;
    return memcmp(own->pixels, plain->pixels, (size_t)plain->pitch * (size_t)plain->height) == 0;
}
