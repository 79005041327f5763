/* Scribbles over the map "world", and after each frame reads the video memory back. */
#include "tests/kernel/games/scribble.h"
#include "drivers/pc/port.h"
#include "kernel/memory/paging.h"

enum { ROUNDS = 8, SLIDING_ROUNDS = 2, FRAMES = 40 };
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
    if (seed < SLIDING_ROUNDS)
        scribble_start_sliding(&scribble, screen(), world_load("world"), seed);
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

/* The compiler may read the game's address first, and that touch brings the picture home. */
static __attribute__((noinline)) uint8_t read_both_ways(const Surface *surface, const uint8_t *own)
{
    if (surface->width < 2 || surface->height < 2)
        return 0;
    const uint8_t by_call = surface_read(surface, (Point){1, 1});
    return (uint8_t)(*own - by_call);
}

static void read_a_slid_picture(void)
{
    View *view = view_open(world_load("world"), surface_size(screen()));
    for (int x = 0; x < 3; x++) {
        view_move_to(view, (Point){x, 400});
        view_draw(screen(), view);
        frame_present();
    }
    surface_fill(screen(), (Rect){0, 0, 9, 9}, COLOUR_BLUE);
    surface_write(screen(), (Point){1, 1}, COLOUR_RED);
    if (read_both_ways(screen(), screen()->pixels + screen()->pitch + 1) != 0)
        panic("surface_read() differs from the screen's own pixel");
    for (int frame = 0; frame < TICKS_PER_SECOND; frame++) /* until it may slide again */
        frame_present();
}

void game_main(void)
{
    expected = surface_new(surface_size(screen()));
    frame_present(); /* which shuts the game's address of the back buffer */
    scene_run(read_a_slid_picture);
    surface_put(&expected, screen(), (Point){0, 0}, PUT_PSET);
    for (seed = 0; seed < ROUNDS; seed++)
        scene_run(play_round);
    log_print("right");
}
