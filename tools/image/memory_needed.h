/* How much memory a PC with a BIOS needs to boot an image and show any of its scenes. */
#pragma once

#include "tools/image/kernel_file.h"
#include "tools/image/payload.h"

/* The PC's total memory, as the BIOS counts it at power-on. It assumes that a game's scene opens
 * one map and every picture with that map's palette. The viewer needs no memory for a picture,
 * which it draws straight from the pack. */
int memory_needed_kb(const Payload *payload, const KernelFile *kernel);

/* The bytes of one asset: in the pack, and what opening it allocates. */
size_t memory_needed_by_asset(const Payload *payload, uint32_t index);
