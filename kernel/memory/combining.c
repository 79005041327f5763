#include "kernel/memory/combining.h"

#include "kernel/cpu/cpu.h"

#include <tileboot/system.h>

/* Four page types, a byte each. As after a reset, but write-through becomes write-combining. */
enum { MSR_PAT = 0x277, PAT_TYPES = 0x00070106 };

/* Each range has two registers: its base and type, then its mask. */
enum { MSR_CAPABILITIES = 0xFE, MSR_FIRST_BASE = 0x200, MSR_DEFAULT_TYPE = 0x2FF };
enum { RANGE_COUNT_BITS = 0xFF, CAN_COMBINE = 1 << 10 };
enum { TYPE_COMBINING = 1, IN_USE = 1 << 11, SMALLEST_RANGE = 1 << 12 };

/* The base register of a free range; 0 if there is none, or if one in use overlaps the new one. */
static uint32_t find_free_range(uint64_t base, uint64_t mask)
{
    const uint64_t capabilities = cpu_read_msr(MSR_CAPABILITIES);
    const uint32_t count = capabilities & CAN_COMBINE ? capabilities & RANGE_COUNT_BITS : 0;
    uint32_t found = 0;
    for (uint32_t msr = MSR_FIRST_BASE; msr < MSR_FIRST_BASE + 2 * count; msr += 2) {
        const uint64_t other_mask = cpu_read_msr(msr + 1);
        if (!(other_mask & IN_USE))
            found = msr;
        else if (((cpu_read_msr(msr) ^ base) & other_mask & mask) == 0)
            return 0;
    }
    return found;
}

/* For CPUs with no usable page attribute table: the Pentium Pro to the Core Duo. False if no memory
 * type range register is free, or if the firmware has given these addresses a type already. */
static bool combine_by_range(uint64_t address, size_t size)
{
    /* A range is a power of two, and aligned to it. So is the video memory of a PCI card. */
    uint64_t length = SMALLEST_RANGE;
    while (length < size)
        length *= 2;
    const uint64_t address_space = 1ULL << (cpu_features()->pae ? 36 : 32);
    if (!cpu_features()->mtrr || address % length != 0 || address >= address_space)
        return false;
    const uint64_t mask = address_space - length;
    const uint32_t msr = find_free_range(address, mask);
    if (msr == 0)
        return false;

    const uint64_t default_type = cpu_read_msr(MSR_DEFAULT_TYPE);
    cpu_use_caches(false);
    cpu_write_msr(MSR_DEFAULT_TYPE, default_type & ~(uint64_t)IN_USE);
    cpu_write_msr(msr, address | TYPE_COMBINING);
    cpu_write_msr(msr + 1, mask | IN_USE);
    cpu_write_msr(MSR_DEFAULT_TYPE, default_type);
    cpu_use_caches(true);
    return true;
}

static void combine_by_page(void)
{
    cpu_use_caches(false);
    cpu_write_msr(MSR_PAT, (uint64_t)PAT_TYPES << 32 | PAT_TYPES);
    cpu_use_caches(true);
}

void combining_enable(uint64_t address, size_t size)
{
    const bool were_enabled = cpu_mask_interrupts();
    const char *means = "pat";
    if (cpu_features()->pat)
        combine_by_page();
    else
        means = combine_by_range(address, size) ? "mtrr" : "left to the firmware";
    cpu_restore_interrupts(were_enabled);
    log_print("write-combining: %s", means);
}
