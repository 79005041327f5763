/* The Multiboot headers, and the way from the loader to kernel_main(). */

#include "boot/entry.h"

#define MULTIBOOT1_MAGIC 0x1BADB002
#define MULTIBOOT1_WANTS 0x7 /* aligned modules, the memory map, a video mode */
#define MULTIBOOT1_TEXT  1

#define MULTIBOOT2_MAGIC             0xE85250D6
#define MULTIBOOT2_TAG_FRAMEBUFFER   5
#define MULTIBOOT2_TAG_ALIGN_MODULES 6
#define MULTIBOOT2_TAG_OPTIONAL      1

    .section .multiboot, "a"

/* For a BIOS: text mode leaves the VGA to us. */
    .balign 4
    .long MULTIBOOT1_MAGIC, MULTIBOOT1_WANTS, -(MULTIBOOT1_MAGIC + MULTIBOOT1_WANTS)
    .long 0, 0, 0, 0, 0 /* load addresses: the ELF headers have them */
    .long MULTIBOOT1_TEXT, 80, 25, 0

/* For UEFI, where only this version hands over the ACPI tables. */
    .balign 8
header2:
    .long MULTIBOOT2_MAGIC, 0, header2_end - header2
    .long -(MULTIBOOT2_MAGIC + header2_end - header2)
    .short MULTIBOOT2_TAG_FRAMEBUFFER, MULTIBOOT2_TAG_OPTIONAL
    .long 20, 0, 0, 0 /* the tag's size; any width, height and depth */
    .balign 8
    .long MULTIBOOT2_TAG_ALIGN_MODULES, 8
    .long 0, 8 /* the last tag */
header2_end:

    .section .stack, "aw", @nobits
    .globl stack_guard, stack_bottom, stack_top
stack_guard:
    .skip STACK_GUARD_SIZE
stack_bottom:
    .skip STACK_SIZE
stack_top:

/* The linker puts these marks around the tables that backtraces are made from, and after the kernel. */
    .section .call_frames_start, "a"
    .balign 4
    .globl call_frames
call_frames:

    .section .call_frames_end, "a"
    .long 0

    .section .kernel_end, "aw", @nobits
    .globl kernel_end
kernel_end:

    .data
    .balign 8
    .globl gdt
gdt:
    .quad 0
    .quad 0x00CF9A000000FFFF /* code: all 4 GB, 32 bits, ring 0 */
    .quad 0x00CF92000000FFFF /* data: the same */
    .quad 0, 0 /* two task states, filled in later, by which a stack overflow gets a fresh stack */
gdt_pointer:
    .short gdt_pointer - gdt - 1
    .long gdt

    .text
    .globl _start
    .type _start, @function
_start:
    lgdt gdt_pointer
    ljmp $CODE_SELECTOR, $1f
1:  mov $DATA_SELECTOR, %ecx
    mov %ecx, %ds
    mov %ecx, %es
    mov %ecx, %fs
    mov %ecx, %gs
    mov %ecx, %ss
    mov $stack_top - 8, %esp /* with the two arguments, a multiple of 16, as SSE2 code expects */
    xor %ebp, %ebp
    cld
    push %ebx /* the loader's information */
    push %eax /* its magic number */
    call kernel_main

    .section .note.GNU-stack, "", @progbits
