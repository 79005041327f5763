/* Random drawing over random worlds, through screen.c and the two displays of a VGA, to a model of
 * its memory. As on the PC the back buffer is mapped twice. Here a write to the game's side faults,
 * which stands in for the dirty bits. */
#include "engine/world/world.h"
#include "kernel/memory/paging.h"
#include "kernel/video/display.h"
#include "kernel/video/framebuffer.h"
#include "kernel/video/pace.h"
#include "kernel/video/screen.h"
#include "kernel/video/scroll.h"
#include "tests/kernel/games/scribble.h"
#include "tests/support/worlds.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAGES = VGA_PIXELS / PAGE_SIZE + 1, BYTES = PAGES * PAGE_SIZE };

static uint8_t *known;
static bool is_dirty[PAGES];
static int direct_writes;

static void on_fault(int number, siginfo_t *info, void *context)
{
    (void)context;
    const size_t page = (size_t)((uint8_t *)info->si_addr - known) / PAGE_SIZE;
    if (page >= PAGES)
        _exit(number);
    is_dirty[page] = true;
    direct_writes++;
    mprotect(known + page * PAGE_SIZE, PAGE_SIZE, PROT_READ | PROT_WRITE);
}

void *paging_map_again(void *ram, size_t size)
{
    const int file = memfd_create("back buffer", 0);
    assert_true(size == VGA_PIXELS && ftruncate(file, BYTES) == 0);
    assert_ptr_equal(mmap(ram, BYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0),
                     ram);
    return known = mmap(NULL, BYTES, PROT_READ, MAP_SHARED, file, 0);
}

void paging_take_written(uintptr_t start, size_t size, void (*visit)(size_t first, size_t end))
{
    assert_true(start == (uintptr_t)known && size == VGA_PIXELS);
    for (size_t page = 0; page < PAGES; page++) {
        if (is_dirty[page]) {
            visit(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
            mprotect(known + page * PAGE_SIZE, PAGE_SIZE, PROT_READ);
        }
        is_dirty[page] = false;
    }
}

static uint8_t bitplanes[VGA_BITPLANES][VGA_BITPLANE_SIZE], chained[VGA_PIXELS];
static Scroll pages;
static uint32_t origin;
static int frames_scrolled;

volatile uint8_t *vga_select_bitplane(int bitplane)
{
    return bitplanes[bitplane];
}

static void ignore(Rect area, void *context)
{
    (void)area;
    (void)context;
}

/* Both displays get every frame. */
static void prepare_both(const Frame *frame)
{
    const Display *display_13h = display_open_13h(chained);
    display_13h->prepare(frame);
    display_13h->show(frame);
    const Point step = point_subtract(frame->camera, pages.camera);
    frames_scrolled += (step.x || step.y) && frame_visit_changes(frame, step, ignore, NULL);
    origin = scroll_write(&pages, frame);
}

const Display *display_open_vga(VideoChoice wanted, Size size, const uint8_t *black)
{
    static const Display both = {"both", .prepare = prepare_both};
    (void)wanted;
    (void)size;
    (void)black;
    return &both;
}

void log_print(const char *format, ...)
{
    (void)format;
}

void pace_await_queued(void)
{
}

bool framebuffer_is_attached(void)
{
    return false;
}

Size framebuffer_size(void)
{
    return (Size){0, 0};
}

const Display *display_open_framebuffer(Size size)
{
    (void)size;
    return NULL;
}

/* The back buffer must outlast the memory of each round. */
static bool is_starting;

void *memory_alloc(size_t size)
{
    static _Alignas(PAGE_SIZE) uint8_t lasting[VGA_PIXELS + PAGE_SIZE];
    static uint8_t *blocks[1000];
    static size_t count;
    if (is_starting)
        return lasting;
    free(blocks[count % 1000]); /* long after its round */
    return blocks[count++ % 1000] = calloc(size + (size == 0), 1);
}

static int power_on(void **state)
{
    (void)state;
    is_starting = true;
    screen_init(&options_default, &palette_default);
    is_starting = false;
    dirty.wants_scrolls = true;
    return 0;
}

static void assert_shown(const uint8_t *expected, uint32_t seed, int frame)
{
    if (memcmp(chained, expected, VGA_PIXELS) != 0)
        fail_msg("seed %u, frame %d: mode 13h is wrong", seed, frame);
    for (uint32_t i = 0; i < VGA_PIXELS; i++)
        if (bitplanes[(origin + i) % 4][(origin + i) / 4] != expected[i])
            fail_msg("seed %u, frame %d: the page is wrong at %u,%u", seed, frame, i % 320,
                     i / 320);
}

static uint8_t shown_pixels[VGA_PIXELS];
static const Surface shown = {shown_pixels, VGA_WIDTH, VGA_HEIGHT, .pitch = VGA_WIDTH};
static Scribble scribble;

static void play_frames(Canvas *canvas, World *world)
{
    for (int frame = 0; frame < 25; frame++) {
        for (int changes = one_in(canvas, 20) ? 40 : pick(canvas, -3, 2); changes > 0; changes--)
            layer_set_tile(world_layer(world, "changing"),
                           (Point){pick(canvas, 0, 12), pick(canvas, 0, 12)},
                           one_in(canvas, 2) ? NULL : world_tile(world, "first"));
        const Rect area = scribble_frame(&scribble);
        screen_prepare(area);
        if (!scribble_expect(&scribble, area, &shown))
            fail_msg("seed %u, frame %d: the back buffer is wrong", canvas->seed, frame);
        assert_shown(shown_pixels, canvas->seed, frame);
    }
}

static void play_round(Canvas *canvas)
{
    const Pack *pack = any_pack(canvas);
    while (world_record(pack)->width < 200 || world_record(pack)->height < 130)
        pack = any_pack(canvas);
    World *world = world_open(pack, world_record(pack));
    scribble_start(&scribble, screen(), world, canvas->seed);
    play_frames(canvas, world);
}

static void play_wide_round(Canvas *canvas)
{
    const Pack *pack = any_large_pack(canvas);
    World *world = world_open(pack, world_record(pack));
    scribble_start_wide(&scribble, screen(), world, canvas->seed);
    play_frames(canvas, world);
}

static void catch_writes(void)
{
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO}, NULL);
}

TEST(video_memory_is_the_back_buffer)
{
    catch_writes();
    canvas_run(80, (Size){0, 0}, play_round);
    assert_in_range(frames_scrolled, 100, INT32_MAX);
    assert_in_range(direct_writes, 100, INT32_MAX);
}

TEST(a_wide_view_of_a_large_world_has_the_same_pixels)
{
    catch_writes();
    frames_scrolled = 0;
    canvas_run(200, (Size){0, 0}, play_wide_round);
    assert_in_range(frames_scrolled, 500, INT32_MAX);
}

static void draw_with_each_call(Canvas *canvas)
{
    const Pack *pack = any_pack(canvas);
    scribble_start(&scribble, screen(), world_open(pack, world_record(pack)), canvas->seed);
    for (int call = 0; call < SCRIBBLE_LISTED_CALLS; call++) {
        scribble_once(&scribble, &canvas->random, scribble.sides, call);
        if (direct_writes > 0)
            fail_msg("call %d lists nothing", call);
    }
    view_draw(screen(), scribble.sides[0].view);
    assert_int_equal(direct_writes, 0);
}

TEST(every_call_lists_what_it_draws)
{
    catch_writes();
    screen_prepare((Rect){0}); /* which makes every page fault again */
    direct_writes = 0;
    canvas_run(100, (Size){0, 0}, draw_with_each_call);
}

static void add_pixels(Rect area, void *total)
{
    *(int *)total += area.width * area.height;
}

static void cover_and_repaint(Canvas *canvas)
{
    const Pack *pack = any_large_pack(canvas);
    View *view = view_open(world_open(pack, world_record(pack)), surface_size(screen()));
    view_draw_background(screen(), view);
    surface_fill(screen(), (Rect){100, 100, 5, 3}, COLOUR_RED);
    const DirtyMark mark = dirty_mark();
    view_draw_background(screen(), view);
    int total = 0;
    assert_true(dirty_visit(mark, add_pixels, &total));
    assert_int_equal(total, 5 * 3);
}

TEST(a_view_at_rest_repaints_only_what_was_drawn_over)
{
    canvas_run(10, (Size){0, 0}, cover_and_repaint);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(video_memory_is_the_back_buffer),
        cmocka_unit_test(a_wide_view_of_a_large_world_has_the_same_pixels),
        cmocka_unit_test(every_call_lists_what_it_draws),
        cmocka_unit_test(a_view_at_rest_repaints_only_what_was_drawn_over),
    };
    return cmocka_run_group_tests(tests, power_on, NULL);
}
