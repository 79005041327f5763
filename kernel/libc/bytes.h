/* What the kernel tells memcpy() about the CPU. */
#pragma once

/* From now on, long copies use a loop of moves, which only a 486 does faster than `rep movsl`. */
void memcpy_suit_486(void);
