/* Spends a second of STEADY_TIME in real mode, as a save to a floppy does, and logs the ticks that
 * were missed. */
#include "drivers/pc/bios_call.h"
#include "drivers/pc/port.h"
#include "kernel/storage/bios_turn.h"

#include <string.h>
#include <tileboot.h>

enum { FREE_VECTOR = 0x60, HANDLER = 0x600 };

static const uint8_t handler[] = {
    0xFB,                               /* sti */
    0x66, 0xB9, 0x28, 0x6B, 0xEE, 0x00, /* mov $15625000, %ecx */
    0x67, 0xE2, 0xFD,                   /* 1: addr32 loop 1b */
    0xCF,                               /* iret */
};

void game_main(void)
{
    int unused;
    save_read(&unused, sizeof unused); /* only a game that saves can call the BIOS */
    bios_turn.begin();
    memcpy(physical_memory(HANDLER), handler, sizeof handler);
    ((uint32_t *)physical_memory(0))[FREE_VECTOR] = HANDLER;
    bios_turn.end(0);
    for (int i = 0; i < 5; i++)
        frame_present();

    const uint32_t before = frame_stats().missed;
    bios_call(FREE_VECTOR, (BiosRegisters){0});
    frame_present();
    log_print("missed: %u", (unsigned)(frame_stats().missed - before));
}
