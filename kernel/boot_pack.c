#include "kernel/boot_pack.h"

#include "drivers/port.h"
#include "kernel/memory.h"

#include <tileboot/system.h>

/* What GRUB keeps for itself while it loads: this much, and a quarter of the RAM. */
enum { LOADER_BYTES = 1 << 20 };

extern const char kernel_end[];

static const Pack *pack;

static const Pack *empty_pack(void)
{
    static struct {
        Pack pack;
        Palette palette;
    } empty;
    empty.palette = palette_default;
    empty.pack.palettes.offset = (int32_t)((char *)&empty.palette - (char *)&empty.pack.palettes);
    empty.pack.palettes.count = 1;
    return &empty.pack;
}

/* GRUB boots the kernel without a module that it could not load, and does not say why. */
static _Noreturn void report_missing(size_t size)
{
    const uint64_t needed = (uint64_t)size + (uintptr_t)kernel_end + LOADER_BYTES;
    if (needed > memory_total())
        memory_report_shortage("the asset pack", size, needed);
    panic("the asset pack of %u KB was not loaded: either the disk is damaged, or the boot loader "
          "needs more memory than the %u KB that was found",
          (unsigned)(size / 1024), (unsigned)(memory_total() / 1024));
}

void boot_pack_open(const BootInfo *boot, int expected_bytes)
{
    const size_t size = boot->module.end - boot->module.start;
    if (size == 0 && expected_bytes > 0)
        report_missing((size_t)expected_bytes);
    pack = size > 0 ? physical_memory(boot->module.start) : empty_pack();
    const char *fault = size > 0 ? pack_check(pack, size) : NULL;
    if (fault)
        panic("the asset pack is damaged: %s", fault);
}

const Pack *boot_pack(void)
{
    return pack;
}
