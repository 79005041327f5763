/* The kernel's place in memory: from 1 MB up, with the stack lowest, so that a runaway recursion
 * runs away from the code that has to report it. */
ENTRY(_start)
EXTERN(_start)

STACK_SIZE = 128K;

PHDRS
{
    stack PT_LOAD FLAGS(6);
    code PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
}

SECTIONS
{
    . = 1M;
    kernel_start = .;
    .stack (NOLOAD) : {
        stack_bottom = .;
        . += STACK_SIZE;
        stack_top = .;
    } :stack

    /* Loaders look for the Multiboot headers in the first 8 KB of the file. */
    .text : { KEEP(*(.multiboot)) *(.text .text.*) } :code
    .rodata : { *(.rodata .rodata.*) } :code

    . = ALIGN(4K);
    .data : { *(.data .data.*) } :data
    .bss : { *(.bss .bss.*) *(COMMON) } :data
    kernel_end = .;

    /DISCARD/ : { *(.note .note.*) *(.eh_frame) *(.comment) }
}
