/* Text on small dark cards, readable whatever the scene's palette is. */
#include "game/shell/cards.h"

#include "game/shell/typing.h"

#include <string.h>

enum {
    MARGIN = 3,
    LINE_HEIGHT = GLYPH_SIZE + 2,
    COLUMNS = 39,
    METER_LABEL_WIDTH = 7 * GLYPH_SIZE,
    METER_WIDTH = METER_LABEL_WIDTH + 5 * GLYPH_SIZE, /* inside the margins */
    METER_BAR_HEIGHT = 3,
    HELP_KEYS_WIDTH = 13 * GLYPH_SIZE,
    HELP_WIDTH = HELP_KEYS_WIDTH + 20 * GLYPH_SIZE,
    HELP_MARGIN = 7,
    HELP_GAP = 6,
};

const Size CARD_HINT_LARGEST = {COLUMNS * GLYPH_SIZE + 2 * MARGIN, 2 * LINE_HEIGHT + 2 * MARGIN};

typedef struct {
    char text[TYPING_SIZE(COLUMNS)];
} Line;

static struct {
    uint8_t paper, edge, text, accent, good, bad;
} ink;

static Surface hint, meter;

static uint8_t nearest(int standard_colour)
{
    return palette_nearest(screen_palette(), palette_default.colours[standard_colour]);
}

static void write_text(const Surface *card, int x, int y, uint8_t colour, const char *text)
{
    text_draw(card, &font_default, (Point){x, y}, colour, text);
}

void cards_open(void)
{
    ink.paper = nearest(COLOUR_BLACK);
    ink.edge = nearest(COLOUR_LIGHT_BLUE);
    ink.text = nearest(COLOUR_WHITE);
    ink.accent = nearest(COLOUR_YELLOW);
    ink.good = nearest(COLOUR_LIGHT_GREEN);
    ink.bad = nearest(COLOUR_LIGHT_RED);

    hint = surface_new(CARD_HINT_LARGEST);
    meter = surface_new(
        (Size){METER_WIDTH + 2 * MARGIN, 2 * LINE_HEIGHT + METER_BAR_HEIGHT + 2 * MARGIN});
    surface_clear(&meter, ink.paper);
    write_text(&meter, MARGIN, MARGIN, ink.accent, "load %");
    write_text(&meter, MARGIN, MARGIN + LINE_HEIGHT, ink.accent, "missed");
}

/* `text` up to the character `end`, cut short to fit a line. */
static Line printable(const char *text, char end)
{
    Line line;
    typing_copy(line.text, COLUMNS, text, end);
    return line;
}

Surface card_hint(const char *title, const char *text)
{
    Line top = printable(title, '\0'), bottom = printable(text, '\0');
    int top_width = text_size(top.text).width, bottom_width = text_size(bottom.text).width;
    int width = int_max(top_width, bottom_width) + 2 * MARGIN;
    int y = MARGIN + (*title ? LINE_HEIGHT : 0);

    Surface card = surface_window(&hint, (Rect){0, 0, width, y + LINE_HEIGHT});
    surface_clear(&card, ink.paper);
    write_text(&card, (width - top_width) / 2, MARGIN, ink.accent, top.text);
    write_text(&card, (width - bottom_width) / 2, y, ink.text, bottom.text);
    return card;
}

static void write_reading(int line, unsigned value)
{
    Rect area = {MARGIN + METER_LABEL_WIDTH, MARGIN + line * LINE_HEIGHT,
                 METER_WIDTH - METER_LABEL_WIDTH, GLYPH_SIZE};
    surface_fill(&meter, area, ink.paper);
    text_print(&meter, &font_default, rect_corner(area), ink.text, "%u",
               value < 99999 ? value : 99999);
}

Surface card_meter(FrameStats stats)
{
    write_reading(0, (unsigned)stats.load_percent);
    write_reading(1, stats.missed);

    Rect bar = {MARGIN, MARGIN + 2 * LINE_HEIGHT, METER_WIDTH, METER_BAR_HEIGHT};
    surface_fill(&meter, bar, ink.edge);
    bar.width = METER_WIDTH * int_min(stats.load_percent, 100) / 100;
    surface_fill(&meter, bar, stats.load_percent < 100 ? ink.good : ink.bad);
    return meter;
}

/* Returns the y below the last line. */
static int write_keys(const Surface *card, int y, const char *keys)
{
    for (; *keys; keys = strchr(keys, '\n') + 1, y += LINE_HEIGHT) {
        Line key = printable(keys, '\t'), meaning = printable(strchr(keys, '\t') + 1, '\n');
        write_text(card, HELP_MARGIN, y, ink.accent, key.text);
        write_text(card, HELP_MARGIN + HELP_KEYS_WIDTH, y, ink.text, meaning.text);
    }
    return y;
}

Size card_help_size(HelpKeys keys)
{
    const int lines = (text_size(keys.scene).height + text_size(keys.shell).height) / GLYPH_SIZE;
    return (Size){HELP_WIDTH + 2 * HELP_MARGIN,
                  lines * LINE_HEIGHT + HELP_GAP + 2 * HELP_MARGIN - 2};
}

Surface card_help(const Surface *room, HelpKeys keys)
{
    Surface card = surface_window(room, rect_at((Point){0, 0}, card_help_size(keys)));
    surface_clear(&card, ink.paper);
    shape_rectangle(&card, (Rect){1, 1, card.width - 2, card.height - 2}, ink.edge);

    int y = write_keys(&card, HELP_MARGIN, keys.scene);
    write_keys(&card, y + HELP_GAP, keys.shell);
    return card;
}
