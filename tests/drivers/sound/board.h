/* A PC for the models of sound cards: a clock, low memory, and devices on a PCI bus. */
#pragma once

#include "drivers/pc/pci.h"
#include "drivers/pc/port.h"
#include "drivers/sound/card.h"
#include "tests/support/check.h"

#include <string.h>
#include <sys/mman.h>

enum { POLL_TIME = 40, MEMORY_START = 0xA1F000, MEMORY_SIZE = 2 << 20, SLOTS = 3 };
enum { PATIENCE = 100 * CLOCK_MILLISECOND };

typedef struct {
    uint16_t vendor, product;
    uint32_t class_code;
    PciRange ranges[4];
    uint8_t settings[256];
    bool is_enabled;
} Slot;

static Slot slots[SLOTS];
static Time clock_time;
static uintptr_t free_memory;

static volatile void *map_registers(uint64_t address, size_t size)
{
    (void)size;
    return (void *)(uintptr_t)address;
}

/* No better aligned than was asked for, and across 64 KB unless told not to be. */
static void *alloc_dma(DmaRequest request)
{
    const uintptr_t alignment = request.alignment ? request.alignment : 16;
    uintptr_t start = (free_memory / alignment | 1) * alignment + 2 * alignment;
    if (request.boundary && start / request.boundary != (start + request.size) / request.boundary)
        start = (start / request.boundary + 1) * request.boundary + alignment;
    free_memory = start + request.size;
    return memset((void *)start, 0, request.size);
}

static Time now(void)
{
    return clock_time;
}

static bool wait_until(Condition *is_met, void *context, Time timeout)
{
    for (const Time start = clock_time; !is_met(context); clock_time += POLL_TIME)
        if (clock_time - start > timeout)
            return false;
    return true;
}

static void ignore_line(const char *format, ...)
{
    (void)format;
}

static const Services services = {.map_registers = map_registers,
                                  .alloc_dma = alloc_dma,
                                  .now = now,
                                  .wait_until = wait_until,
                                  .log = ignore_line};

/* A driver may keep memory from one start to the next, so none is handed out twice. */
static void switch_on_board(void)
{
    if (!free_memory)
        free_memory = (uintptr_t)mmap((void *)MEMORY_START, MEMORY_SIZE, PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    memset(slots, 0, sizeof slots);
    clock_time = 0;
}

bool pci_next(PciDevice *device)
{
    const uint16_t next = device->vendor ? device->location + 1 : 0;
    if (next >= SLOTS || !slots[next].vendor)
        return false;
    *device = (PciDevice){next, slots[next].vendor, slots[next].product, slots[next].class_code};
    return true;
}

PciRange pci_range(const PciDevice *device, int index)
{
    return slots[device->location].ranges[index];
}

void pci_enable(const PciDevice *device)
{
    slots[device->location].is_enabled = true;
}

uint8_t pci_read8(const PciDevice *device, uint8_t offset)
{
    return slots[device->location].settings[offset];
}

uint16_t pci_read16(const PciDevice *device, uint8_t offset)
{
    return (uint16_t)(pci_read8(device, offset) | pci_read8(device, offset + 1) << 8);
}

void pci_write8(const PciDevice *device, uint8_t offset, uint8_t value)
{
    slots[device->location].settings[offset] = value;
}
