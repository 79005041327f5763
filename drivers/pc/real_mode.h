/* What bios_call.c and real_mode.S agree on: the places in the one segment that real mode uses. */
#pragma once

#define REAL_MODE_HANDLER   0x0200 /* the code lies below this far pointer */
#define REAL_MODE_ENTRY     0x0204 /* the far pointer by which real mode is entered */
#define REAL_MODE_GDT       0x0208 /* the kernel's, to come back with */
#define REAL_MODE_REGISTERS 0x1F00 /* the stack grows down from here */
#define REAL_MODE_END       0x2000

#ifndef __ASSEMBLER__

#include <stdint.h>

/* To be copied to the segment's start. */
extern const uint8_t real_mode_code[REAL_MODE_HANDLER];

/* With interrupts masked and paging off. */
void real_mode_run(void *segment_start);

#endif
