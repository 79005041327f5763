/* A CPU exception is a panic, in words that name the likely mistake. */
#pragma once

#include "kernel/cpu/unwind.h"

#include <stdbool.h>

/* What the CPU and vectors.S have pushed. */
typedef struct {
    uint32_t edi, esi, ebp, unused, ebx, edx, ecx, eax;
    uint32_t vector, error_code;
    uint32_t eip, cs, eflags;
} Interrupted;

static inline Registers exceptions_registers(const Interrupted *at)
{
    return (Registers){{at->eax, at->ecx, at->edx, at->ebx, (uintptr_t)(at + 1), at->ebp, at->esi,
                        at->edi, at->eip}};
}

/* Returns only from a non-maskable interrupt that means nothing. */
void exceptions_report(uint32_t vector, const Interrupted *at);

/* `place` is NULL if it is not known. */
_Noreturn void exceptions_report_overflow(const Registers *place);

/* From now on, a non-maskable interrupt is how the command stops a game that has hung. */
void exceptions_panic_on_nmi(void);

/* `explain` is shown the address of a page fault first. If it knows a better message for that
 * address, it panics with it. */
void exceptions_set_explainer(void (*explain)(uintptr_t address));
