/* What the kernel tells memcpy() and memset() about the CPU. */
#pragma once

/* From now on, long copies and fills use a loop of moves, which only a 486 does faster than a
 * string instruction. */
void bytes_suit_486(void);
