/* The hint, the load meter and the help, each in a box that can be taken away again. */
#include "game/overlay.h"

#include <string.h>

enum {
    MARGIN = 3,
    LINE_HEIGHT = GLYPH_SIZE + 2,
    HINT_COLUMNS = 39,
    HINT_TICKS = 4 * TICKS_PER_SECOND,
    METER_WIDTH = 12 * GLYPH_SIZE + 2 * MARGIN,
    METER_BAR_HEIGHT = 3,
    METER_HEIGHT = 2 * LINE_HEIGHT + METER_BAR_HEIGHT + 2 * MARGIN,
    HELP_KEY_COLUMNS = 13,
    HELP_COLUMNS = HELP_KEY_COLUMNS + 20,
    HELP_LINES = 11,
    HELP_MARGIN = 7,
    HELP_GAP = 6,
    HELP_WIDTH = HELP_COLUMNS * GLYPH_SIZE + 2 * HELP_MARGIN,
    HELP_HEIGHT = HELP_LINES * LINE_HEIGHT + HELP_GAP + 2 * HELP_MARGIN,
};

typedef struct {
    Surface saved; /* room for the largest that this box can be */
    Rect area;     /* empty when the box is not drawn */
} Box;

enum { BOX_HINT, BOX_METER, BOX_HELP, BOX_COUNT };

static const Surface *canvas;
static Box boxes[BOX_COUNT];
static bool meter_on;

static struct {
    uint8_t paper, edge, text, accent, good, bad;
} ink;

static struct {
    char title[HINT_COLUMNS + 1], text[HINT_COLUMNS + 1];
    int ticks_left;
} hint;

static uint8_t nearest(int standard_colour)
{
    return palette_nearest(screen_palette(), palette_default.colours[standard_colour]);
}

void overlay_open(const Surface *target)
{
    canvas = target;
    Size hint_size = {HINT_COLUMNS * GLYPH_SIZE + 2 * MARGIN, 2 * LINE_HEIGHT + 2 * MARGIN};
    boxes[BOX_HINT] = (Box){.saved = surface_new(hint_size)};
    boxes[BOX_METER] = (Box){.saved = surface_new((Size){METER_WIDTH, METER_HEIGHT})};
    boxes[BOX_HELP] = (Box){.saved = surface_new((Size){HELP_WIDTH, HELP_HEIGHT})};

    ink.paper = nearest(COLOUR_BLACK);
    ink.edge = nearest(COLOUR_LIGHT_BLUE);
    ink.text = nearest(COLOUR_WHITE);
    ink.accent = nearest(COLOUR_YELLOW);
    ink.good = nearest(COLOUR_LIGHT_GREEN);
    ink.bad = nearest(COLOUR_LIGHT_RED);
}

/* Saves `area`, blanks it, and returns the corner of the space inside its margin. */
static Point open_box(Box *box, Rect area, int margin)
{
    Surface covered = surface_window(canvas, area);
    surface_put(&box->saved, &covered, (Point){0, 0}, PUT_PSET);
    surface_clear(&covered, ink.paper);
    box->area = area;
    return (Point){area.x + margin, area.y + margin};
}

bool overlay_is_drawn(void)
{
    return !rect_is_empty(boxes[BOX_HINT].area) || !rect_is_empty(boxes[BOX_METER].area);
}

void overlay_erase(void)
{
    for (Box *box = boxes; box < boxes + BOX_COUNT; box++) {
        if (rect_is_empty(box->area))
            continue;
        Surface covered = surface_window(canvas, box->area);
        surface_put(&covered, &box->saved, (Point){0, 0}, PUT_PSET);
        box->area = (Rect){0};
    }
}

/* A file's name can hold anything: each character that the font lacks becomes one '?'. */
static void copy_printable(char line[HINT_COLUMNS + 1], const char *text)
{
    int length = 0;
    for (; *text && length < HINT_COLUMNS; text++) {
        bool continues_utf8 = (*text & 0xC0) == 0x80;
        if (*text >= ' ' && *text <= '~')
            line[length++] = *text;
        else if (!continues_utf8)
            line[length++] = '?';
    }
    line[length] = '\0';
}

void overlay_hint(const char *title, const char *text)
{
    copy_printable(hint.title, title ? title : "");
    copy_printable(hint.text, text);
    hint.ticks_left = *text ? HINT_TICKS : 0;
}

void overlay_toggle_meter(void)
{
    meter_on = !meter_on;
}

void overlay_advance(int ticks)
{
    hint.ticks_left = int_max(0, hint.ticks_left - ticks);
}

static void draw_centred(int y, uint8_t colour, const char *text)
{
    Point at = {(canvas->width - text_size(text).width) / 2, y};
    text_draw(canvas, &font_default, at, colour, text);
}

static void draw_hint(void)
{
    int title_height = *hint.title ? LINE_HEIGHT : 0;
    int width = int_max(text_size(hint.title).width, text_size(hint.text).width) + 2 * MARGIN;
    int height = title_height + GLYPH_SIZE + 2 * MARGIN - 1;
    int rise = int_min(height + MARGIN, hint.ticks_left); /* in the end it sinks out of sight */

    Rect area = {(canvas->width - width) / 2, canvas->height - rise, width, height};
    Point inside = open_box(&boxes[BOX_HINT], area, MARGIN);
    draw_centred(inside.y, ink.accent, hint.title);
    draw_centred(inside.y + title_height, ink.text, hint.text);
}

static void draw_meter(void)
{
    FrameStats stats = frame_stats();
    Rect area = {canvas->width - METER_WIDTH - MARGIN, MARGIN, METER_WIDTH, METER_HEIGHT};
    Point at = open_box(&boxes[BOX_METER], area, MARGIN);

    text_print(canvas, &font_default, at, ink.text, "load %6d%%", int_min(stats.load_percent, 999));
    at.y += LINE_HEIGHT;
    text_print(canvas, &font_default, at, ink.text, "missed %5u", (unsigned)stats.missed % 100000);
    at.y += LINE_HEIGHT;

    int length = 1 + (METER_WIDTH - 2 * MARGIN - 1) * int_min(stats.load_percent, 100) / 100;
    surface_fill(canvas, rect_at(at, (Size){length, METER_BAR_HEIGHT}),
                 stats.load_percent < 100 ? ink.good : ink.bad);
}

void overlay_draw(void)
{
    if (!system_options()->hud)
        return;
    if (hint.ticks_left > 0)
        draw_hint();
    if (meter_on)
        draw_meter();
}

static int count_lines(const char *text)
{
    int lines = 0;
    for (; (text = strchr(text, '\n')); text++)
        lines++;
    return lines;
}

/* Draws `text` up to the character `end`, and returns what follows that. */
static const char *draw_field(Point at, uint8_t colour, const char *text, char end)
{
    char field[HELP_COLUMNS + 1] = "";
    const char *after = strchr(text, end);
    memcpy(field, text, (size_t)int_min((int)(after - text), HELP_COLUMNS));
    text_draw(canvas, &font_default, at, colour, field);
    return after + 1;
}

/* Returns the height taken. */
static int draw_keys(Point corner, const char *keys)
{
    int y = corner.y;
    for (; *keys; y += LINE_HEIGHT) {
        keys = draw_field((Point){corner.x, y}, ink.accent, keys, '\t');
        keys =
            draw_field((Point){corner.x + HELP_KEY_COLUMNS * GLYPH_SIZE, y}, ink.text, keys, '\n');
    }
    return y - corner.y;
}

void overlay_draw_help(const char *scene_keys, const char *shell_keys)
{
    int lines = count_lines(scene_keys) + count_lines(shell_keys);
    if (lines > HELP_LINES)
        panic("the help has %d lines, and room for %d", lines, HELP_LINES);

    int height = HELP_HEIGHT - (HELP_LINES - lines) * LINE_HEIGHT - 2;
    Rect area = {(canvas->width - HELP_WIDTH) / 2, (canvas->height - height) / 2, HELP_WIDTH,
                 height};
    Point at = open_box(&boxes[BOX_HELP], area, HELP_MARGIN);
    shape_rectangle(canvas, (Rect){area.x + 1, area.y + 1, area.width - 2, height - 2}, ink.edge);

    at.y += draw_keys(at, scene_keys) + HELP_GAP;
    draw_keys(at, shell_keys);
}
