/* Text on small dark cards, readable whatever the scene's palette is. */
#include "game/shell/cards.h"

#include "game/shell/typing.h"

#include <stdio.h>
#include <string.h>

enum {
    MARGIN = 3,
    LINE_GAP = 2,
    LINE_HEIGHT = GLYPH_SIZE + LINE_GAP,
    COLUMNS = 39,
    METER_LABEL_WIDTH = 7 * GLYPH_SIZE,
    METER_WIDTH = METER_LABEL_WIDTH + 5 * GLYPH_SIZE, /* inside the margins */
    METER_BAR_HEIGHT = 3,
    HELP_KEY_COLUMNS = 12,
    HELP_WIDTH = (HELP_KEY_COLUMNS + 1 + 20) * GLYPH_SIZE,
    HELP_MARGIN = 7,
    HELP_GAP = 6,
    WRAPPED_HINT_LINES = 5,
    NARROW_HELP_MARGIN = 4,
    HELP_AIRY_HEIGHT = 160, /* on a lower canvas its lines are set close */
};

typedef struct {
    char text[TYPING_SIZE(COLUMNS)];
} Line;

static struct {
    uint8_t paper, edge, text, accent, good, bad;
} ink;

static Size room;
static Surface hint, meter;

static uint8_t nearest(int standard_colour)
{
    return palette_nearest(screen_palette(), palette_default.colours[standard_colour]);
}

static void write_text(const Surface *card, int x, int y, uint8_t colour, const char *text)
{
    text_draw(card, &font_default, (Point){x, y}, colour, text);
}

Size card_hint_largest(void)
{
    const int width = COLUMNS * GLYPH_SIZE + 2 * MARGIN;
    const int lines = room.width < width ? WRAPPED_HINT_LINES : 2;
    return (Size){int_min(width, room.width), lines * LINE_HEIGHT + 2 * MARGIN};
}

void cards_open(Size canvas)
{
    room = canvas;
    ink.paper = nearest(COLOUR_BLACK);
    ink.edge = nearest(COLOUR_LIGHT_BLUE);
    ink.text = nearest(COLOUR_WHITE);
    ink.accent = nearest(COLOUR_YELLOW);
    ink.good = nearest(COLOUR_LIGHT_GREEN);
    ink.bad = nearest(COLOUR_LIGHT_RED);

    hint = surface_new(card_hint_largest());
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

/* Centres `text` on the hint at `y`, and returns its size. A hint's parts are three spaces apart.
 * If they do not fit side by side, each gets a line. */
static Size write_hint(int y, uint8_t colour, const char *text)
{
    const Rect box = {MARGIN, y, hint.width - 2 * MARGIN, 0};
    Line line = printable(text, '\0');
    if (text_size(line.text).width > box.width)
        for (char *gap = line.text; (gap = strstr(gap, "   "));) {
            *gap++ = '\n';
            memmove(gap, gap + 2, strlen(gap + 2) + 1);
        }
    const TextStyle style = {.colour = colour, .align = ALIGN_CENTRE, .line_gap = LINE_GAP};
    const TextLayout layout = text_box(&hint, box, line.text, style);
    return (Size){layout.area.width, *text ? layout.lines * LINE_HEIGHT : 0};
}

Surface card_hint(const char *title, const char *text)
{
    surface_clear(&hint, ink.paper);
    const Size top = write_hint(MARGIN, ink.accent, title);
    const Size bottom = write_hint(MARGIN + top.height, ink.text, text);
    const int width = int_max(top.width, bottom.width) + 2 * MARGIN;
    return surface_window(
        &hint, (Rect){(hint.width - width) / 2, 0, width, MARGIN + top.height + bottom.height});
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

/* The help has two columns if there is room. If not, each meaning runs on from its keys. */
typedef struct {
    int width, margin, line_gap, key_columns;
} HelpLayout;

static HelpLayout help_layout(void)
{
    const int width = HELP_WIDTH + 2 * HELP_MARGIN;
    const int line_gap = room.height < HELP_AIRY_HEIGHT ? 0 : LINE_GAP;
    if (room.width < width)
        return (HelpLayout){room.width, NARROW_HELP_MARGIN, line_gap, 0};
    return (HelpLayout){width, HELP_MARGIN, line_gap, HELP_KEY_COLUMNS};
}

/* Returns the y below the last line. With a NULL `card` it only measures. */
static int write_keys(const Surface *card, int y, const char *keys)
{
    const HelpLayout help = help_layout();
    for (; *keys; keys = strchr(keys, '\n') + 1) {
        const Line key = printable(keys, '\t'), meaning = printable(strchr(keys, '\t') + 1, '\n');
        char both[2 * sizeof(Line)];
        (void)snprintf(both, sizeof both, "%-*s %s", help.key_columns, key.text, meaning.text);
        const Rect box = {help.margin, y, help.width - 2 * help.margin, 0};
        TextStyle style = {.colour = ink.text, .line_gap = (int16_t)help.line_gap};
        y += text_box(card, box, both, style).lines * (GLYPH_SIZE + help.line_gap);
        style.colour = ink.accent;
        text_box(card, box, key.text, style);
    }
    return y;
}

/* Returns the card's height. */
static int write_help(const Surface *card, HelpKeys keys)
{
    const HelpLayout help = help_layout();
    const int y = write_keys(card, help.margin, keys.scene) + (help.line_gap ? HELP_GAP : 0);
    return write_keys(card, y, keys.shell) - help.line_gap + help.margin;
}

Size card_help_size(HelpKeys keys)
{
    return (Size){help_layout().width, int_min(write_help(NULL, keys), room.height)};
}

Surface card_help(const Surface *paper, HelpKeys keys)
{
    Surface card = surface_window(paper, rect_at((Point){0, 0}, card_help_size(keys)));
    surface_clear(&card, ink.paper);
    shape_rectangle(&card, (Rect){1, 1, card.width - 2, card.height - 2}, ink.edge);

    write_help(&card, keys);
    return card;
}
