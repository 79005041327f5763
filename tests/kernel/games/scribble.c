/* Scribbles over the map "world", and after each frame reads the video memory back. */
#include "tests/kernel/games/scribble.h"
#include "drivers/pc/port.h"
#include "kernel/memory/paging.h"

enum { ROUNDS = 8, WIDE_ROUNDS = 2, FRAMES = 40 };
enum { ATTRIBUTE = 0x3C0, GRAPHICS = 0x3CE, CRTC = 0x3D4, STATUS = 0x3DA, READ_MAP = 4 };

static Surface expected;
static uint32_t seed;

static uint8_t read_register(uint16_t port, uint8_t index)
{
    port_write8(port, index);
    return port_read8(port + 1);
}

static bool page_is_right(void)
{
    const volatile uint8_t *memory = physical_memory(0xA0000);
    port_read8(STATUS);
    const int origin = (read_register(CRTC, 0x0C) << 8 | read_register(CRTC, 0x0D)) * 4 +
                       read_register(ATTRIBUTE, 0x33) / 2;
    for (int first = 0; first < 4; first++) {
        port_write16(GRAPHICS, (uint16_t)((origin + first) % 4 << 8 | READ_MAP));
        for (int i = first; i < 64000; i += 4)
            if (memory[(origin + i) / 4] != expected.pixels[i])
                return false;
    }
    return true;
}

static bool video_memory_is_right(void)
{
    const char *display = system_game_option("display", "");
    if (strcmp(display, "scroll") == 0)
        return page_is_right();
    return memcmp(physical_memory(strcmp(display, "13h") == 0 ? 0xA0000 : PAGING_WINDOW),
                  expected.pixels, (size_t)(expected.width * expected.height)) == 0;
}

static void play_round(void)
{
    static Scribble scribble;
    if (seed < WIDE_ROUNDS)
        scribble_start_wide(&scribble, screen(), world_load("world"), seed);
    else
        scribble_start(&scribble, screen(), world_load("world"), seed);
    for (int side = 0; side < 2; side++)
        view_move_to(scribble.sides[side].view, (Point){200 * (int)seed, 400});
    for (int frame = 0; frame < FRAMES; frame++) {
        const Rect area = scribble_frame(&scribble);
        frame_present_area(area);
        if (!scribble_expect(&scribble, area, &expected))
            panic("the back buffer is wrong: seed %u, frame %d", (unsigned)seed, frame);
        if (!video_memory_is_right())
            panic("the video memory is wrong: seed %u, frame %d", (unsigned)seed, frame);
    }
}

void game_main(void)
{
    expected = surface_new(surface_size(screen()));
    for (seed = 0; seed < ROUNDS; seed++)
        scene_run(play_round);
    log_print("right");
}
