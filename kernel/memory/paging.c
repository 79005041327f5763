#include "kernel/memory/paging.h"

#include "drivers/pc/port.h"
#include "kernel/cpu/cpu.h"
#include "kernel/memory/combining.h"
#include "kernel/memory/memory.h"

#include <string.h>
#include <tileboot/system.h>

enum {
    PRESENT = 1 << 0,
    WRITABLE = 1 << 1,
    WRITE_THROUGH = 1 << 3,
    CACHE_DISABLED = 1 << 4,
    DIRTY = 1 << 6,
    LARGE_PAGE = 1 << 7,
};
enum { PAE_DIRECTORIES = 4, MAPPINGS_MAX = 32 };

typedef struct {
    uintptr_t start;
    uint64_t physical;
    size_t size;
    uint32_t flags;
} Mapping;

/* Kept so that the tables can be made again in PAE's format. */
static Mapping mappings[MAPPINGS_MAX];
static int mapping_count;
static size_t window_used;
static const Alias *aliases;
static int alias_count;

static bool uses_pae;
static uint8_t *directory; /* PAE's four lie in a row, and so serve as one */
static _Alignas(sizeof(uint64_t) * PAE_DIRECTORIES) uint64_t pae_root[PAE_DIRECTORIES];

static size_t entry_size(void)
{
    return uses_pae ? sizeof(uint64_t) : sizeof(uint32_t);
}

/* What one table maps, or one large page in its place. */
static size_t table_span(void)
{
    return PAGE_SIZE / entry_size() * PAGE_SIZE;
}

static void set_entry(uint8_t *entry, uint64_t value)
{
    memcpy(entry, &value, entry_size());
}

static uint8_t *new_tables(size_t count)
{
    uint8_t *tables =
        memory_alloc_dma((DmaRequest){.size = count * PAGE_SIZE, .alignment = PAGE_SIZE});
    if (!tables)
        memory_report_shortage("page tables", memory_total_kb() + count * PAGE_SIZE / 1024);
    return tables;
}

static uint8_t *directory_entry(uintptr_t address)
{
    return directory + address / table_span() * entry_size();
}

/* Makes its table if there is none yet. */
static uint8_t *page_entry(uintptr_t address)
{
    const uint32_t *table = (const uint32_t *)directory_entry(address);
    if (*table == 0)
        set_entry(directory_entry(address), (uintptr_t)new_tables(1) | PRESENT | WRITABLE);
    return physical_memory(*table / PAGE_SIZE * PAGE_SIZE +
                           address % table_span() / PAGE_SIZE * entry_size());
}

static void write_entries(const Mapping *mapping)
{
    const size_t span = table_span();
    const bool may_be_large =
        (uses_pae || cpu_features()->large_pages) && mapping->start < PAGING_WINDOW;
    for (size_t done = 0; done < mapping->size;) {
        const uintptr_t address = mapping->start + done;
        const uint64_t physical = mapping->physical + done;
        const bool is_large = may_be_large && (address | (uintptr_t)physical) % span == 0 &&
                              mapping->size - done >= span;
        const uint64_t value = physical | PRESENT | WRITABLE | mapping->flags;
        if (is_large)
            set_entry(directory_entry(address), value | LARGE_PAGE);
        else
            set_entry(page_entry(address), value);
        done += is_large ? span : PAGE_SIZE;
    }
}

static void write_alias(const Alias *alias, bool is_present)
{
    const size_t bytes = alias->size / table_span() * entry_size();
    if (is_present)
        memcpy(directory_entry(alias->start), directory_entry(alias->ram), bytes);
    else
        memset(directory_entry(alias->start), 0, bytes);
}

static void make_tables(bool pae)
{
    uses_pae = pae;
    directory = new_tables(pae ? PAE_DIRECTORIES : 1);
    for (size_t i = 0; pae && i < PAE_DIRECTORIES; i++)
        pae_root[i] = (uintptr_t)(directory + i * PAGE_SIZE) | PRESENT;
    for (int i = 0; i < mapping_count; i++)
        write_entries(&mappings[i]);
    for (int i = 0; i < alias_count; i++)
        write_alias(&aliases[i], true);
}

void paging_resume(void)
{
    cpu_start_paging(uses_pae ? (void *)pae_root : directory, uses_pae);
}

static void add_mapping(Mapping mapping)
{
    const bool were_enabled = cpu_mask_interrupts();
    const bool needs_pae = (mapping.physical + mapping.size - 1) > UINT32_MAX;
    cpu_stop_paging();
    mappings[mapping_count++] = mapping;
    if (!directory || (needs_pae && !uses_pae))
        make_tables(needs_pae);
    else
        write_entries(&mapping);
    paging_resume();
    cpu_restore_interrupts(were_enabled);
}

void paging_init(uintptr_t stack_guard)
{
    const uintptr_t stack = stack_guard + PAGE_SIZE;
    mappings[mapping_count++] = (Mapping){PAGE_SIZE, PAGE_SIZE, .size = stack_guard - PAGE_SIZE};
    add_mapping((Mapping){stack, stack, .size = memory_end() - stack});
}

void paging_set_aliases(const Alias *list, int count)
{
    aliases = list;
    for (; alias_count < count; alias_count++)
        write_alias(&aliases[alias_count], true);
    while (alias_count > count)
        write_alias(&aliases[--alias_count], false);
    paging_resume(); /* which empties the TLB */
}

static void *map_in_window(uint64_t address, size_t size, uint32_t flags)
{
    const size_t offset = (size_t)(address % PAGE_SIZE);
    const uint64_t length = ((uint64_t)offset + size + PAGE_SIZE - 1) / PAGE_SIZE * PAGE_SIZE;
    if (size == 0 || length > UINT32_MAX - PAGING_WINDOW - window_used ||
        mapping_count == MAPPINGS_MAX)
        return NULL;
    const uintptr_t start = PAGING_WINDOW + window_used;
    window_used += (size_t)length;
    add_mapping((Mapping){start, address - offset, (size_t)length, .flags = flags});
    return physical_memory(start + offset);
}

void *paging_map_device(uint64_t address, size_t size, CacheType cache)
{
    if (!cpu_features()->pae && address + size - 1 > UINT32_MAX)
        return NULL;
    if (cache == CACHE_NONE)
        return map_in_window(address, size, WRITE_THROUGH | CACHE_DISABLED);
    combining_enable(address, size);
    return map_in_window(address, size, WRITE_THROUGH);
}

/* The pages start dirty. The tables may be made anew for PAE, and that must not hide a write. */
void *paging_map_again(void *ram, size_t size)
{
    void *again = map_in_window((uintptr_t)ram, size, DIRTY);
    if (!again)
        panic("no room to map %u KB beside the framebuffer", (unsigned)size / 1024);
    return again;
}

void paging_take_written(uintptr_t start, size_t size, void (*visit)(size_t first, size_t end))
{
    const size_t step = entry_size();
    bool is_any = false;
    uint8_t *entry = page_entry(start);
    for (size_t done = 0; done < size; done += PAGE_SIZE, entry += step) {
        if ((uintptr_t)entry % PAGE_SIZE == 0) /* that was its table's last entry */
            entry = page_entry(start + done);
        if (*entry & DIRTY) {
            *entry &= (uint8_t)~DIRTY;
            visit(done, done + PAGE_SIZE);
            is_any = true;
        }
    }
    if (is_any)
        paging_resume(); /* empties the TLB, or the CPU would think that the bits are still set */
}
