/* Lists of things that a game links only if it uses them.
 *
 * Nothing may refer to such a thing by name, or every game would link it. Each lies in a section of
 * its own instead, and linker.ld puts those that are left side by side, in order. The list's reader
 * defines a dummy of order 0 and one of order 9, and takes what lies between them. */
#pragma once

#include "drivers/pc/port.h"

/* For a constant in `list`. `order` is one digit. */
#define OPTIONAL(list, order) __attribute__((section(".optional." #list "." #order), aligned(4)))

/* Links `thing` into any game that links the caller. */
static inline void optional_keep(const void *thing)
{
    __asm__ volatile("" : : "r"(thing));
}

/* The same address. The compiler must not see that a walk from it leaves the dummy. */
static inline const void *optional_bound(const void *address)
{
    return physical_memory((uintptr_t)address);
}
