/* How much memory a PC with a BIOS needs to boot an image and open any one of its assets. */
#pragma once

#include "engine/pack.h"

#include <tileboot/geometry.h>

/* In all, as the BIOS counts it at power-on. What a game allocates for itself comes on top. */
int memory_needed_kb(size_t kernel_end_address, const Pack *pack, Size screen);
