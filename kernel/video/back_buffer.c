#include "kernel/video/back_buffer.h"

#include "engine/draw/slide.h"
#include "kernel/cpu/exceptions.h"
#include "kernel/memory/paging.h"

#include <tileboot/memory.h>

/* After so many frames with no slide, or so many since a fault, the picture goes home and the
 * game's address is unmapped. At home the picture is aligned, and so drawn faster. A game that
 * touches the pixels once is likely to do so again, and a fault is slow. */
enum { CALM_FRAMES = 70 };

static int calm_frames = CALM_FRAMES - 1; /* so that the second frame can slide */

static void note_rows(size_t first_byte, size_t end_byte)
{
    const size_t width = (size_t)journal.size.width;
    const int top = (int)(first_byte / width);
    const int bottom = int_min((int)((end_byte + width - 1) / width), journal.size.height);
    journal_add((Rect){0, top, journal.size.width, bottom - top});
}

static void note_direct_writes(void)
{
    paging_take_written(journal.address, journal.bytes, note_rows);
}

static void set_open(bool is_open)
{
    slide_home();
    if (journal.is_open != is_open)
        paging_set_present(journal.address, is_open);
    journal.is_open = is_open;
}

static bool open_on_touch(uintptr_t address)
{
    if (journal.is_open ||
        (address - journal.address) / PAGE_SIZE > (journal.bytes - 1) / PAGE_SIZE)
        return false;
    set_open(true);
    calm_frames = 0;
    return true;
}

void back_buffer_end_frame(void)
{
    static const uint8_t *pixels_then;
    journal_catch_up();
    if (pixels_then && journal.pixels != pixels_then)
        calm_frames = 0;
    if (calm_frames < CALM_FRAMES && ++calm_frames == CALM_FRAMES)
        set_open(false);
    pixels_then = journal.pixels;
}

Surface back_buffer_new(Size size)
{
    static FaultHandler fault_handler = {.handle = open_on_touch};
    const size_t bytes = (size_t)size.width * (size_t)size.height;
    uint8_t *pixels = (uint8_t *)memory_alloc(bytes + PAGE_SIZE + 2 * SLIDE_ROOM) + SLIDE_ROOM;
    pixels += -(uintptr_t)pixels % PAGE_SIZE;

    Surface buffer = surface_new((Size){0, 0}); /* for its tier */
    buffer.pixels = paging_map_again(pixels, bytes);
    buffer.width = buffer.pitch = size.width;
    buffer.height = size.height;
    journal_watch(&buffer, pixels, note_direct_writes);
    exceptions_attach(&fault_handler);
    return buffer;
}
