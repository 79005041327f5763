/* The kernel's place in memory: from 1 MB up, with the stack lowest, so that a runaway recursion
 * runs away from the code that has to report it. The script defines no symbols, because
 * each would take the place of a game's own of that name. */
ENTRY(_start)
EXTERN(_start)

PHDRS
{
    stack PT_LOAD FLAGS(6);
    code PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
}

SECTIONS
{
    . = 1M;
    .stack (NOLOAD) : { *(.stack) } :stack

    /* Loaders look for the Multiboot headers in the first 8 KB of the file. */
    .text : { KEEP(*(.multiboot)) *(.text .text.*) } :code

    /* See kernel/memory/optional.h. */
    .rodata : { *(SORT(.optional.*)) *(.rodata .rodata.*) } :code

    /* For backtraces. Only the entries of functions that are linked are kept. */
    .eh_frame : { *(.call_frames_start) KEEP(*(.eh_frame)) KEEP(*(.call_frames_end)) } :code

    . = ALIGN(4K);
    .data : { *(.data .data.*) } :data
    .bss : { *(.bss .bss.*) *(COMMON) *(.kernel_end) } :data

    /DISCARD/ : { *(.note .note.*) *(.comment) }
}
