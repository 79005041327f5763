/* What a BIOS leaves at fixed addresses. UEFI leaves none of it. */
#pragma once

#include <stdint.h>
#include <tileboot/text.h>

enum { BIOS_GLYPHS = 128 };

/* The ROM's character set, or NULL. */
const Glyph *bios_font(void);

/* Where the free part of the first 640 KB ends. Above it lie the BIOS's data and any boot manager,
 * of which the memory map need not tell. */
uintptr_t bios_free_memory_end(void);

/* The root of the ACPI tables, or NULL. */
const uint8_t *bios_rsdp(void);
