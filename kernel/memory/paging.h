/* Paging is always on. RAM keeps its physical address, but page 0 is absent, so that a null pointer
 * faults. Devices are mapped one after another into a window above the RAM.
 *
 * The tables are plain 32-bit ones until a device lies above 4 GB, because some BIOSes' emulation
 * of a USB keyboard crashes under PAE. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PAGING_WINDOW 0xF0000000U

enum { PAGE_SIZE = 4096 };

typedef enum {
    CACHE_NONE,      /* for registers */
    CACHE_COMBINING, /* for a framebuffer: writes are gathered, if the CPU can do that */
} CacheType;

/* After memory_init(). The page at `stack_guard` is left absent too. */
void paging_init(uintptr_t stack_guard);

/* Undoes cpu_stop_paging(). */
void paging_resume(void);

/* NULL if this CPU cannot reach the address, or the window is full. */
void *paging_map_device(uint64_t address, size_t size, CacheType cache);

/* A second address for RAM that starts at a page, through which writes can be told from others. */
void *paging_map_again(void *ram, size_t size);

/* More addresses for RAM, below PAGING_WINDOW. They share the RAM's page tables, so they take no
 * memory, and all three numbers are multiples of ALIAS_UNIT. */
enum { ALIAS_UNIT = 4 << 20 };

typedef struct {
    uintptr_t start, ram;
    size_t size;
} Alias;

/* `list` is a stack, which is kept: call this whenever it has grown or shrunk. */
void paging_set_aliases(const Alias *list, int count);

/* For an address from paging_map_again(). Visits each page that was written through it since the
 * last call, as offsets from `start`. At first they all count as written. */
void paging_take_written(uintptr_t start, size_t size, void (*visit)(size_t first, size_t end));
