/* The game's screen, pixel for pixel, from a real boot. */
#pragma once

#include "tools/emulator/qemu.h"

#include <stdint.h>

enum { SCREENSHOT_CHANNELS = 3 };

typedef struct {
    Size size;
    uint8_t *rgb;
} Screenshot;

/* Boots with no window, and takes the frame that `hold` names. Without `hold` it takes the frame
 * that shows the end of the recording, or else the first. The game's lines are printed only if
 * `is_logged`. Fails on a panic or a hang. */
Screenshot screenshot_take(const QemuOptions *options, Disk *disk, bool is_logged);

void screenshot_save(const Screenshot *screenshot, const char *png_path);

Screenshot screenshot_load(const char *path);
