/* The model of an xHCI controller. It takes the place of drivers/pc/port.h and pci.h. */
#pragma once

#include "tests/drivers/usb/model/bus.h"

enum { ROOT_PORTS = 8, SLOTS = 16, ENDPOINTS = 32, PAGE = 4096 };

typedef struct {
    uint32_t at;
    bool cycle;
} Cursor;

typedef struct {
    enum { DISABLED, RUNNING, HALTED, STOPPED } state;
    Cursor cursor;
    uint32_t type, packet_size, interval;
    uint64_t due_at;
    bool is_rung;
} Endpoint;

typedef struct {
    bool is_enabled, is_hub, has_address;
    uint32_t way[3]; /* the start of the slot context */
    uint32_t output; /* its device context */
    Device *device;
    Endpoint endpoints[ENDPOINTS];
} Slot;

typedef struct {
    /* What a test chooses. */
    uint32_t context_size, scratchpads, subsystem;
    bool firmware_is_stubborn, has_intel_ehci, has_hung;
    Port ports[ROOT_PORTS];

    /* What it may look at. */
    unsigned accesses;
    uint32_t shared_ports[2]; /* USB 2 and USB 3 */

    bool is_on_bus, bios_owns, os_owns, was_reset, is_running;
    bool commands_run, is_aborting;
    uint32_t smi_control, enabled_slots, contexts, segments, event_dequeue, low_half;
    uint32_t events_start, events_end;
    uint64_t asked_at, reset_at;
    Cursor command, event;
    bool has_told[ROOT_PORTS]; /* of the changes that the port has now */
    Slot slots[SLOTS + 1];
} Controller;

extern Controller model;

/* As a firmware leaves it: running, and with its SMIs on. */
void model_init(uint32_t context_size, uint32_t scratchpads);

/* Lets time pass, in which the controller does its work. */
void model_advance(unsigned duration);

int model_slots_in_use(void);

/* Memory for DMA. `allocations_left` is how many more will succeed. */
void *model_alloc(size_t size, size_t alignment);
extern size_t bytes_allocated;
extern int allocations_left;

/* Between the model's files. */
uint32_t *words_at(uint32_t address, size_t size, size_t alignment);
uint32_t *next_trb(Cursor *cursor);
void post_event(uint32_t type, uint32_t pointer, uint32_t status, uint32_t ids);
Device *device_at(const uint32_t *way);
void run_command(void);
void run_endpoint(uint32_t slot, uint32_t index);

static inline uint32_t field(uint32_t word, int low, int count)
{
    return word >> low & ((1U << count) - 1);
}
