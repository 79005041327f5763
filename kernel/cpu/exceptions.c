#include "kernel/cpu/exceptions.h"

#include "boot/entry.h"
#include "drivers/pc/pic.h"

#include <stddef.h>
#include <tileboot/system.h>

enum { VECTOR_NMI = 2, VECTOR_PAGE_FAULT = 14, FAULT_WAS_WRITE = 1 << 1, NULL_PAGE_END = 4096 };

static const char *const names[PIC_FIRST_VECTOR] = {
    [0] = "division by zero, or overflow",
    [3] = "breakpoint",
    [6] = "invalid instruction",
    [7] = "floating point, which a 486SX lacks",
    [12] = "stack fault",
    [13] = "general protection fault",
    [18] = "machine check",
};

static bool panics_on_nmi;
static void (*explain_page_fault)(uintptr_t address);

void exceptions_panic_on_nmi(void)
{
    panics_on_nmi = true;
}

void exceptions_set_explainer(void (*explain)(uintptr_t address))
{
    explain_page_fault = explain;
}

static _Noreturn void report_page_fault(const Interrupted *at)
{
    uintptr_t address;
    __asm__ volatile("mov %%cr2, %0" : "=r"(address));
    if (explain_page_fault)
        explain_page_fault(address);
    const char *access = at->error_code & FAULT_WAS_WRITE ? "written through" : "read through";
    panic("a %s pointer was %s (a page fault, for address 0x%08x)",
          address < NULL_PAGE_END ? "null" : "wild", address == at->eip ? "called" : access,
          (unsigned)address);
}

void exceptions_report(uint32_t vector, const Interrupted *at)
{
    if (vector == VECTOR_NMI && !panics_on_nmi)
        return;
    const Registers place = exceptions_registers(at);
    unwind_set_origin(&place);
    if (vector == VECTOR_NMI)
        panic("stopped from outside, by a non-maskable interrupt");
    if (vector == VECTOR_PAGE_FAULT)
        report_page_fault(at);
    panic("CPU exception %u (%s) at address 0x%08x", (unsigned)vector,
          names[vector] ? names[vector] : "unusual", (unsigned)at->eip);
}

void exceptions_report_overflow(const Registers *place)
{
    unwind_set_origin(place);
    panic("stack overflow: calls and their local variables may take %u KB; use memory_alloc() for "
          "large arrays",
          STACK_SIZE / 1024U);
}
