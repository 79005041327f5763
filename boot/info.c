#include "boot/info.h"

#include <string.h>

#define MULTIBOOT1_MAGIC 0x2BADB002U
#define MULTIBOOT2_MAGIC 0x36D76289U

enum { MEMORY_AVAILABLE = 1, KILOBYTE = 1024, MEGABYTE = 1024 * 1024 };
enum { BIOS_DATA_END = 0x500 }; /* its interrupt vectors and variables start at address 0 */
enum { FRAMEBUFFER_INDEXED, FRAMEBUFFER_RGB };

/* The two versions describe memory and the framebuffer alike. */

typedef struct __attribute__((packed)) {
    uint64_t start, length;
    uint32_t type;
} LoaderRange;

typedef struct __attribute__((packed)) {
    uint64_t address;
    uint32_t pitch, width, height;
    uint8_t bits_per_pixel, type;
    uint16_t padding; /* GRUB has it in version 1 too, though that specification does not */
    union __attribute__((packed)) {
        struct {
            ColourField red, green, blue;
        };
        struct __attribute__((packed)) { /* in version 1 only */
            const uint8_t (*colours)[3];
            uint16_t colour_count;
        };
    };
} LoaderFramebuffer;

static void add_ram(BootInfo *info, LoaderRange range)
{
    if (range.type != MEMORY_AVAILABLE || range.start >= UINT32_MAX)
        return;
    const uint64_t end = range.start + range.length;
    const Region region = {(uintptr_t)range.start, end < UINT32_MAX ? (uintptr_t)end : UINT32_MAX};
    if (info->ram_count > 0 && info->ram[info->ram_count - 1].end == region.start)
        info->ram[info->ram_count - 1].end = region.end;
    else if (info->ram_count < BOOT_REGIONS_MAX)
        info->ram[info->ram_count++] = region;
}

static void set_framebuffer(BootInfo *info, const LoaderFramebuffer *given)
{
    info->has_framebuffer = given->type == FRAMEBUFFER_INDEXED || given->type == FRAMEBUFFER_RGB;
    info->framebuffer = (Framebuffer){
        .address = given->address,
        .pitch = given->pitch,
        .width = given->width,
        .height = given->height,
        .bits_per_pixel = given->bits_per_pixel,
        .indexed = given->type == FRAMEBUFFER_INDEXED,
        .red = given->red,
        .green = given->green,
        .blue = given->blue,
    };
}

/* Some loaders put the kernel's file name first. */
static void set_command_line(BootInfo *info, const char *text)
{
    const char *start = strchr(text, '=');
    if (!start)
        return;
    while (start > text && start[-1] != ' ')
        start--;
    strncpy(info->command_line, start, sizeof info->command_line - 1);
}

static void add_module(BootInfo *info, Region region, const char *text)
{
    static const char prefix[] = "save-";
    if (region.start < BIOS_DATA_END && region.end > region.start)
        info->has_bios = false;
    const char *name = text ? text : "";
    for (const char *space; (space = strchr(name, ' '));)
        name = space + 1;
    if (strncmp(name, prefix, sizeof prefix - 1) != 0 || strchr(name, '.') || strchr(name, '/')) {
        info->module = info->module.end == 0 ? region : info->module;
    } else if (info->save_module_count < BOOT_SAVE_MODULES_MAX) {
        NamedModule *module = &info->save_modules[info->save_module_count++];
        module->region = region;
        strncpy(module->name, name, sizeof module->name - 1);
    }
}

typedef struct {
    Region region;
    const char *text;
    uint32_t reserved;
} Multiboot1Module;

enum { BOOT_DRIVE_SHIFT = 24 };

enum {
    HAS_MEMORY_SIZES = 1 << 0,
    HAS_BOOT_DEVICE = 1 << 1,
    HAS_COMMAND_LINE = 1 << 2,
    HAS_MODULES = 1 << 3,
    HAS_MEMORY_MAP = 1 << 6,
    HAS_VBE = 1 << 11,
    HAS_FRAMEBUFFER = 1 << 12,
};

enum { VBE_MODE_NOT_VGA_COMPATIBLE = 1 << 5 };

typedef struct {
    uint32_t flags;
    uint32_t lower_kilobytes, upper_kilobytes;
    uint32_t boot_device;
    const char *command_line;
    uint32_t module_count;
    const Multiboot1Module *modules;
    uint32_t symbols[4];
    uint32_t map_length;
    const uint8_t *map;
    uint32_t drives_to_vbe[6];
    const uint16_t *vbe_mode_attributes;
    uint16_t vbe_mode, vbe_interface[3];
    LoaderFramebuffer framebuffer;
} Multiboot1;

typedef struct __attribute__((packed)) {
    uint32_t size; /* of what follows */
    LoaderRange range;
} Multiboot1Range;

static void read_indexed_mode(Framebuffer *framebuffer, const Multiboot1 *given)
{
    framebuffer->may_lack_vga =
        (given->flags & HAS_VBE) && (*given->vbe_mode_attributes & VBE_MODE_NOT_VGA_COMPATIBLE);
    const int count = given->framebuffer.colour_count;
    for (int i = 0; count > 0 && i < PALETTE_SIZE; i++) {
        const uint8_t *rgb = given->framebuffer.colours[i < count ? i : 0];
        framebuffer->palette.colours[i] = (Colour){rgb[0] >> 2, rgb[1] >> 2, rgb[2] >> 2};
    }
}

static void read_version_1(BootInfo *info, const Multiboot1 *given)
{
    if (given->flags & HAS_COMMAND_LINE)
        set_command_line(info, given->command_line);
    if (given->flags & HAS_BOOT_DEVICE)
        info->drive = (uint8_t)(given->boot_device >> BOOT_DRIVE_SHIFT);
    for (uint32_t i = 0; (given->flags & HAS_MODULES) && i < given->module_count; i++)
        add_module(info, given->modules[i].region, given->modules[i].text);
    if (given->flags & HAS_FRAMEBUFFER)
        set_framebuffer(info, &given->framebuffer);
    if (info->framebuffer.indexed)
        read_indexed_mode(&info->framebuffer, given);
    for (uint32_t at = 0; (given->flags & HAS_MEMORY_MAP) && at < given->map_length;) {
        const Multiboot1Range *entry = (const Multiboot1Range *)(given->map + at);
        add_ram(info, entry->range);
        at += sizeof entry->size + entry->size;
    }
    if (info->ram_count == 0 && (given->flags & HAS_MEMORY_SIZES)) {
        const uint64_t lower = given->lower_kilobytes;
        const uint64_t upper = given->upper_kilobytes;
        add_ram(info, (LoaderRange){0, lower * KILOBYTE, MEMORY_AVAILABLE});
        add_ram(info, (LoaderRange){MEGABYTE, upper * KILOBYTE, MEMORY_AVAILABLE});
    }
}

enum {
    TAG_END = 0,
    TAG_COMMAND_LINE = 1,
    TAG_MODULE = 3,
    TAG_MEMORY_MAP = 6,
    TAG_FRAMEBUFFER = 8,
    TAG_EFI_32 = 11,
    TAG_EFI_64 = 12,
    TAG_OLD_RSDP = 14,
    TAG_NEW_RSDP = 15,
};

/* Also the start of the whole list, and of the memory map, whose `type` is its entries' size. */
typedef struct {
    uint32_t type, size;
} Tag;

static void read_tag(BootInfo *info, const Tag *tag)
{
    const void *body = tag + 1;
    const size_t size = tag->size - sizeof *tag;
    if (tag->type == TAG_COMMAND_LINE) {
        set_command_line(info, body);
    } else if (tag->type == TAG_MODULE) {
        add_module(info, *(const Region *)body,
                   size > sizeof(Region) ? (const char *)body + sizeof(Region) : NULL);
    } else if (tag->type == TAG_MEMORY_MAP) {
        const uint32_t entry_size = tag[1].type;
        for (size_t at = sizeof *tag; at < size; at += entry_size)
            add_ram(info, *(const LoaderRange *)((const uint8_t *)body + at));
    } else if (tag->type == TAG_FRAMEBUFFER) {
        set_framebuffer(info, body);
    } else if (tag->type == TAG_EFI_32 || tag->type == TAG_EFI_64) {
        info->is_uefi = true;
        info->has_bios = false;
    } else if (tag->type == TAG_NEW_RSDP || (tag->type == TAG_OLD_RSDP && !info->has_rsdp)) {
        memcpy(info->rsdp, body, size < sizeof info->rsdp ? size : sizeof info->rsdp);
        info->has_rsdp = true;
    }
}

static void read_version_2(BootInfo *info, const Tag *list)
{
    for (const Tag *tag = list + 1; tag->type != TAG_END;) {
        read_tag(info, tag);
        tag += (tag->size + sizeof *tag - 1) / sizeof *tag;
    }
}

bool boot_info_read(BootInfo *info, uint32_t magic, const void *from_loader)
{
    info->has_bios = (uintptr_t)from_loader >= BIOS_DATA_END;
    if (magic == MULTIBOOT1_MAGIC)
        read_version_1(info, from_loader);
    else if (magic == MULTIBOOT2_MAGIC)
        read_version_2(info, from_loader);
    return magic == MULTIBOOT1_MAGIC || magic == MULTIBOOT2_MAGIC;
}
