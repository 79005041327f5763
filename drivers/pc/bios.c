#include "drivers/pc/bios.h"

#include "drivers/pc/acpi_tables.h"
#include "drivers/pc/port.h"

#include <string.h>

enum { FONT_ADDRESS = 0xFFA6E };
enum { EBDA_SEGMENT_ADDRESS = 0x40E, EBDA_SEARCHED = 1024, ROM_START = 0xE0000, ROM_END = 1 << 20 };
enum { PARAGRAPH = 16, BASE_MEMORY_KB_ADDRESS = 0x413, KILOBYTE = 1024 };

/* A BIOS that claims to own memory below the first is not believed. Some use memory above the
 * second without saying so. */
enum { FREE_END_MIN = 0x20000, FREE_END_MAX = 0x90000 };

const Glyph *bios_font(void)
{
    static const Glyph blank;
    const Glyph *glyphs = physical_memory(FONT_ADDRESS);
    for (int code = ' '; code <= '~'; code++) {
        const bool is_blank = memcmp(&glyphs[code], &blank, sizeof blank) == 0;
        if (is_blank != (code == ' '))
            return NULL;
    }
    return glyphs;
}

static uintptr_t read_word(uintptr_t address)
{
    return *(const uint16_t *)physical_memory(address);
}

static uintptr_t ebda_start(void)
{
    return read_word(EBDA_SEGMENT_ADDRESS) * PARAGRAPH;
}

static uintptr_t lower_if_sane(uintptr_t end, uintptr_t claimed)
{
    return claimed >= FREE_END_MIN && claimed < end ? claimed : end;
}

uintptr_t bios_free_memory_end(void)
{
    const uintptr_t base_memory = read_word(BASE_MEMORY_KB_ADDRESS) * KILOBYTE;
    return lower_if_sane(lower_if_sane(FREE_END_MAX, base_memory), ebda_start());
}

static const uint8_t *find_rsdp(uintptr_t start, uintptr_t end)
{
    for (uintptr_t address = start; address < end; address += PARAGRAPH)
        if (acpi_tables_is_rsdp(physical_memory(address)))
            return physical_memory(address);
    return NULL;
}

const uint8_t *bios_rsdp(void)
{
    const uintptr_t ebda = ebda_start();
    const uint8_t *rsdp = find_rsdp(ebda, ebda + EBDA_SEARCHED);
    return rsdp ? rsdp : find_rsdp(ROM_START, ROM_END);
}
