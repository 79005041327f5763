/* counter.c, with a line in the log for each call of the BIOS.
 *
 * With game.a20=off, INT 13h comes back with A20 off. With game.int15=off, INT 15h does nothing.
 * With game.lba=off, its reads and writes by LBA fail. */
#include "tests/kernel/games/counter.c"

#include "drivers/pc/bios_call.h"
#include "drivers/pc/port.h"
#include "kernel/storage/bios_turn.h"

enum { DISK_VECTOR = 0x13, SYSTEM_VECTOR = 0x15, HOOK = 0x600, OLD_HANDLER = 2, IRET = 16 };
enum { READ_BY_LBA = 0x42, WRITE_BY_LBA = 0x43 };

static const uint8_t hook[] = {
    0x9C,                   /* pushf */
    0x9A, 0,    0,    0, 0, /* lcall OLD_HANDLER */
    0x50,                   /* push %ax */
    0xB0, 0x00,             /* mov $0, %al */
    0xE6, 0x92,             /* out %al, $0x92 */
    0x58,                   /* pop %ax */
    0xCA, 0x02, 0x00,       /* lret $2 */
    0x90,                   /* nop */
    0xCF,                   /* iret */
};

static void install_hooks(bool spoils_a20, bool spoils_int15)
{
    uint32_t *vectors = physical_memory(0);
    uint8_t *code = physical_memory(HOOK);
    bios_turn.begin();
    memcpy(code, hook, sizeof hook);
    memcpy(code + OLD_HANDLER, &vectors[DISK_VECTOR], sizeof *vectors);
    if (spoils_a20)
        vectors[DISK_VECTOR] = HOOK;
    if (spoils_int15)
        vectors[SYSTEM_VECTOR] = HOOK + IRET;
    bios_turn.end(0);
}

BiosRegisters __real_bios_call(uint8_t vector, BiosRegisters registers);

BiosRegisters __wrap_bios_call(uint8_t vector, BiosRegisters registers)
{
    static bool is_hooked;
    if (!is_hooked)
        install_hooks(option_is("a20", "off"), option_is("int15", "off"));
    is_hooked = true;
    log_print("bios call");
    const int function = registers.ax >> 8;
    if (option_is("lba", "off") && (function == READ_BY_LBA || function == WRITE_BY_LBA))
        return (BiosRegisters){.ax = 0x0100, .flags = BIOS_CARRY};
    return __real_bios_call(vector, registers);
}
