/* Calls into the BIOS, in real mode. Only a PC that was booted by a BIOS has one.
 *
 * During a call the BIOS has its own interrupt lines, and the PIT at its own rate. It does not get
 * the keyboard and the mouse, whose bytes wait in the devices. */
#pragma once

#include "drivers/drivers.h"

enum { BIOS_BUFFER_SIZE = 18 * 512, BIOS_PACKET_SIZE = 16, BIOS_CARRY = 1 << 0 };

/* In the order in which real_mode.S pops them. */
typedef struct {
    uint16_t di, si, bp, unused, bx, dx, cx, ax;
    uint16_t flags; /* only coming back */
} BiosRegisters;

typedef struct {
    void (*begin)(void); /* must mask interrupts, and turn paging off */

    /* Undoes that, and starts the PIT again. `passed` is right only to within 55 ms. */
    void (*end)(Time passed);
} BiosTurn;

/* Memory that the BIOS and ISA DMA can reach. DS and ES are its segment during a call. */
typedef struct {
    uint8_t packet[BIOS_PACKET_SIZE];
    uint8_t buffer[BIOS_BUFFER_SIZE];
} BiosMemory;

/* Call before paging is on, and before the PIT is set. False if there is no memory below 1 MB. */
bool bios_call_init(const Services *services, const BiosTurn *turn);

BiosMemory *bios_memory(void);

/* Of something in that memory. */
uint16_t bios_segment(void);
uint16_t bios_offset(const void *pointer);

/* As the INT instruction. A20 is turned on again if the BIOS has left it off. */
BiosRegisters bios_call(uint8_t vector, BiosRegisters registers);

/* Sets a byte in the BIOS's data area, which paging hides. */
void bios_set_data(uintptr_t address, uint8_t value);
