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

/* Returns only from a non-maskable interrupt that means nothing, or a page fault that is mended. */
void exceptions_report(uint32_t vector, const Interrupted *at);

/* `place` is NULL if it is not known. */
_Noreturn void exceptions_report_overflow(const Registers *place);

/* From now on, a non-maskable interrupt is how the command stops a game that has hung. */
void exceptions_panic_on_nmi(void);

typedef struct FaultHandler {
    /* Is asked about the address of a page fault. It panics if it knows of a mistake there, and
     * returns true if it has made the page present. */
    bool (*handle)(uintptr_t address);
    struct FaultHandler *next;
} FaultHandler;

/* The handler must outlast the call. The latest is asked first. */
void exceptions_attach(FaultHandler *handler);
