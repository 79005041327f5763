#include "kernel/boot_pack.h"

#include "drivers/pc/port.h"
#include "kernel/memory/memory.h"
#include "kernel/memory/paging.h"

#include <tileboot/system.h>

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
static _Noreturn void report_missing(unsigned needed_kb)
{
    if (needed_kb > memory_total_kb())
        memory_report_shortage("the asset pack", needed_kb);
    panic("the asset pack was not loaded, so the disk may be damaged: %u KB of memory is needed, "
          "and %u KB was found",
          needed_kb, memory_total_kb());
}

/* Page 0 is absent, and the top of the addresses is the devices', so a pack that the loader has put
 * in either place is read through a mapping of its own. */
static const Pack *reach(Region module)
{
    void *start = physical_memory(module.start);
    const bool is_mapped = module.start >= PAGE_SIZE && module.end <= memory_end();
    return is_mapped ? start : paging_map_again(start, module.end - module.start);
}

void boot_pack_open(const BootInfo *boot, int needed_kb)
{
    const size_t size = boot->module.end - boot->module.start;
    if (size == 0 && needed_kb > 0)
        report_missing((unsigned)needed_kb);
    pack = size > 0 ? reach(boot->module) : empty_pack();
    const char *fault = size > 0 ? pack_check(pack, size) : NULL;
    if (fault)
        panic("the asset pack is damaged: %s", fault);
}

const Pack *boot_pack(void)
{
    return pack;
}
