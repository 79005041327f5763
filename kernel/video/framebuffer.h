/* The linear framebuffer that the loader set up. It is only ever written. */
#pragma once

#include "boot/info.h"
#include "engine/draw/expand.h"

#include <tileboot/geometry.h>

enum { FRAMEBUFFER_PIXEL_BYTES_MAX = 4 };

void framebuffer_attach(const Framebuffer *given);
bool framebuffer_is_attached(void);
Size framebuffer_size(void);

/* Makes it black. The result turns that palette's indices into its pixels. */
const Expansion *framebuffer_clear(const Palette *palette);

uint8_t *framebuffer_address(Point pixel);
