/* A GRUB module for the BIOS, with two commands that leave a 4 MB PC more room for the game. */

    .section .modname, "a"
    .asciz "thrift"

/* GRUB loads no module that does not offer these terms. */
    .section .module_license, "aw"
    .asciz "LICENSE=GPLv3+"

/* GRUB passes a call's first three arguments in %eax, %edx and %ecx. */
.macro register_command name
    mov $1f, %eax
    mov $\name, %edx
    xor %ecx, %ecx /* no summary */
    push $0        /* the priority */
    push $1f       /* the description */
    call grub_register_command_prio
    .pushsection .rodata
1:  .asciz "\name"
    .popsection
.endm

    .text
    .type grub_mod_init, @function
grub_mod_init:
    push %ebp
    mov %esp, %ebp
    mov grub_xputs, %eax
    mov %eax, plain_printer
    register_command print_plainly
    register_command drop_cache
    leave
    ret

/* The module `normal`, which starts after this one, brings a printer that makes itself a Unicode
 * table of 128 KB. This puts the first printer back. */
print_plainly:
    mov plain_printer, %eax
    mov %eax, grub_xputs
    xor %eax, %eax
    ret

/* GRUB keeps all that it has read from the disk until grub_malloc() runs short. A Multiboot module
 * gets its memory in another way, and so would fail for the room that the cache takes. This asks for
 * more than any PC has, and takes the failure back. */
drop_cache:
    mov $0xF0000000, %eax
    call grub_malloc
    xor %eax, %eax
    mov %eax, grub_errno
    ret

    .data
plain_printer:
    .long 0
