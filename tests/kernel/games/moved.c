/* Stands for a boot loader with other habits: before the kernel starts, it moves the pack, the
 * save area's modules and the boot information to the addresses that the test left at PLACES.
 *
 * The game then logs its data and its save, saves again, and reads through a null pointer. */
#include "drivers/pc/port.h"

#include <string.h>
#include <tileboot.h>

#define STAY 1U

enum { PLACES = 0x3000000, MULTIBOOT1_MAGIC = 0x2BADB002 };

typedef struct {
    uint32_t pack, header, slot0, slot1, info;
} Places;

typedef struct {
    uint32_t start, end;
} Module;

/* By way of high memory, since one thing's new place may be another's old one. */
static struct {
    uint32_t to, from, size;
} moves[8];
static int move_count;
static uint32_t spare = PLACES + 0x1000;

static uint32_t plan_move(uint32_t from, uint32_t size, uint32_t to)
{
    to = to == STAY ? spare : to;
    memcpy(physical_memory(spare), physical_memory(from), size);
    moves[move_count].to = to;
    moves[move_count].from = spare;
    moves[move_count++].size = size;
    spare += (size + 0xFFF) & ~0xFFFU;
    return to;
}

static void move_module(Module *module, const char *name)
{
    const Places *places = physical_memory(PLACES);
    const uint32_t size = module->end - module->start;
    module->start = plan_move(module->start, size,
                              strcmp(name, "save-header") == 0  ? places->header
                              : strcmp(name, "save-slot0") == 0 ? places->slot0
                              : strcmp(name, "save-slot1") == 0 ? places->slot1
                              : name[0] == '\0'                 ? places->pack
                                                                : STAY);
    module->end = module->start + size;
}

/* Each returns the size of the boot information. */
static uint32_t move_version_1_modules(const uint32_t *info)
{
    uint32_t *entry = physical_memory(info[6]);
    for (uint32_t i = 0; i < info[5]; i++, entry += 4)
        move_module((Module *)entry, physical_memory(entry[2]));
    return 128;
}

static uint32_t move_version_2_modules(uint32_t *info)
{
    enum { TAG_END = 0, TAG_MODULE = 3 };
    for (uint32_t *tag = info + 2; tag[0] != TAG_END; tag += (tag[1] + 7) / 8 * 2)
        if (tag[0] == TAG_MODULE)
            move_module((Module *)(tag + 2), (const char *)(tag + 4));
    return info[0];
}

void __real_kernel_main(uint32_t magic, const void *info);
void __wrap_kernel_main(uint32_t magic, uint32_t *info);

void __wrap_kernel_main(uint32_t magic, uint32_t *info)
{
    const Places *places = physical_memory(PLACES);
    const uint32_t size =
        magic == MULTIBOOT1_MAGIC ? move_version_1_modules(info) : move_version_2_modules(info);
    const uint32_t new_info = plan_move((uintptr_t)info, size, places->info);
    for (int i = 0; i < move_count; i++)
        memmove(physical_memory(moves[i].to), physical_memory(moves[i].from), moves[i].size);
    __real_kernel_main(magic, physical_memory(new_info));
}

static uint32_t hash_of_data(void)
{
    size_t size = 0;
    const uint8_t *data = data_load("noise", &size);
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = hash * 31 + data[i];
    return hash;
}

static void use_all_memory(void)
{
    enum { BLOCK = 4096 };
    while (memory_available() >= BLOCK)
        memset(memory_alloc(BLOCK), 0xFF, BLOCK);
}

void game_main(void)
{
    uint32_t starts = 0;
    save_read(&starts, sizeof starts);
    log_print("starts: %u", (unsigned)starts++);
    log_print("saved: %d", save_write(&starts, sizeof starts));
    if (memory_available() < 256 << 20)
        use_all_memory();
    log_print("hash: %u", (unsigned)hash_of_data());
    log_print("%d", *(volatile int *)physical_memory(0));
}
