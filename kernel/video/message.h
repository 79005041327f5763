/* A screen of text, for a panic or a farewell. It allocates nothing, so it works at any point of
 * start-up, and after a game has corrupted its memory. */
#pragma once

#include <stdint.h>

/* `colour` is the heading's: one of the standard sixteen. */
void message_show(const char *heading, uint8_t colour, const char *message);
