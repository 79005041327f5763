#include "tools/emulator/screenshot.h"

#include "tools/content/import/image/codec.h"
#include "tools/emulator/hold.h"
#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/workspace.h"

#include <string.h>

enum { CHANNELS = SCREENSHOT_CHANNELS };

/* Emulators and framebuffers fill a DAC level's two low bits in different ways. */
static uint8_t normalised(uint8_t level)
{
    return (level & 0xFC) | level >> 6;
}

Screenshot screenshot_load(const char *path)
{
    g_autoptr(GBytes) bytes = files_read(path);
    g_autoptr(GError) error = NULL;
    Decoded decoded;
    const char *format = codec_format(bytes); /* or else QEMU's, PPM */
    if (!codec_decode(format ? format : "PPM", bytes, false, &decoded, &error))
        fail("%s: cannot read the picture: %s", path, error->message);
    for (size_t i = 0; i < (size_t)decoded.size.width * decoded.size.height; i++)
        memmove(&decoded.rgba[i * CHANNELS], &decoded.rgba[i * CODEC_CHANNELS], CHANNELS);
    return (Screenshot){decoded.size, decoded.rgba};
}

static uint8_t *pixel(const Screenshot *picture, int x, int y)
{
    return picture->rgb + ((size_t)y * picture->size.width + x) * CHANNELS;
}

static bool is_same_colour(const uint8_t *shot, const uint8_t *stored)
{
    return shot[0] == normalised(stored[0]) && shot[1] == normalised(stored[1]) &&
           shot[2] == normalised(stored[2]);
}

static _Noreturn void fail_for_display(const Screenshot *display, Size screen)
{
    fail("the PC's display, of %dx%d, cannot be showing the game's screen, of %dx%d",
         display->size.width, display->size.height, screen.width, screen.height);
}

/* Where the game's screen is on the display. The kernel centres it in its video mode, at the
 * largest whole-number scale, and QEMU doubles a small mode. A VGA's mode has the screen's rows,
 * at the usual width. */
static Rect place_of_screen(const Screenshot *display, const PcLog *log)
{
    const Size screen = log->screen, on_vga = {options_default.size.width, screen.height};
    const Size mode = log->framebuffer.width > 0 ? log->framebuffer : on_vga;
    if (screen.width <= 0 || screen.height <= 0)
        fail_for_display(display, screen);
    const int scale = MIN(mode.width / screen.width, mode.height / screen.height);
    const int zoom = display->size.width / mode.width;
    if (scale < 1 || mode.width * zoom != display->size.width ||
        mode.height * zoom != display->size.height)
        fail_for_display(display, screen);
    return (Rect){(mode.width - screen.width * scale) / 2 * zoom,
                  (mode.height - screen.height * scale) / 2 * zoom, screen.width * scale * zoom,
                  screen.height * scale * zoom};
}

/* Each pixel of the screen is a square on the display, which must be all of one colour. */
static Screenshot screen_in(const Screenshot *display, const PcLog *log)
{
    const Rect place = place_of_screen(display, log);
    const Size size = log->screen;
    const int scale = place.width / size.width;
    const Screenshot screen = {size, g_malloc_n((size_t)size.width * size.height, CHANNELS)};
    for (int y = 0; y < place.height; y++) {
        for (int x = 0; x < place.width; x++) {
            const uint8_t *shown = pixel(display, place.x + x, place.y + y);
            uint8_t *kept = pixel(&screen, x / scale, y / scale);
            for (int channel = 0; x % scale == 0 && y % scale == 0 && channel < CHANNELS; channel++)
                kept[channel] = normalised(shown[channel]);
            if (!is_same_colour(kept, shown))
                fail_for_display(display, size);
        }
    }
    return screen;
}

static bool hide_all(G_GNUC_UNUSED const char *line)
{
    return true;
}

Screenshot screenshot_take(const QemuOptions *options, Disk *disk, bool is_logged)
{
    const int frame = disk->settings.hold ? disk->settings.hold : MAX(disk->replay_end, 1);
    g_autofree char *boot = g_strdup_printf("hold=%d pace=off", frame);
    disk_add_boot_options(disk, boot);

    Qemu qemu = qemu_start(options, disk, false);
    PcLog log = {.qemu = &qemu, .disk = disk, .hides = is_logged ? NULL : hide_all};
    hold_await(&log);
    g_autofree char *dump_path = workspace_path("screen.ppm");
    qemu_dump_screen(&qemu, dump_path);
    qemu_quit(&qemu);

    const Screenshot display = screenshot_load(dump_path);
    const Screenshot screen = screen_in(&display, &log);
    g_free(display.rgb);
    return screen;
}

void screenshot_save(const Screenshot *screenshot, const char *png_path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) png = codec_encode_png(screenshot->size, screenshot->rgb, &error);
    fail_on(error);
    files_write(png_path, png);
}
