#include "kernel/video/screen.h"

#include "drivers/video/dac.h"
#include "engine/base/colour.h"
#include "kernel/memory/paging.h"
#include "kernel/video/display.h"
#include "kernel/video/framebuffer.h"
#include "kernel/video/pace.h"

#include <string.h>
#include <tileboot/memory.h>
#include <tileboot/system.h>

static const Display *display;
static Surface back_buffer;
static Point camera_hint;
static Palette next_palette;  /* the game's to change */
static Palette frame_palette; /* what that was when the last frame was presented */
static Palette shown_palette;
static Frame frame;
static bool has_presented;

/* A load, or a scene's end, replaces the game's colours. In a fade that would flash, so the game's
 * are kept for one more frame. Each frame starts this afresh. */
static struct {
    enum { BY_NOTHING, BY_LOAD, BY_SCENE_END } by;
    Palette with;
    bool holds_back;
    Palette held; /* the game's colours */
} replaced;

static bool palettes_differ(const Palette *a, const Palette *b)
{
    return memcmp(a, b, sizeof *a) != 0;
}

static void add_written_rows(size_t first_byte, size_t end_byte)
{
    const size_t width = (size_t)back_buffer.width;
    const int top = (int)(first_byte / width);
    const int bottom = int_min((int)((end_byte + width - 1) / width), back_buffer.height);
    dirty_add((Rect){0, top, back_buffer.width, bottom - top});
}

static void add_direct_writes(void)
{
    paging_take_written(dirty.game_address, dirty.bytes, add_written_rows);
}

/* The engine draws at the memory's own address. The game gets another mapping of it, whose pages'
 * dirty bits show where the game has written directly: see engine/draw/dirty.h. */
static void make_back_buffer(Size size)
{
    const size_t bytes = (size_t)size.width * (size_t)size.height;
    uint8_t *pixels = memory_alloc(bytes + PAGE_SIZE);
    pixels += -(uintptr_t)pixels % PAGE_SIZE;

    back_buffer = surface_new((Size){0, 0}); /* for its tier */
    back_buffer.pixels = paging_map_again(pixels, bytes);
    back_buffer.width = back_buffer.pitch = size.width;
    back_buffer.height = size.height;
    back_buffer.camera_hint = &camera_hint;
    dirty_track(&back_buffer, pixels, add_direct_writes);
}

void screen_init(const Options *options, const Palette *first_palette)
{
    const Size on_vga = options_fits_vga(options->size) ? options->size : options_default.size;
    const Size room = framebuffer_is_attached() ? framebuffer_size() : on_vga;
    const Size size = {int_min(options->size.width, room.width),
                       int_min(options->size.height, room.height)};
    make_back_buffer(size);
    frame = (Frame){.pixels = dirty.pixels, .size = size, .palette = &frame_palette};
    next_palette = *first_palette;
    display = framebuffer_is_attached() ? display_open_framebuffer(size)
                                        : display_open_vga(options->video, size, dirty.pixels);
    log_print("display: %s %dx%d", display->name, size.width, size.height);
}

const Surface *screen(void)
{
    return &back_buffer;
}

Palette *screen_palette(void)
{
    return &next_palette;
}

uint8_t screen_index_for(uint8_t standard)
{
    return palette_nearest(&next_palette, palette_default.colours[standard]);
}

/* The held colours give way if the game has since set others. */
static const Palette *palette_to_show(void)
{
    const bool holds_back = replaced.holds_back && !palettes_differ(&next_palette, &replaced.with);
    return holds_back ? &replaced.held : &next_palette;
}

void screen_load_palette(const Palette *palette)
{
    const Palette *untouched = replaced.by != BY_NOTHING ? &replaced.with : &frame_palette;
    if (has_presented && palettes_differ(&next_palette, untouched)) {
        replaced.held = next_palette;
        replaced.holds_back = true;
    }
    next_palette = replaced.with = *palette;
    replaced.by = BY_LOAD;
}

/* Whether all its entries are nearly one colour. A fade may stop a step or two short of its end. */
static bool is_faded(const Palette *palette)
{
    enum { NEARLY = COLOUR_LEVEL_MAX / 4 };
    for (int i = 1; i < PALETTE_SIZE; i++)
        if (colour_distance(palette->colours[i], palette->colours[0]) > 3 * NEARLY * NEARLY)
            return false;
    return true;
}

void screen_restore_palette(const Palette *palette)
{
    const Palette left = *palette_to_show();
    replaced.held = left;
    replaced.holds_back = is_faded(&left);
    next_palette = replaced.with = *palette;
    replaced.by = BY_SCENE_END;
}

void screen_stay_faded(void)
{
    if (replaced.by == BY_SCENE_END)
        next_palette = *palette_to_show();
}

static const Palette *take_palette_to_show(void)
{
    const Palette *palette = palette_to_show();
    has_presented = true;
    replaced.by = BY_NOTHING;
    replaced.holds_back = false;
    return palette;
}

void screen_read_palette(Palette *palette)
{
    pace_await_queued();
    if (display->has_dac)
        dac_read(palette);
    else
        *palette = shown_palette;
}

void screen_prepare(Rect area)
{
    static DirtyMark last_frame_at;
    frame.follows_whole = frame_is_whole(&frame);
    if (frame.follows_whole)
        frame.whole_at = last_frame_at;
    last_frame_at = dirty_mark();

    frame.area = rect_intersect(area, surface_bounds(&back_buffer));
    frame.camera = camera_hint;
    if (display->choose)
        display = display->choose(&frame);
    if (display->prepare)
        display->prepare(&frame);

    pace_await_queued(); /* the last frame's palette may still be on its way */
    const Palette *palette = take_palette_to_show();
    frame.palette_changed = palettes_differ(palette, &frame_palette);
    if (frame.palette_changed)
        frame_palette = *palette;
}

void screen_note_work(Time work)
{
    frame.last_work = work;
}

bool screen_has_pages(void)
{
    return display->queue != NULL;
}

bool screen_queue(void)
{
    display->queue();
    return !display->show;
}

void screen_show(void)
{
    if (display->flip)
        display->flip();
    if (frame.palette_changed && display->has_dac)
        dac_write_changes(&shown_palette, &frame_palette);
    if (display->show)
        display->show(&frame);
    if (frame.palette_changed)
        shown_palette = frame_palette;
}
