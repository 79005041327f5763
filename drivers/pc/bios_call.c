#include "drivers/pc/bios_call.h"

#include "drivers/pc/pic.h"
#include "drivers/pc/pit.h"
#include "drivers/pc/port.h"
#include "drivers/pc/real_mode.h"

#include <string.h>

enum { PARAGRAPH = 16, SEGMENT_SIZE = 1 << 16, REAL_MODE_LIMIT = 1 << 20 };
enum { BIOS_MASTER_VECTOR = 0x08, BIOS_SLAVE_VECTOR = 0x70, LINES_OF_A_PIC = IRQ_COUNT / 2 };

/* The BIOS counts its timer's interrupts in its data area, from midnight. */
enum { TICK_COUNT = 0x46C, TICK_TIME = 65536ULL * CLOCK_HERTZ / PIT_HERTZ };

static uint8_t *segment;
static const BiosTurn *turn;
static uint8_t pit_mode;

/* Each is a far pointer. */
static uint32_t *vector_table(void)
{
    return physical_memory(0);
}

bool bios_call_init(const Services *services, const BiosTurn *given)
{
    turn = given;
    segment = services->alloc_dma((DmaRequest){.size = REAL_MODE_END + sizeof(BiosMemory),
                                               .alignment = PARAGRAPH,
                                               .boundary = SEGMENT_SIZE,
                                               .limit = REAL_MODE_LIMIT});
    if (!segment)
        return false;
    memcpy(segment, real_mode_code, sizeof real_mode_code);
    pit_mode = pit_firmware_mode();

    /* The PICs keep the kernel's vectors, which only DOS would use, since setting them up again
     * would drop the interrupts that are waiting. */
    uint32_t *vectors = vector_table();
    for (int line = 0; line < LINES_OF_A_PIC; line++) {
        vectors[PIC_FIRST_VECTOR + line] = vectors[BIOS_MASTER_VECTOR + line];
        vectors[PIC_FIRST_VECTOR + LINES_OF_A_PIC + line] = vectors[BIOS_SLAVE_VECTOR + line];
    }
    return true;
}

BiosMemory *bios_memory(void)
{
    return (BiosMemory *)(segment + REAL_MODE_END);
}

uint16_t bios_segment(void)
{
    return (uint16_t)((uintptr_t)segment / PARAGRAPH);
}

uint16_t bios_offset(const void *pointer)
{
    return (uint16_t)((const uint8_t *)pointer - segment);
}

BiosRegisters bios_call(uint8_t vector, BiosRegisters registers)
{
    turn->begin();
    const uint16_t masks =
        pic_swap_masks(pic_firmware_masks() | 1 << IRQ_KEYBOARD | 1 << IRQ_MOUSE);
    pit_start_for_firmware(pit_mode);
    memcpy(segment + REAL_MODE_HANDLER, &vector_table()[vector], sizeof(uint32_t));
    memcpy(segment + REAL_MODE_REGISTERS, &registers, sizeof registers);
    const volatile uint32_t *ticks = physical_memory(TICK_COUNT);
    const uint32_t ticks_before = *ticks;
    real_mode_run(segment);
    memcpy(&registers, segment + REAL_MODE_REGISTERS, sizeof registers);
    pic_swap_masks(masks);
    turn->end(*ticks > ticks_before ? (*ticks - ticks_before) * TICK_TIME : 0);
    return registers;
}

void bios_set_data(uintptr_t address, uint8_t value)
{
    turn->begin();
    *(volatile uint8_t *)physical_memory(address) = value;
    turn->end(0);
}
