/* Random drawing over random worlds, through screen.c and the two displays of a VGA, to a model of
 * its memory. As on the PC the back buffer is mapped twice. Writes to the game's side fault, and so
 * do reads while it is shut. */
#include "engine/draw/slide.h"
#include "engine/world/view.h"
#include "kernel/cpu/exceptions.h"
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
static bool is_present = true;
static const FaultHandler *fault_handler;
static int direct_writes, touches;

static void on_fault(int number, siginfo_t *info, void *context)
{
    (void)context;
    const size_t page = (size_t)((uint8_t *)info->si_addr - known) / PAGE_SIZE;
    if (page >= PAGES)
        _exit(number);
    if (is_present) {
        is_dirty[page] = true;
        direct_writes++;
        mprotect(known + page * PAGE_SIZE, PAGE_SIZE, PROT_READ | PROT_WRITE);
    } else if (fault_handler->handle((uintptr_t)info->si_addr)) {
        touches++;
    } else {
        _exit(number);
    }
}

void exceptions_attach(FaultHandler *handler)
{
    fault_handler = handler;
}

void paging_set_present(uintptr_t start, bool present)
{
    assert_true(start == (uintptr_t)known && !memchr(is_dirty, true, PAGES));
    is_present = present;
    mprotect(known, BYTES, present ? PROT_READ : PROT_NONE);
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
static int frames_by_motion;

volatile uint8_t *vga_select_bitplane(int bitplane)
{
    return bitplanes[bitplane];
}

static void ignore(const Rect *area, void *context)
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
    frames_by_motion +=
        (step.x || step.y) && frame_visit_changes(frame, step, (ChangeReader){.visit = ignore});
    origin = scroll_write(&pages, frame);
}

const Display *display_open_vga(VideoChoice choice, uint8_t *black)
{
    static const Display both = {"both", .prepare = prepare_both};
    (void)choice;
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
    static _Alignas(PAGE_SIZE) uint8_t lasting[VGA_PIXELS + PAGE_SIZE + 2 * SLIDE_ROOM];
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

static int flat_slides, parallax_slides;

static void play_frames(Canvas *canvas, World *world)
{
    for (int frame = 0; frame < 25; frame++) {
        for (int changes = one_in(canvas, 20) ? 40 : pick(canvas, -3, 2); changes > 0; changes--)
            layer_set_tile(world_layer(world, "changing"),
                           (Point){pick(canvas, 0, 12), pick(canvas, 0, 12)},
                           one_in(canvas, 2) ? NULL : world_tile(world, "first"));
        const uint8_t *pixels = journal.pixels;
        const Rect area = scribble_frame(&scribble);
        const bool is_flat = scribble.sides[0].view->motion.first == 0;
        *(is_flat ? &flat_slides : &parallax_slides) += journal.pixels != pixels;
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

/* Some rounds end with a direct write, which must find the picture at home. */
static void play_sliding_round(Canvas *canvas)
{
    while (journal.is_open)
        screen_prepare((Rect){0});
    const Pack *pack = any_large_pack(canvas);
    World *world = world_open(pack, world_record(pack));
    scribble_start_sliding(&scribble, screen(), world, canvas->seed);
    play_frames(canvas, world);
    if (one_in(canvas, 3)) {
        const Random random = canvas->random;
        for (int side = 0; side < 2; side++)
            scribble_directly(&(Random){random.state}, &scribble.sides[side].surface, 7);
        screen_prepare(surface_bounds(screen()));
        scribble.leaves_pixels_alone = false;
        assert_true(scribble_expect(&scribble, surface_bounds(screen()), &shown));
        assert_shown(shown_pixels, canvas->seed, -1);
    }
}

static void catch_writes(void)
{
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO}, NULL);
}

TEST(video_memory_is_the_back_buffer)
{
    catch_writes();
    journal.wants_motion = true;
    canvas_run(80, (Size){0, 0}, play_round);
    assert_in_range(frames_by_motion, 100, INT32_MAX);
    assert_in_range(direct_writes, 100, INT32_MAX);
}

TEST(a_back_buffer_that_slides_has_the_same_pixels)
{
    catch_writes();
    touches = flat_slides = parallax_slides = 0;
    canvas_run(200, (Size){0, 0}, play_sliding_round);
    assert_in_range(flat_slides, 100, INT32_MAX);
    assert_in_range(parallax_slides, 50, INT32_MAX);
    assert_in_range(touches, 30, 100);
}

static void draw_with_each_call(Canvas *canvas)
{
    const Pack *pack = any_pack(canvas);
    scribble_start(&scribble, screen(), world_open(pack, world_record(pack)), canvas->seed);
    for (int call = 0; call < SCRIBBLE_CALLS - 1; call++) {
        scribble_once(&scribble, &canvas->random, scribble.sides, call);
        if (direct_writes + touches > 0)
            fail_msg("call %d takes no note", call);
    }
    view_draw(screen(), scribble.sides[0].view);
    assert_int_equal(direct_writes + touches, 0);
}

TEST(every_call_notes_what_it_draws)
{
    catch_writes();
    while (journal.is_open)
        screen_prepare((Rect){0});
    direct_writes = touches = 0;
    canvas_run(100, (Size){0, 0}, draw_with_each_call);
}

static void add_pixels(const Rect *area, void *total)
{
    *(int *)total += area->width * area->height;
}

static int pixels_drawn_since(uint32_t position)
{
    int total = 0;
    return journal_visit_changes(position, (Point){0, 0}, (ChangeReader){add_pixels, &total, NULL})
               ? total
               : VGA_PIXELS;
}

TEST(only_characters_that_changed_or_were_covered_are_drawn_again)
{
    static Character characters[40 * 25];
    const Grid grid = {&font_default, characters, .columns = 40, .rows = 25};
    for (int row = 0; row < 25; row++)
        grid_write(&grid, (Point){0, row}, COLOUR_WHITE,
                   "A screenful of the very same characters.");
    grid_draw(screen(), &grid, (Point){0, 0});
    surface_fill(screen(), (Rect){100, 100, 5, 3}, COLOUR_RED);
    grid_write(&grid, (Point){2, 3}, COLOUR_WHITE, "SCReenful");
    const uint32_t position = journal_mark();
    grid_draw(screen(), &grid, (Point){0, 0});
    assert_int_equal(pixels_drawn_since(position), 3 * 64 + 5 * 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(video_memory_is_the_back_buffer),
        cmocka_unit_test(a_back_buffer_that_slides_has_the_same_pixels),
        cmocka_unit_test(every_call_notes_what_it_draws),
        cmocka_unit_test(only_characters_that_changed_or_were_covered_are_drawn_again),
    };
    return cmocka_run_group_tests(tests, power_on, NULL);
}
