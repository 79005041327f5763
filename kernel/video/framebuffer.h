/* The linear framebuffer that the loader set up, and the display that uses it. Video memory is slow
 * to read, so this only ever writes it. */
#pragma once

#include "boot/info.h"
#include "engine/draw/expand.h"

#include <tileboot/geometry.h>

enum { FRAMEBUFFER_PIXEL_BYTES_MAX = 4 };

/* Panics if the one that the loader describes cannot be used. */
void framebuffer_attach(const BootInfo *boot);

bool framebuffer_is_attached(void);
Size framebuffer_size(void);

/* Makes it black. Returns what expand_surface() needs to draw on it in that palette. */
const Expansion *framebuffer_clear(const Palette *palette);

uint8_t *framebuffer_address(Point pixel);
