#include "kernel/video/framebuffer.h"

#include "drivers/pc/browser.h"
#include "drivers/video/dac.h"
#include "kernel/memory/paging.h"
#include "kernel/video/display.h"
#include "kernel/video/retrace.h"

#include <string.h>
#include <tileboot/memory.h>
#include <tileboot/put.h>
#include <tileboot/system.h>

enum { LEVEL_BITS = 6 };

static Framebuffer format;
static bool has_dac;
static uint8_t *memory;
static Expansion expansion;
static uint8_t *corner; /* of the picture */
static Surface shown;   /* a copy of the picture on show, as indices, to tell which rows change */

/* SeaBIOS calls every mode not VGA-compatible, even where the DAC's ports work. So try them. */
static bool dac_sets_colours(void)
{
    if (!format.indexed || !format.may_lack_vga)
        return format.indexed;
    Palette read_back;
    dac_write_all(&palette_default);
    dac_read(&read_back);
    return memcmp(&read_back, &palette_default, sizeof read_back) == 0;
}

/* For a UEFI display that only the firmware can draw on, GRUB passes 0 or a buffer of its own. */
static void check_is_video_memory(const BootInfo *boot)
{
    const uint64_t start = boot->framebuffer.address;
    const uint64_t end = start + (uint64_t)boot->framebuffer.pitch * boot->framebuffer.height;
    bool is_in_ram = false;
    for (int i = 0; i < boot->ram_count; i++)
        is_in_ram |= start < boot->ram[i].end && boot->ram[i].start < end;
    if (start == 0 || is_in_ram)
        panic("this display has no framebuffer: the address 0x%llx is not video memory. Use "
              "another display adapter, or boot under BIOS",
              (unsigned long long)start);
}

void framebuffer_attach(const BootInfo *boot)
{
    check_is_video_memory(boot);
    format = boot->framebuffer;
    has_dac = dac_sets_colours();
    expansion.bytes_per_pixel = (format.bits_per_pixel + 7) / 8;
    expansion.pitch = format.pitch;
    if (format.bits_per_pixel >= 8 && expansion.bytes_per_pixel <= FRAMEBUFFER_PIXEL_BYTES_MAX &&
        format.width >= OPTIONS_SIDE_MIN && format.height >= OPTIONS_SIDE_MIN)
        memory = paging_map_device(format.address, (size_t)format.pitch * format.height,
                                   CACHE_COMBINING);
    if (!memory)
        panic("cannot use the framebuffer of %ux%ux%d at 0x%llx", (unsigned)format.width,
              (unsigned)format.height, format.bits_per_pixel, (unsigned long long)format.address);
}

bool framebuffer_is_attached(void)
{
    return memory != NULL;
}

Size framebuffer_size(void)
{
    return (Size){(int)format.width, (int)format.height};
}

/* Widens a 6-bit level by repeating its bits, so that 63 is full brightness at any depth. */
static uint32_t encode_level(uint8_t level, ColourField field)
{
    const uint32_t repeated = (level & COLOUR_LEVEL_MAX) * 0x1041U;
    return repeated >> (3 * LEVEL_BITS - field.bits) << field.shift;
}

static uint32_t encode_colour(Colour colour)
{
    if (format.indexed)
        return palette_nearest(&format.palette, colour);
    return encode_level(colour.red, format.red) | encode_level(colour.green, format.green) |
           encode_level(colour.blue, format.blue);
}

/* Sets `changed` for the indices that now look different. */
static void use_palette(const Palette *palette, bool changed[PALETTE_SIZE])
{
    for (uint32_t i = 0; i < PALETTE_SIZE; i++) {
        const uint32_t pixel = has_dac ? i : encode_colour(palette->colours[i]);
        changed[i] = pixel != expansion.colours[i];
        expansion.colours[i] = pixel;
    }
}

const Expansion *framebuffer_clear(const Palette *palette)
{
    bool changed[PALETTE_SIZE];
    use_palette(palette, changed);
    if (has_dac)
        dac_write_all(palette);
    for (size_t y = 0; y < format.height; y++)
        memset(memory + y * format.pitch, 0, format.width * (size_t)expansion.bytes_per_pixel);
    return &expansion;
}

uint8_t *framebuffer_address(Point pixel)
{
    return memory + (size_t)pixel.y * format.pitch + (size_t)(pixel.x * expansion.bytes_per_pixel);
}

/* Brings row `y` of `shown` up to date. Returns whether it changed. */
static bool update_row(const Frame *frame, int y)
{
    const ptrdiff_t first = (ptrdiff_t)y * shown.pitch + frame->area.x;
    if (memcmp(shown.pixels + first, frame->pixels + first, (size_t)frame->area.width) == 0)
        return false;
    memcpy(shown.pixels + first, frame->pixels + first, (size_t)frame->area.width);
    return true;
}

static bool row_has_any(int y, const bool colours[PALETTE_SIZE])
{
    const uint8_t *row = pixel_address(&shown, 0, y);
    for (int x = 0; x < shown.width; x++)
        if (colours[row[x]])
            return true;
    return false;
}

static void write_rows(int first, int count)
{
    const Surface rows = surface_window(&shown, (Rect){0, first, shown.width, count});
    uint8_t *destination = corner + (size_t)(first * expansion.scale) * format.pitch;
    if (has_dac && expansion.scale == 1) {
        const Surface target = {destination, rows.width, count, (int)format.pitch, rows.tier, NULL};
        surface_put(&target, &rows, (Point){0, 0}, PUT_PSET);
    } else {
        expand_surface(destination, &rows, &expansion);
    }
}

/* Writes each run of rows that look different: because their pixels have changed, or with no DAC
 * because their colours have. */
static void show(const Frame *frame)
{
    bool recoloured[PALETTE_SIZE];
    const bool recolour = frame->palette_changed && !has_dac;
    if (recolour)
        use_palette(frame->palette, recoloured);

    const Rect rows = frame_changed_rows(frame);
    int first = 0; /* of a run of changed rows */
    for (int y = 0; y <= shown.height; y++) {
        const bool is_dirty = y >= rows.y && y < rows.y + rows.height;
        if (y < shown.height &&
            ((is_dirty && update_row(frame, y)) || (recolour && row_has_any(y, recoloured))))
            continue;
        if (y > first)
            write_rows(first, y - first);
        first = y + 1;
    }
}

const Display *display_open_framebuffer(Size size)
{
    static Display display = {.name = "framebuffer", .show = show};
    display.has_dac = has_dac;

    const Size room = framebuffer_size();
    const int scale = int_min(room.width / size.width, room.height / size.height);
    expansion.scale = scale;
    expansion.scratch = memory_alloc(format.pitch + EXPAND_SCRATCH_SLACK);
    const Point at = {(room.width - size.width * scale) / 2,
                      (room.height - size.height * scale) / 2};
    corner = framebuffer_address(at);
    shown = surface_new(size);
    framebuffer_clear(&(Palette){0});
    if (browser_is_present())
        retrace_open_page();
    else if (has_dac) /* a BIOS mode, in which most cards keep the VGA's status register too */
        retrace_open_vga();
    else
        retrace_open_intel(format.address);
    log_print("framebuffer: %dx%dx%d", room.width, room.height, format.bits_per_pixel);
    if (format.indexed && !has_dac)
        log_print("palette: fixed, because this mode is not VGA-compatible");
    log_print("screen: %dx%d scale %d at %d,%d", size.width, size.height, scale, at.x, at.y);
    return &display;
}
