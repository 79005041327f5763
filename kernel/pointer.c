/* The mouse's arrow. */
#include "engine/draw/dirty.h"
#include "kernel/video/screen.h"

#include <tileboot/input.h>

/* clang-format off */
static const char *const arrow[] = {
    "#",
    "##",
    "#.#",
    "#..#",
    "#...#",
    "#....#",
    "#.....#",
    "#...####",
    "#.#..#",
    "## #.#",
    "    ##",
};
/* clang-format on */

enum { ARROW_WIDTH = 8, ARROW_HEIGHT = sizeof arrow / sizeof *arrow };

void mouse_draw_pointer(void)
{
    if (!mouse_in_use())
        return;
    const uint8_t outline = screen_index_for(COLOUR_BLACK);
    const uint8_t inside = screen_index_for(COLOUR_WHITE);
    /* One small dirty rectangle: writing to screen() itself would dirty whole rows. */
    const Rect box = rect_at(mouse_position(), (Size){ARROW_WIDTH, ARROW_HEIGHT});
    const Surface window = surface_window(screen(), box);
    const Surface target = surface_to_draw(&window, surface_bounds(&window));
    for (int y = 0; y < ARROW_HEIGHT; y++)
        for (int x = 0; arrow[y][x] != '\0'; x++)
            if (arrow[y][x] != ' ')
                surface_write(&target, (Point){x, y}, arrow[y][x] == '#' ? outline : inside);
}
