/* The free memory is a few regions. Scenes take theirs from a region's start: to release it all, a
 * scene puts the starts back where they were. Devices take theirs from a region's end, for good. */
#include "kernel/memory/memory.h"

#include "drivers/pc/bios.h"
#include "drivers/pc/port.h"
#include "kernel/cpu/cpu.h"
#include "kernel/memory/aliases.h"
#include "kernel/memory/paging.h"

#include <string.h>
#include <tileboot/system.h>

enum { REGIONS = 8, ALIGNMENT = 16, KILOBYTE = 1024 };
enum { BIOS_DATA_END = 0x1000, VIDEO_MEMORY_START = 0xA0000 };
enum { SCREENFUL_MIN = 48 * KILOBYTE, SCREENFUL_MAX = 80 * KILOBYTE };

/* What the present scene has gone on taking since its first frame. */
typedef struct {
    uint32_t last_frame, frames;
    size_t bytes;
} Drain;

static Drain drain;
static uint32_t (*count_frames)(void);
static Region regions[REGIONS];
static size_t total;
static uintptr_t ram_end;
static const SceneWatcher *scene_watcher;

static size_t size_of(const Region *region)
{
    return region->end - region->start;
}

static uintptr_t align_up(uintptr_t value)
{
    return (value + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

/* Adds what lies of `ram` from `start` to `end`, if it is among the largest regions. */
static void add_part(Region ram, uintptr_t start, uintptr_t end)
{
    start = ram.start > start ? ram.start : start;
    end = (ram.end < end ? ram.end : end) / ALIGNMENT * ALIGNMENT;
    Region *smallest = regions;
    for (int i = 1; i < REGIONS; i++)
        if (size_of(&regions[i]) < size_of(smallest))
            smallest = &regions[i];
    if (start < end && end - align_up(start) > size_of(smallest))
        *smallest = (Region){align_up(start), end};
}

static void add_around_module(Region ram, Region module)
{
    add_part(ram, 0, module.start);
    add_part(ram, module.end, PAGING_WINDOW);
}

void memory_init(const BootInfo *boot, uintptr_t kernel_end)
{
    memset(regions, 0, sizeof regions);
    total = ram_end = 0;
    const uintptr_t base_end = boot->has_bios ? bios_free_memory_end() : VIDEO_MEMORY_START;
    for (int i = 0; i < boot->ram_count; i++) {
        const Region ram = boot->ram[i];
        total += size_of(&ram);
        if (ram.start < PAGING_WINDOW && ram.end > ram_end)
            ram_end = ram.end < PAGING_WINDOW ? ram.end : PAGING_WINDOW;
        const uintptr_t low_start = ram.start > BIOS_DATA_END ? ram.start : BIOS_DATA_END;
        const uintptr_t low_end = ram.end < base_end ? ram.end : base_end;
        const uintptr_t high_start = ram.start > kernel_end ? ram.start : kernel_end;
        add_around_module((Region){low_start, low_end}, boot->module);
        add_around_module((Region){high_start, ram.end}, boot->module);
    }
}

unsigned memory_total_kb(void)
{
    return total / KILOBYTE;
}

uintptr_t memory_end(void)
{
    return ram_end;
}

/* A line that names the largest assets, since the pack may be what did not fit. The command writes
 * it into each image's kernel (tools/image/report.c). It starts with a line feed, so that it is
 * part of the file. */
char memory_largest_assets[160] = "\n";

void memory_report_shortage(const char *purpose, unsigned needed_kb)
{
    panic("not enough memory for %s: at least %u KB is needed, and %u KB was found%s", purpose,
          needed_kb, memory_total_kb(), memory_largest_assets[1] ? memory_largest_assets : "");
}

static Region *largest_region(void)
{
    Region *largest = regions;
    for (int i = 1; i < REGIONS; i++)
        if (size_of(&regions[i]) > size_of(largest))
            largest = &regions[i];
    return largest;
}

/* A 486's L2 cache is direct-mapped, so two blocks evict each other if they happen to lie a
 * multiple of its size apart. The back buffer and a view's ring must not, since every frame copies
 * one to the other. So blocks of about a screenful go side by side in base memory, and all others
 * above it, for as long as there is room. */
static Region *region_for(size_t size)
{
    const bool is_screenful = size >= SCREENFUL_MIN && size <= SCREENFUL_MAX;
    for (Region *region = regions; cpu_features()->is_486 && region < regions + REGIONS; region++)
        if ((region->end <= VIDEO_MEMORY_START) == is_screenful && size < size_of(region))
            return region;
    return largest_region();
}

size_t memory_available(void)
{
    return size_of(largest_region());
}

void memory_set_frame_counter(uint32_t (*count)(void))
{
    count_frames = count;
}

static uint32_t frame_now(void)
{
    return count_frames ? count_frames() : 0;
}

static _Noreturn void run_out(size_t size, size_t available)
{
    enum { DRAINING_FRAMES_MIN = 3 };
    if (drain.frames >= DRAINING_FRAMES_MIN && size - available <= drain.bytes)
        panic("out of memory: the game took about %u bytes in each of %u frames, and nothing is "
              "released until the scene ends. Load, open and allocate before the loop, not in it",
              (unsigned)(drain.bytes / drain.frames), (unsigned)drain.frames);
    if (size > PTRDIFF_MAX)
        panic("memory_alloc() was asked for %d bytes", (int)size);
    memory_report_shortage("the game", memory_total_kb() + (size - available) / KILOBYTE + 1);
}

void *memory_alloc(size_t size)
{
    Region *region = region_for(size);
    if (size > size_of(region))
        run_out(size, size_of(region));
    drain.frames += frame_now() != drain.last_frame;
    drain.last_frame = frame_now();
    drain.bytes += drain.frames > 0 ? align_up(size) : 0;

    void *block = aliases_place(region->start, size);
    region->start += align_up(size);
    return memset(block, 0, size);
}

/* Where the block would lie at the end of `region`; 0 if it does not fit there. */
static uintptr_t place_at_end(const Region *region, DmaRequest request)
{
    if (request.size > size_of(region) || (request.boundary && request.size > request.boundary))
        return 0;
    const uintptr_t aligned = -(request.alignment > ALIGNMENT ? request.alignment : ALIGNMENT);
    uintptr_t start = (region->end - request.size) & aligned;
    const uintptr_t last_boundary = (start + request.size - 1) & -request.boundary;
    if (last_boundary > start)
        start = (last_boundary - request.size) & aligned;
    const bool is_low_enough = !request.limit || region->end <= request.limit;
    return start >= region->start && is_low_enough ? start : 0;
}

/* As high as it can go, which leaves low memory to the devices that reach no other. */
void *memory_alloc_dma(DmaRequest request)
{
    Region *chosen = NULL;
    for (Region *region = regions; region < regions + REGIONS; region++)
        if (place_at_end(region, request) != 0 && (!chosen || region->end > chosen->end))
            chosen = region;
    if (!chosen)
        return NULL;
    chosen->end = place_at_end(chosen, request);
    return memset(physical_memory(chosen->end), 0, request.size);
}

void scene_set_watcher(const SceneWatcher *watcher)
{
    scene_watcher = watcher;
}

void memory_run_scene(void (*scene)(void *argument), void *argument)
{
    uintptr_t starts[REGIONS];
    for (int i = 0; i < REGIONS; i++)
        starts[i] = regions[i].start;
    const uint32_t note = scene_watcher ? scene_watcher->begin() : 0;
    const int outer_aliases = aliases_begin_scene();
    const Drain outer_drain = drain;
    drain = (Drain){.last_frame = frame_now()};
    scene(argument);
    if (scene_watcher)
        scene_watcher->end(note);
    drain = outer_drain;
    aliases_end_scene(outer_aliases);
    for (int i = 0; i < REGIONS; i++)
        regions[i].start = starts[i];
}
