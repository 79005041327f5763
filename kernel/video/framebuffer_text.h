/* A framebuffer as a text screen, for last words. */
#pragma once

#include <stdint.h>
#include <tileboot/geometry.h>

/* Clears the screen. Returns its size in characters: at most the VGA's across. */
Size framebuffer_enter_text(void);

void framebuffer_write_text(Point cell, const char *text, uint8_t colour);
