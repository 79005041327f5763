/* The frame counters of Intel's graphics, from 2008 on. UEFI has no way to wait for the retrace,
 * but each of the card's display pipes counts its own. The card is only ever read. */
#pragma once

#include <stdint.h>

enum { INTEL_PIPES_MAX = 4 };

/* Finds the card that has `framebuffer` in its memory, and so is switched on. Stores the addresses
 * of its pipes' counters, and returns how many: 0 if there is no such card. Each is a 32-bit
 * register that goes up as vertical blanking begins, if its pipe is in use. */
int intel_find_counters(uint64_t framebuffer, uint64_t counters[INTEL_PIPES_MAX]);
