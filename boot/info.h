/* boot/ is the way in from the boot loader: entry.S starts the kernel, and this header has what the
 * loader tells it, in one form for Multiboot 1 and 2. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <tileboot/palette.h>

enum { BOOT_REGIONS_MAX = 64, BOOT_COMMAND_LINE_MAX = 2048, BOOT_RSDP_SIZE = 36 };

typedef struct {
    uintptr_t start, end;
} Region;

enum { BOOT_SAVE_MODULES_MAX = 24, BOOT_MODULE_NAME_MAX = 16 };

typedef struct {
    Region region;
    char name[BOOT_MODULE_NAME_MAX]; /* the last word of its string */
} NamedModule;

typedef struct {
    uint8_t shift, bits;
} ColourField;

typedef struct {
    uint64_t address;
    uint32_t pitch, width, height;
    uint8_t bits_per_pixel;
    bool indexed;
    ColourField red, green, blue;
    bool may_lack_vga; /* the BIOS does not promise that a VGA's ports work in this mode */
    Palette palette;   /* if indexed, what the loader set; its first colour fills the rest */
} Framebuffer;

/* A copy: nothing here points into the loader's own structures, so their memory is free.
 * A module may lie anywhere below 4 GB, address 0 included. */
typedef struct {
    char command_line[BOOT_COMMAND_LINE_MAX];
    Region module;                /* empty if there is none */
    Region ram[BOOT_REGIONS_MAX]; /* the usable memory below 4 GB */
    int ram_count;
    NamedModule save_modules[BOOT_SAVE_MODULES_MAX]; /* those named "save-...": never the pack */
    int save_module_count;
    uint8_t drive;        /* the BIOS's number for the boot medium */
    bool has_framebuffer; /* else the screen is a VGA in text mode */
    Framebuffer framebuffer;
    bool is_uefi;  /* known only from Multiboot 2 */
    bool has_bios; /* that can still be called: not if the loader has written over its data */
    bool has_rsdp; /* else it may still be found where a BIOS keeps it */
    uint8_t rsdp[BOOT_RSDP_SIZE];
} BootInfo;

/* `info` must start zeroed. False if `magic` is not a Multiboot loader's. */
bool boot_info_read(BootInfo *info, uint32_t magic, const void *from_loader);
