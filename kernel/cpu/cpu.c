#include "kernel/cpu/cpu.h"

#include "kernel/cpu/double_fault.h"

#include <cpuid.h>
#include <stdio.h>
#include <string.h>

#define CR0_PAGING (1U << 31)

enum { CR0_MONITOR_FPU = 1 << 1, CR0_NO_FPU = 1 << 2, CR0_TASK_SWITCHED = 1 << 3 };
enum { CR0_NO_WRITE_THROUGH = 1 << 29, CR0_NO_CACHE = 1 << 30 };
enum { CR4_LARGE_PAGES = 1 << 4, CR4_PAE = 1 << 5, CR4_SSE = 1 << 9 };
enum {
    FEATURE_LEAF = 1,
    EDX_LARGE_PAGES = 1 << 3,
    EDX_PAE = 1 << 6,
    EDX_APIC = 1 << 9,
    EDX_MTRR = 1 << 12,
    EDX_PAT = 1 << 16,
    EDX_SSE2 = 1 << 26
};
enum { ECX_HYPERVISOR_BIT = 31 };
enum { EAX_FAMILY_SHIFT = 8, FAMILY_BITS = 0x0F, FAMILY_PENTIUM = 5 };

static CpuFeatures features;

static void change_cr0(uint32_t clear, uint32_t set)
{
    uint32_t value;
    __asm__ volatile("mov %%cr0, %0" : "=r"(value));
    __asm__ volatile("mov %0, %%cr0" : : "r"((value & ~clear) | set) : "memory");
}

static void set_cr4(uint32_t bits)
{
    uint32_t value;
    __asm__ volatile("mov %%cr4, %0" : "=r"(value));
    __asm__ volatile("mov %0, %%cr4" : : "r"(value | bits) : "memory");
}

/* On Intel's family 6 before the Core 2, a page that the PAT makes write-combining may stay
 * uncached. Those have range registers, which work. */
static bool has_pat_erratum(unsigned signature)
{
    enum { FAMILY_P6 = 6, MODEL_CORE_2 = 15, MODEL_SHIFT = 4 };
    enum { MODEL_BITS = 0x000F00F0 }; /* with the extended model, which only later CPUs have */
    unsigned maker = 0;
    __get_cpuid_max(0, &maker);
    return maker == signature_INTEL_ebx &&
           (signature >> EAX_FAMILY_SHIFT & FAMILY_BITS) == FAMILY_P6 &&
           (signature & MODEL_BITS) >> MODEL_SHIFT < MODEL_CORE_2;
}

void cpu_init(void)
{
    /* This tests first whether there is a CPUID instruction. */
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    __get_cpuid(FEATURE_LEAF, &eax, &ebx, &ecx, &edx);
    const unsigned family = eax >> EAX_FAMILY_SHIFT & FAMILY_BITS; /* 0 without CPUID */
    const bool is_virtual = ecx >> ECX_HYPERVISOR_BIT; /* and its model may be made up */
    features = (CpuFeatures){
        .is_486 = family < FAMILY_PENTIUM,
        .sse2 = edx & EDX_SSE2,
        .large_pages = edx & EDX_LARGE_PAGES,
        .pae = edx & EDX_PAE,
        .pat = edx & EDX_PAT && (is_virtual || !has_pat_erratum(eax)),
        .mtrr = edx & EDX_MTRR,
        .apic = edx & EDX_APIC && family > FAMILY_PENTIUM,
        .virtual_machine = is_virtual,
    };

    /* Floating point must fault as on a 486SX, but the same bit would make SSE2 fault too. */
    if (features.sse2) {
        change_cr0(CR0_NO_FPU | CR0_TASK_SWITCHED, CR0_MONITOR_FPU);
        set_cr4(CR4_SSE);
    } else {
        change_cr0(CR0_MONITOR_FPU, CR0_NO_FPU);
    }
}

/* Newer CPUs spell out a name. Older ones give their maker and two numbers, or nothing at all. */
CpuName cpu_name(void)
{
    enum { EAX_MODEL_SHIFT = 4, NAME_LEAVES = 3 };
    const unsigned first_name_leaf = 0x80000002;
    CpuName name = {"486, without CPUID"};
    unsigned words[NAME_LEAVES * 4 + 1] = {0};
    unsigned eax = 0, unused = 0;
    if (__get_cpuid_max(first_name_leaf & ~0xFFU, NULL) - first_name_leaf - (NAME_LEAVES - 1) <
        UINT16_MAX) {
        for (unsigned i = 0, *word = words; i < NAME_LEAVES; i++, word += 4)
            __cpuid(first_name_leaf + i, word[0], word[1], word[2], word[3]);
        const char *text = (const char *)words;
        (void)snprintf(name.text, sizeof name.text, "%s", text + strspn(text, " "));
    } else if (__get_cpuid(FEATURE_LEAF, &eax, &unused, &unused, &unused)) {
        __cpuid(0, unused, words[0], words[2], words[1]);
        (void)snprintf(name.text, sizeof name.text, "%.12s family %u, model %u", (char *)words,
                       eax >> EAX_FAMILY_SHIFT & FAMILY_BITS, eax >> EAX_MODEL_SHIFT & FAMILY_BITS);
    }
    return name;
}

const CpuFeatures *cpu_features(void)
{
    return &features;
}

/* An original 486 has no CR4, and neither of these features. */
void cpu_start_paging(const void *root, bool use_pae)
{
    if (use_pae)
        set_cr4(CR4_PAE);
    else if (features.large_pages)
        set_cr4(CR4_LARGE_PAGES);
    double_fault_set_paging(root);
    __asm__ volatile("mov %0, %%cr3" : : "r"(root) : "memory");
    change_cr0(0, CR0_PAGING);
}

void cpu_stop_paging(void)
{
    change_cr0(CR0_PAGING, 0);
}

uint64_t cpu_read_msr(uint32_t number)
{
    uint64_t value;
    __asm__ volatile(".arch i586; rdmsr; .arch i486" : "=A"(value) : "c"(number));
    return value;
}

void cpu_write_msr(uint32_t number, uint64_t value)
{
    __asm__ volatile(".arch i586; wrmsr; .arch i486" : : "c"(number), "A"(value) : "memory");
}

void cpu_use_caches(bool use)
{
    change_cr0(CR0_NO_WRITE_THROUGH, CR0_NO_CACHE);
    __asm__ volatile("wbinvd" : : : "memory");
    if (use)
        change_cr0(CR0_NO_CACHE, 0);
}
