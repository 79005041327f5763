#include "kernel/no_input.h"

#include "engine/base/rate.h"
#include "kernel/system.h"
#include "kernel/video/screen.h"

#include <tileboot.h>

#define NOTICE        "No keyboard or gamepad found"
#define NARROW_NOTICE "No keyboard or\ngamepad found" /* which covers fewer pixels */

enum { MARGIN = 4, TOP = 8 };
enum { WIDTH = (sizeof NOTICE - 1) * GLYPH_SIZE + 2 * MARGIN, HEIGHT = GLYPH_SIZE + 2 * MARGIN };
enum { NOTICE_SECONDS = 4 };

static int ticks_shown;
static bool is_laid, was_laid;
static uint8_t covered_pixels[WIDTH * HEIGHT];

/* A replay counts as a keyboard, and so does USB's search for one. */
static bool is_due(void)
{
    if (ticks_shown >= NOTICE_SECONDS * tick_rate || input_has_keyboard() || mouse_in_use() ||
        system_boot_options()->hold > 0)
        return false;
    for (int gamepad = 1; gamepad <= GAMEPADS_MAX; gamepad++)
        if (gamepad_connected(gamepad))
            return false;
    return true;
}

static const char *words(void)
{
    return screen()->width < WIDTH ? NARROW_NOTICE : NOTICE;
}

static Rect place(void)
{
    const Size text = text_size(words());
    const int width = int_min(text.width + 2 * MARGIN, screen()->width);
    return (Rect){(screen()->width - width) / 2, TOP, width, text.height + 2 * MARGIN};
}

static Surface covered(void)
{
    const Rect area = place();
    return (Surface){covered_pixels, area.width, area.height, .pitch = area.width};
}

static Rect around_both(Rect area, Rect notice)
{
    area = rect_intersect(area, surface_bounds(screen()));
    if (rect_is_empty(area))
        return notice;
    const Point corner = {int_min(area.x, notice.x), int_min(area.y, notice.y)};
    return rect_at(corner,
                   (Size){int_max(area.x + area.width, notice.x + notice.width) - corner.x,
                          int_max(area.y + area.height, notice.y + notice.height) - corner.y});
}

Rect no_input_lay(Rect area)
{
    was_laid = is_laid;
    is_laid = is_due();
    if (is_laid) {
        const Surface card = surface_window(screen(), place()), saved = covered();
        surface_put(&saved, &card, (Point){0, 0}, PUT_PSET);
        surface_clear(&card, screen_index_for(COLOUR_BLACK));
        text_draw(&card, &font_default, (Point){MARGIN, MARGIN}, screen_index_for(COLOUR_WHITE),
                  words());
    }
    return is_laid || was_laid ? around_both(area, place()) : area;
}

void no_input_lift(int ticks)
{
    if (!is_laid)
        return;
    const Surface saved = covered();
    surface_put(screen(), &saved, rect_corner(place()), PUT_PSET);
    ticks_shown += ticks;
}
