/* A floppy's boot sector that stays in memory from the address HOME, as boot managers and disk
 * overlays do. It hooks INT 13h from there, and boots the first hard disk. E820 knows nothing of it:
 * it only lowers the size at 40:13, or with MOVES_EBDA, moves the EBDA to just below itself. */
    .code16
    .set BOOT, 0x7C00
    .set DISK_VECTOR, 0x13 * 4
    .set EBDA_SEGMENT, 0x40E
    .set BASE_MEMORY_KB, 0x413
start:
    cld
    xor %ax, %ax
    mov %ax, %ds
    mov $HOME / 16, %ax
    mov %ax, %es
    mov $BOOT, %si
    xor %di, %di
    mov $512, %cx
    rep movsb
    mov DISK_VECTOR, %eax
    mov %eax, %es:old_handler - start
    movw $hook - start, DISK_VECTOR
    mov %es, DISK_VECTOR + 2
.if MOVES_EBDA
    mov $HOME / 16 - 64, %ax
    mov %ax, %es
    xchg %ax, EBDA_SEGMENT
    mov %ax, %ds
    xor %si, %si
    xor %di, %di
    mov $1024, %cx
    rep movsb
.else
    movw $HOME / 1024, BASE_MEMORY_KB
.endif
    ljmp $HOME / 16, $boot_disk - start

boot_disk:
    xor %ax, %ax
    mov %ax, %es
    mov $0x0201, %ax /* read one sector */
    mov $BOOT, %bx
    mov $1, %cx
    mov $0x80, %dx
    int $0x13
    ljmp $0, $BOOT

hook:
    ljmp *%cs:old_handler - start
old_handler:
    .long 0

    .org 510
    .short 0xAA55
