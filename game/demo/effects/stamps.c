/* QBasic's five PUT actions: one image, held as a GET array, slides over stripes in each way. */
#include "game/demo/effects/effect.h"

static const char *const ACTION_NAMES[] = {
    [PUT_PSET] = "PSET", [PUT_PRESET] = "PRESET", [PUT_AND] = "AND",
    [PUT_OR] = "OR",     [PUT_XOR] = "XOR",
};

enum { ROW_HEIGHT = 13, TRACK_LEFT = 52, STRIPE = 8, SIDE = 11, ARRAY_HEADER = 4 };

static uint8_t array[ARRAY_HEADER + SIDE * SIDE];
static Surface stripes;

/* As a QBasic program would: draw it on the screen, and GET it. */
static void get_stamp(const Surface *window)
{
    Point centre = {SIDE / 2, SIDE / 2};
    shape_disc(window, centre, SIDE / 2, COLOUR_WHITE);
    shape_disc(window, centre, SIDE / 2 - 2, COLOUR_LIGHT_RED);
    Surface stamp = surface_get(window, (Rect){0, 0, SIDE, SIDE});
    surface_to_array(&stamp, array, sizeof array);
    surface_clear(window, COLOUR_BLACK);
}

static void open_stamps(const Surface *window, Palette *palette)
{
    for (int i = 0; i < COLOUR_STANDARD_COUNT; i++) {
        Colour colour = palette->colours[i];
        palette->colours[(uint8_t)~i] =
            (Colour){COLOUR_LEVEL_MAX - colour.red, COLOUR_LEVEL_MAX - colour.green,
                     COLOUR_LEVEL_MAX - colour.blue};
    }
    get_stamp(window);

    stripes = surface_new((Size){window->width - TRACK_LEFT, window->height});
    for (int x = 0; x < stripes.width; x += STRIPE)
        surface_fill(&stripes, (Rect){x, 0, STRIPE, stripes.height}, COLOUR_BLUE + x / STRIPE);
    for (PutAction action = PUT_PSET; action <= PUT_XOR; action++)
        text_draw(window, &font_default, (Point){2, 2 + action * ROW_HEIGHT}, COLOUR_LIGHT_GREY,
                  ACTION_NAMES[action]);
}

static void draw_stamps(const Surface *window, Palette *palette, int tick)
{
    (void)palette;
    const int travel = tick / 4;
    Surface stamp = surface_over_array(array, sizeof array);
    surface_put(window, &stripes, (Point){TRACK_LEFT, 0}, PUT_PSET);
    for (PutAction action = PUT_PSET; action <= PUT_XOR; action++) {
        int x = TRACK_LEFT + bounce(travel + action * 6 + 4, stripes.width - SIDE);
        surface_put(window, &stamp, (Point){x, action * ROW_HEIGHT}, action);
    }
}

const Effect effect_stamps = {open_stamps, draw_stamps};
