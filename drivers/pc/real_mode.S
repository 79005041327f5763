/* The way down to real mode, through one of the BIOS's interrupt handlers, and back. */

#include "drivers/pc/real_mode.h"

#define CODE_16    0x08
#define DATA_16    0x10
#define PROTECTED  0x01 /* in CR0 */
#define FRAME_SIZE 18   /* a BiosRegisters */

#define A20_ENABLE   0x2401 /* for INT 15h */
#define A20_TRIES    32
#define A20_WITNESS  0x0200 /* an unused vector, which shows again 1 MB up while A20 is off */
#define HIGH_SEGMENT 0xFFFF /* starts 16 bytes below 1 MB */

#define KBC_DATA         0x60
#define KBC_COMMAND      0x64 /* and its status */
#define KBC_BUSY         0x02
#define KBC_WRITE_OUTPUT 0xD1
#define KBC_A20_ON       0xDF
#define KBC_NOTHING      0xFF /* ends the sequence for a controller that a BIOS emulates */

#define SYSTEM_CONTROL 0x92
#define CONTROL_RESET  0x01
#define CONTROL_A20    0x02
#define POST_PORT      0x80 /* a write to it takes a microsecond */

#define TELETYPE 0x0E /* for INT 10h */
#define WHITE    15

#define OFFSET(label) (label - real_mode_code)

    .section .data.real_mode, "aw"
    .balign 8
gdt_16:
    .quad 0
    .quad 0x00009A000000FFFF /* code: 64 KB, 16 bits; the base is filled in */
    .quad 0x000092000000FFFF /* data: the same */
gdt_16_pointer:
    .short gdt_16_pointer - gdt_16 - 1
    .long gdt_16
kernel_idt:
    .skip 6
kernel_stack:
    .long 0
kernel_data_selector:
    .long 0

    .section .text.real_mode, "ax"
    .globl real_mode_run
    .type real_mode_run, @function
real_mode_run:
    mov 4(%esp), %eax
    pusha
    pushf
    mov %esp, kernel_stack
    mov %ds, kernel_data_selector
    sidt kernel_idt
    sgdt REAL_MODE_GDT(%eax)
    mov %cs, OFFSET(kernel_code_selector)(%eax)
    or %eax, gdt_16 + CODE_16 + 2
    or %eax, gdt_16 + DATA_16 + 2
    shr $4, %eax
    lgdt gdt_16_pointer
    ljmp $CODE_16, $0

back_in_kernel:
    mov %cs:kernel_data_selector, %eax
    mov %eax, %ds
    mov %eax, %es
    mov %eax, %fs
    mov %eax, %gs
    mov %eax, %ss
    mov kernel_stack, %esp
    lidt kernel_idt
    popf
    popa
    ret

    .section .rodata.real_mode, "a"
    .code16
    .globl real_mode_code
real_mode_code:
    /* Real mode keeps the limits that the segments last had. */
    mov $DATA_16, %cx
    mov %cx, %ds
    mov %cx, %es
    mov %cx, %fs
    mov %cx, %gs
    mov %cx, %ss
    mov $REAL_MODE_REGISTERS, %esp
    mov %ax, REAL_MODE_ENTRY + 2
    movw $OFFSET(in_real_mode), REAL_MODE_ENTRY
    lidtl OFFSET(vector_table)
    mov %cr0, %ecx
    and $~PROTECTED, %cl
    mov %ecx, %cr0
    ljmp *REAL_MODE_ENTRY

in_real_mode:
    mov %ax, %ds
    mov %ax, %es
    mov %ax, %fs
    mov %ax, %gs
    mov %ax, %ss
    popa
    mov $REAL_MODE_REGISTERS + FRAME_SIZE, %sp
    clc /* some BIOSes leave it alone when they succeed */
    sti
    pushf
    cli
    lcall *%cs:REAL_MODE_HANDLER
    cli
    pushf
    pusha

    /* The kernel lies above 1 MB, and some BIOSes leave A20 off, as after a block move. */
    mov $A20_TRIES, %bp
restore_a20:
    mov $1, %cx
    call await_a20
    jne a20_is_on
    push %bp
    mov $A20_ENABLE, %ax
    int $0x15
    cli
    pop %bp
    mov $1, %cx
    call await_a20
    jne a20_is_on

    mov $KBC_WRITE_OUTPUT << 8, %ax
    mov $KBC_COMMAND, %dx
    call write_kbc
    mov $KBC_A20_ON << 8, %ax
    mov $KBC_DATA, %dx
    call write_kbc
    mov $KBC_NOTHING << 8, %ax
    mov $KBC_COMMAND, %dx
    call write_kbc
    xor %cx, %cx
    call await_a20
    jne a20_is_on

    in $SYSTEM_CONTROL, %al
    or $CONTROL_A20, %al
    and $~CONTROL_RESET, %al
    out %al, $SYSTEM_CONTROL
    xor %cx, %cx
    call await_a20
    jne a20_is_on
    dec %bp
    jnz restore_a20

    /* panic() is out of reach. */
    mov $OFFSET(last_words), %si
1:  mov %cs:(%si), %al
    inc %si
    mov $TELETYPE, %ah
    mov $WHITE, %bx
    int $0x10
    cmpb $0, %cs:(%si)
    jne 1b
2:  cli
    hlt
    jmp 2b

a20_is_on:
    lgdtl %cs:REAL_MODE_GDT
    mov %cr0, %eax
    or $PROTECTED, %al
    mov %eax, %cr0
    ljmpl $0, $back_in_kernel
kernel_code_selector = . - 2

/* Looks up to CX times, with 0 for 65,536. Clears the zero flag once A20 is on. Two values are
 * tried, since the word above 1 MB may be the same by chance. */
await_a20:
    xor %ax, %ax
    mov %ax, %ds
    mov $HIGH_SEGMENT, %ax
    mov %ax, %es
1:  call compare_witness
    jne 2f
    notw A20_WITNESS
    call compare_witness
    notw A20_WITNESS
    loope 1b
2:  ret

compare_witness:
    out %al, $POST_PORT
    mov A20_WITNESS, %ax
    cmp %es:A20_WITNESS + 16, %ax
    ret

/* Writes AH to port DX, once the keyboard controller is ready or has had 65 ms. */
write_kbc:
    xor %cx, %cx
1:  in $KBC_COMMAND, %al
    test $KBC_BUSY, %al
    loopnz 1b
    mov %ah, %al
    out %al, %dx
    ret

last_words:
    .asciz "The BIOS has left A20 off."

vector_table:
    .short 256 * 4 - 1
    .long 0
    .org REAL_MODE_HANDLER

    .section .note.GNU-stack, "", @progbits
