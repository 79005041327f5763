/* kernel/cpu has the processor: what it can do, its control registers, and its interrupts.
 * Its instructions beyond a 486SX are in cpu.c and registers_sse2.c, behind the facts below. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool is_486;
    bool sse2; /* and it has been turned on */
    bool large_pages;
    bool pae;
    bool pat;
    bool mtrr;
    bool apic; /* a local one, with a model-specific register that says where it is */
    bool virtual_machine;
} CpuFeatures;

void cpu_init(void);
const CpuFeatures *cpu_features(void);

typedef struct {
    char text[49];
} CpuName;

CpuName cpu_name(void);

/* `root` is the top page table, in PAE's format if `use_pae`. Stopping empties the TLB. */
void cpu_start_paging(const void *root, bool use_pae);
void cpu_stop_paging(void);

/* These need `pat`, `mtrr` or `apic`. Memory types may change only while the caches are out of use.
 */
uint64_t cpu_read_msr(uint32_t number);
void cpu_write_msr(uint32_t number, uint64_t value);
void cpu_use_caches(bool use);

enum { CPU_INTERRUPT_FLAG = 1 << 9 }; /* of EFLAGS */

#if __STDC_HOSTED__

/* A test on the host defines those that it needs. */
bool cpu_mask_interrupts(void);
void cpu_restore_interrupts(bool were_enabled);
void cpu_sleep(void);
_Noreturn void cpu_stop(void);

#else

/* Returns whether they were enabled. Give that to cpu_restore_interrupts(), and pairs can nest. */
static inline bool cpu_mask_interrupts(void)
{
    uint32_t flags;
    __asm__ volatile("pushf; pop %0; cli" : "=r"(flags) : : "memory");
    return flags & CPU_INTERRUPT_FLAG;
}

static inline void cpu_restore_interrupts(bool were_enabled)
{
    if (were_enabled)
        __asm__ volatile("sti" : : : "memory");
}

/* Enables interrupts and sleeps until one has come. None can slip in between the two. */
static inline void cpu_sleep(void)
{
    __asm__ volatile("sti; hlt" : : : "memory");
}

static inline _Noreturn void cpu_stop(void)
{
    for (;;)
        __asm__ volatile("cli; hlt");
}

#endif
