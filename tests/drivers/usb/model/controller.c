/* The registers, and the order in which they may be used (xHCI 1.2, 4.2, 4.22.1 and chapter 5). */
#include "tests/drivers/usb/model/controller.h"

#include "drivers/pc/port.h"
#include "tests/support/check.h"

#include <string.h>

enum { OPERATIONAL = 0x80, RUNTIME = 0x2000, DOORBELLS = 0x3000, EXTENDED = 0x8000 };
enum { LEGACY = EXTENDED + 0x40, LEGACY_CONTROL = LEGACY + 4, SMI_ENABLES = 0xE011 };
enum { USBCMD = OPERATIONAL, USBSTS = USBCMD + 4, PAGESIZE = USBCMD + 8, CRCR = USBCMD + 0x18 };
enum { DCBAAP = USBCMD + 0x30, CONFIG = USBCMD + 0x38, PORTSC = USBCMD + 0x400 };
enum { ERSTSZ = RUNTIME + 0x28, ERSTBA = RUNTIME + 0x30, ERDP = RUNTIME + 0x38 };
enum { PORT_EVENT = 34, SCRATCH = 0x5C };

Controller model;

void model_init(uint32_t context_size, uint32_t scratchpads)
{
    model = (Controller){.context_size = context_size,
                         .scratchpads = scratchpads,
                         .bios_owns = true,
                         .is_running = true,
                         .smi_control = SMI_ENABLES};
}

static bool is_resetting(void)
{
    return model.was_reset && microseconds - model.reset_at < 5 * MILLISECOND;
}

static bool is_not_ready(void)
{
    return model.was_reset && microseconds - model.reset_at < 30 * MILLISECOND;
}

/* The registers are "mapped" at the model's own address. */
static uint32_t begin_access(const volatile void *base, uint32_t offset)
{
    assert_true(model.is_on_bus);
    assert_false(model.was_reset && microseconds - model.reset_at < MILLISECOND);
    model.accesses++;
    microseconds++;
    return (uint32_t)((uintptr_t)base - (uintptr_t)&model) + offset;
}

static Port *port_at(uint32_t offset)
{
    assert_true(offset >= PORTSC && offset % 16 == 0 && (offset - PORTSC) / 16 < ROOT_PORTS);
    return &model.ports[(offset - PORTSC) / 16];
}

static uint32_t port_bits(const Port *port)
{
    return port_is_connected(port) | port->is_enabled << 1 | port->is_resetting << 4 |
           port->link << 5 | port->has_power << 9 |
           (port->is_enabled ? port->device->speed << 10 : 0) | (uint32_t)port->changes << 17;
}

uint32_t register_read32(const volatile void *base, uint32_t offset)
{
    const uint32_t capabilities[] = {0x01100000 | OPERATIONAL,
                                     ROOT_PORTS << 24 | 1 << 8 | SLOTS,
                                     model.scratchpads % 32 << 27 | model.scratchpads / 32 << 21,
                                     0,
                                     EXTENDED / 4 << 16 | 1 << 3 | (model.context_size == 64) << 2 |
                                         1,
                                     DOORBELLS,
                                     RUNTIME};
    switch (offset = begin_access(base, offset)) {
    case EXTENDED: /* a supported protocol comes first */
        return 0x02000002 | (LEGACY - EXTENDED) / 4 << 8;
    case LEGACY:
        return 1 | model.bios_owns << 16 | model.os_owns << 24;
    case LEGACY_CONTROL:
        return model.smi_control;
    case USBCMD:
        return model.is_running | is_resetting() << 1;
    case USBSTS:
        return (model.is_running ? 0 : 1) | is_not_ready() << 11;
    case PAGESIZE:
        return 1;
    case CRCR:
        return model.commands_run << 3;
    default:
        return offset < sizeof capabilities ? capabilities[offset / 4] : port_bits(port_at(offset));
    }
}

uint8_t register_read8(const volatile void *base, uint32_t offset)
{
    return (uint8_t)(register_read32(base, offset & ~3U) >> offset % 4 * 8);
}

void register_write8(volatile void *base, uint32_t offset, uint8_t value)
{
    offset = begin_access(base, offset);
    if (offset == LEGACY + 3 && value == 1) {
        model.os_owns = true;
        model.asked_at = microseconds;
    } else {
        assert_true(offset == LEGACY + 2 && value == 0 && model.os_owns);
        assert_true(microseconds - model.asked_at >= 1000 * MILLISECOND);
        model.bios_owns = false;
    }
}

/* The scratchpads are filled, so that a driver that also uses one for something else fails. */
static void start(void)
{
    assert_true(model.was_reset && model.enabled_slots && model.command.at && model.event.at);
    const uint32_t *contexts = words_at(model.contexts, (model.enabled_slots + 1) * 8, 64);
    for (uint32_t i = 0; i < model.scratchpads; i++) {
        const uint32_t *entry = words_at(contexts[0], model.scratchpads * 8, 64) + i * 2;
        uint32_t *page = words_at(entry[0], PAGE, PAGE);
        assert_true(entry[1] == 0 && page[0] == 0);
        memset(page, SCRATCH, PAGE);
    }
}

static void write_command(uint32_t value)
{
    assert_in_range(value, 0, 2);
    if (value == 2) {
        assert_false(model.is_running);
        model.was_reset = true;
        model.reset_at = microseconds;
    }
    if (value == 1)
        start();
    model.is_running = value == 1;
}

static void write_port(Port *port, uint32_t value)
{
    assert_true(model.is_running && (value & 1 << 9));
    if (value & 1 << 16)
        port_set_link(port, field(value, 5, 4));
    else if (value >> 31)
        port_warm_reset(port);
    else
        assert_int_equal(value & ~(1 << 1 | 1 << 4 | 1 << 9 | 0x7F << 17), 0);
    port_power(port);
    port->changes &= ~field(value, 17, 7);
    model.has_told[port - model.ports] &= port->changes != 0;
    if (value & 1 << 1) {
        assert_false(port->device && port->device->speed == SUPER);
        port->is_enabled = false;
    }
    if (value & 1 << 4)
        port_reset(port);
}

/* A 64-bit register takes effect with its second half. */
static void write_address(uint32_t offset, uint32_t value)
{
    if (offset == DCBAAP) {
        model.contexts = value;
    } else if (offset == CRCR && model.commands_run) {
        model.is_aborting = value & 1 << 2;
    } else if (offset == CRCR) {
        model.command = (Cursor){value & ~63U, value & 1};
    } else if (offset == ERDP) {
        model.event_dequeue = value & ~15U;
    } else {
        assert_true(offset == ERSTBA && model.segments == 1 && !model.is_running);
        const uint32_t *segment = words_at(value, 16, 64);
        assert_in_range(segment[2], 16, 4096);
        words_at(segment[0], segment[2] * 16, 64);
        model.event = (Cursor){model.events_start = segment[0], true};
        model.events_end = segment[0] + segment[2] * 16;
    }
}

static void ring(uint32_t slot, uint32_t index)
{
    assert_true(model.is_running || model.has_hung);
    if (slot == 0) {
        assert_int_equal(index, 0);
        model.commands_run = true;
        return;
    }
    assert_true(slot <= SLOTS && model.slots[slot].is_enabled && index >= 1 && index < ENDPOINTS);
    Endpoint *endpoint = &model.slots[slot].endpoints[index];
    assert_int_not_equal(endpoint->state, DISABLED);
    if (endpoint->state != HALTED) {
        endpoint->state = RUNNING;
        endpoint->is_rung = true;
    }
}

void register_write32(volatile void *base, uint32_t offset, uint32_t value)
{
    offset = begin_access(base, offset);
    assert_true(model.os_owns && !model.bios_owns && !is_not_ready());
    if (offset == LEGACY_CONTROL) {
        model.smi_control = value & SMI_ENABLES;
        return;
    }
    assert_int_equal(model.smi_control, 0);
    if (offset == USBCMD) {
        write_command(value);
    } else if (offset == CONFIG) {
        assert_in_range(model.enabled_slots = value, 1, SLOTS);
    } else if (offset == ERSTSZ) {
        model.segments = value;
    } else if (offset >= DOORBELLS) {
        ring((offset - DOORBELLS) / 4, value);
    } else if (offset >= PORTSC && offset < RUNTIME) {
        write_port(port_at(offset), value);
    } else if (offset % 8 == 0) {
        model.low_half = value;
    } else {
        assert_int_equal(value, 0);
        write_address(offset - 4, model.low_half);
    }
}

void model_advance(unsigned duration)
{
    microseconds += duration;
    if (model.os_owns && !model.firmware_is_stubborn &&
        microseconds - model.asked_at > 300 * MILLISECOND)
        model.bios_owns = false;
    if (!model.is_running || !model.was_reset)
        return;
    for (uint32_t i = 0; i < ROOT_PORTS; i++) {
        port_advance(&model.ports[i]);
        if (model.ports[i].changes && !model.has_told[i])
            post_event(PORT_EVENT, (i + 1) << 24, DONE << 24, 0);
        model.has_told[i] = model.ports[i].changes != 0;
    }
    if (model.has_hung)
        return;
    const uint32_t *scratchpads = words_at(model.contexts, 8, 64);
    for (uint32_t i = 0; i < model.scratchpads; i++)
        assert_int_equal(*words_at(words_at(scratchpads[0], 8, 8)[i * 2], 4, 4) >> 24, SCRATCH);
    if (model.commands_run)
        run_command();
    for (uint32_t slot = 1; slot <= SLOTS; slot++)
        for (uint32_t index = 1; model.slots[slot].is_enabled && index < ENDPOINTS; index++)
            run_endpoint(slot, index);
}
