/* A line that moves a pixel a tick. With game.frames=N it then says where in video memory the line
 * was after each frame, and when, by QEMU's HPET, which the kernel knows nothing of. */
#include "formats/token.h"
#include "kernel/memory/paging.h"

#include <tileboot.h>

enum { VIDEO_MEMORY = 0xA0000, HPET = 0xFED00000, HPET_CONFIG = 0x10 / 4, HPET_COUNTER = 0xF0 / 4 };

static void show_next_frame(void)
{
    static int x;
    surface_fill(screen(), (Rect){x, 0, 1, screen()->height}, COLOUR_WHITE);
    const int ticks = frame_present();
    surface_fill(screen(), (Rect){x, 0, 1, screen()->height}, COLOUR_BLACK);
    x = (x + ticks) % screen()->width;
}

void game_main(void)
{
    int frames;
    while (!token_to_int(token_of(system_game_option("frames", "")), 1, INT16_MAX, &frames))
        show_next_frame();

    volatile uint32_t *hpet = paging_map_device(HPET, PAGE_SIZE, CACHE_NONE);
    const uint8_t *row = paging_map_device(VIDEO_MEMORY, PAGE_SIZE, CACHE_NONE);
    struct {
        int x;
        unsigned time;
    } *seen = memory_alloc((size_t)frames * sizeof *seen);
    hpet[HPET_CONFIG] = 1;
    for (int i = 0; i < frames; i++) {
        show_next_frame();
        seen[i].time = hpet[HPET_COUNTER];
        while (seen[i].x < screen()->width && row[seen[i].x] != COLOUR_WHITE)
            seen[i].x++;
    }
    for (int i = 0; i < frames; i++)
        log_print("line: %d %u", seen[i].x, seen[i].time);
    log_print("done");
}
