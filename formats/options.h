/* Boot options: words of the form KEY=VALUE. The command checks them when it builds an image, and
 * the kernel reads them from the pack and then from its own command line. */
#pragma once

#include "formats/complaint.h"

#include <tileboot/geometry.h>

enum {
    OPTIONS_SCENE_MAX = 31,
    OPTIONS_KEYMAP_MAX = 47,
    OPTIONS_GAME_MAX = 1024, /* bytes for all game.NAME=VALUE together */
    OPTIONS_SIDE_MIN = 64,
    OPTIONS_SIDE_MAX = 4096,
    OPTIONS_DISPLAY_MEMORY = 280 * 1024,
};

typedef enum { VIDEO_AUTO, VIDEO_13H, VIDEO_SCROLL } VideoChoice;
typedef enum { USB_AUTO, USB_ON, USB_OFF } UsbChoice;
typedef enum { SOUND_AUTO, SOUND_SPEAKER, SOUND_OFF } SoundChoice;

typedef struct {
    char scene[OPTIONS_SCENE_MAX + 1];   /* "" if not given; the game knows which ones exist */
    char keymap[OPTIONS_KEYMAP_MAX + 1]; /* "" if not given; the command knows which ones exist */
    bool has_at;
    Point at;
    bool hud;
    VideoChoice video;
    UsbChoice usb;
    SoundChoice sound;
    Size size;
    int hold;        /* the frame to stop at, from 1; or 0 */
    bool record;     /* record=on logs the input, as `input: LINE` */
    bool pace;       /* pace=off runs frames as fast as they are drawn, one tick each */
    bool profile;    /* profile=on logs `work: FRAME NANOSECONDS` for each frame */
    bool is_watched; /* resume=FRAME is given: the command means to boot again with this input */
    int resume;      /* the frames of the pack's recording to hurry through first; may be 0 */
    int memory_kb;   /* memory=KB, from the boot medium: what the PC needs to load its pack; or 0 */

    int game_length;
    char game[OPTIONS_GAME_MAX]; /* see options_game_value() */
} Options;

extern const Options options_default;

/* Applies the words of `text` to `options` from left to right, so the last of a key counts. */
bool options_parse(Options *options, const char *text, Complaint *complaint);

/* The value of game.NAME, or NULL. */
const char *options_game_value(const Options *options, const char *name);

/* Whether a VGA shows a screen of this size by itself, with no framebuffer from GRUB. */
static inline bool options_fits_vga(Size size)
{
    return size.width <= 320 && size.height <= 240;
}

/* The most that the kernel takes from memory_alloc() for a screen of this size. The scrolling
 * display takes no less for a small one. */
static inline int options_kernel_memory(Size size)
{
    const int pixels = size.width * size.height;
    return pixels + int_max(pixels, 320 * 200) + OPTIONS_DISPLAY_MEMORY;
}
