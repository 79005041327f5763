#include "game/demo/platformer/panels.h"

#include "game/demo/platformer/levels.h"

#include <stdio.h>

enum { MARGIN = 10, HEADING_HEIGHT = 22, POINTER_WIDTH = 9, TIMES_WIDTH = 204, INDENT = 16 };

static const Typeface *typeface;
static const Translucency *translucency;
static uint8_t inks[INK_COUNT];

void panels_load(const Translucency *glass)
{
    translucency = glass;
    typeface = typeface_load("ember");
    inks[INK_PLAIN] = COLOUR_WHITE;
    inks[INK_GOLD] = palette_nearest(screen_palette(), (Colour){63, 52, 20});
    inks[INK_DIM] = palette_nearest(screen_palette(), (Colour){42, 38, 50});
    inks[INK_FAINT] = palette_nearest(screen_palette(), (Colour){24, 21, 28});
}

void draw_words(const Surface *target, Point at, Align align, Ink ink, const char *text)
{
    text_box(
        target, rect_at(at, (Size){0, 0}), text,
        (TextStyle){.typeface = typeface, .colour = inks[ink], .align = align, .shadow = {1, 1}});
}

void draw_choice(const Surface *target, Point at, const char *text, bool is_chosen)
{
    if (is_chosen)
        draw_words(target, at, ALIGN_LEFT, INK_GOLD, ">");
    at.x += POINTER_WIDTH;
    draw_words(target, at, ALIGN_LEFT, is_chosen ? INK_GOLD : INK_PLAIN, text);
}

void draw_bar(const Surface *target, Rect area, Ink ink)
{
    surface_fill(target, (Rect){area.x + 1, area.y + 1, area.width, area.height}, COLOUR_BLACK);
    surface_fill(target, area, inks[ink]);
}

void draw_glass(const Surface *target, Rect area)
{
    surface_fill_translucent(target, area, COLOUR_BLACK, translucency);
}

Rect draw_panel(const Surface *target, int width, int lines, const char *heading)
{
    const int height = HEADING_HEIGHT + lines * LINE_HEIGHT + MARGIN;
    const Rect panel = {(target->width - width) / 2, (target->height - height) / 2, width, height};
    draw_glass(target, panel);
    shape_rectangle(target, panel, inks[INK_GOLD]);
    draw_words(target, (Point){target->width / 2, panel.y + MARGIN / 2}, ALIGN_CENTRE, INK_GOLD,
               heading);
    return (Rect){panel.x + MARGIN, panel.y + HEADING_HEIGHT, width - 2 * MARGIN,
                  lines * LINE_HEIGHT};
}

void draw_times(const Surface *target, int level, const BestTime *fresh, bool with_cursor,
                const char *footer)
{
    const Rect room = draw_panel(target, TIMES_WIDTH, TIMES_KEPT + 2, LEVELS[level].name);
    int y = room.y;
    for (int place = 0; place < TIMES_KEPT; place++, y += LINE_HEIGHT) {
        const BestTime *time = &times_of(level)[place];
        const Ink ink = time == fresh ? INK_GOLD : time->ticks > 0 ? INK_PLAIN : INK_DIM;
        char line[NAME_SIZE + 8];
        (void)snprintf(line, sizeof line, "%d.  %s%s", place + 1, time->name,
                       time == fresh && with_cursor ? "_" : "");
        draw_words(target, (Point){room.x + INDENT, y}, ALIGN_LEFT, ink, line);
        draw_words(target, (Point){room.x + room.width - INDENT, y}, ALIGN_RIGHT, ink,
                   time->ticks > 0 ? time_text(time->ticks) : "-");
    }
    draw_words(target, (Point){target->width / 2, y + MARGIN / 2}, ALIGN_CENTRE, INK_DIM, footer);
}
