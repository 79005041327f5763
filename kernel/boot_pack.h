/* The pack that the boot loader brought. */
#pragma once

#include "boot/info.h"
#include "engine/pack.h"

/* Panics if the pack is damaged, or was on the medium and did not fit in memory. */
void boot_pack_open(const BootInfo *boot, int expected_bytes);

/* Checked, and never NULL: a kernel booted alone has one with no assets. */
const Pack *boot_pack(void);
