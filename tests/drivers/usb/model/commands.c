/* The commands, and what their contexts must hold (xHCI 1.2, 4.6 and 6.2). */
#include "tests/drivers/usb/model/controller.h"
#include "tests/support/check.h"

#include <string.h>

enum { ENABLE_SLOT = 9, DISABLE_SLOT, ADDRESS_DEVICE, CONFIGURE_ENDPOINT, EVALUATE_CONTEXT };
enum { RESET_ENDPOINT = 14, STOP_ENDPOINT, SET_DEQUEUE, NO_OP = 23, COMMAND_EVENT = 33 };
enum { NO_SLOTS = 9, WRONG_STATE = 19, RING_STOPPED = 24, ABORTED = 25, CONTROL = 4 };

static const uint32_t *context(const uint32_t *trb, uint32_t index)
{
    assert_int_equal(trb[1], 0);
    assert_true(trb[0] % PAGE + 33 * model.context_size <= PAGE);
    return words_at(trb[0], 33 * model.context_size, 16) + index * model.context_size / 4;
}

/* The hub that a route leads through at each tier, from 0; the last is the device itself. */
static Device *tier_of(const uint32_t *way, int tier)
{
    assert_in_range(field(way[1], 16, 8), 1, ROOT_PORTS);
    const Port *port = &model.ports[field(way[1], 16, 8) - 1];
    for (uint32_t route = field(way[0], 0, 20); port->is_enabled && route && tier > 0; tier--) {
        assert_true(port->device->is_hub && route % 16 >= 1 && route % 16 <= HUB_PORTS);
        port = &port->device->ports[route % 16 - 1];
        route /= 16;
    }
    return port->is_enabled ? port->device : NULL;
}

Device *device_at(const uint32_t *way)
{
    return tier_of(way, 5);
}

static uint32_t slot_of(const Device *device)
{
    uint32_t slot = SLOTS;
    while (slot > 0 && !(model.slots[slot].is_enabled && model.slots[slot].device == device))
        slot--;
    return slot;
}

static void check_way(const uint32_t *way, const Device *device)
{
    uint32_t translator = 0;
    for (int tier = 0; tier_of(way, tier) != device; tier++) {
        const Device *hub = tier_of(way, tier);
        assert_true(model.slots[slot_of(hub)].is_hub);
        assert_true(hub->speed != SUPER || hub->depth == tier + 1);
        if (hub->speed == HIGH && device->speed < HIGH)
            translator = field(way[0], tier * 4, 4) << 8 | slot_of(hub);
    }
    assert_int_equal(field(way[0], 20, 6), device->speed); /* and no multiple translators */
    assert_int_equal(field(way[2], 0, 16), translator);
}

static void load_endpoint(Slot *slot, uint32_t index, const uint32_t *given)
{
    Endpoint *endpoint = &slot->endpoints[index];
    *endpoint = (Endpoint){RUNNING,        {given[2] & ~15U, given[2] & 1}, field(given[1], 3, 3),
                           given[1] >> 16, field(given[0], 16, 8),          0,
                           false};
    words_at(endpoint->cursor.at, 16, 16);
    assert_true(field(given[0], 0, 16) == 0 && field(given[1], 1, 2) == 3 && given[3] == 0);
    assert_true(index == 1 ? endpoint->type == CONTROL : endpoint->type / 4 == index % 2);
    assert_true(endpoint->packet_size > 0 && field(given[4], 0, 16) > 0);
    if (endpoint->type % 4 == 3) {
        assert_int_equal(given[4] >> 16, endpoint->packet_size * (field(given[1], 8, 8) + 1));
        const bool is_slow = slot->device->speed < HIGH;
        assert_in_range(endpoint->interval, is_slow ? 3 : 0, is_slow ? 10 : 15);
    }
}

/* On a shared wire, two devices at one address would both answer. A device that has no slot is at
 * address 0, or at one that may be given out again. */
static uint32_t address_device(Slot *slot, const uint32_t *trb)
{
    assert_true(context(trb, 0)[0] == 0 && context(trb, 0)[1] == 3 && !slot->device);
    memcpy(slot->way, context(trb, 1), sizeof slot->way);
    assert_int_equal(slot->way[0] >> 27, 1);
    slot->output = words_at(model.contexts, (SLOTS + 1) * 8, 64)[(slot - model.slots) * 2];
    uint32_t *output = words_at(slot->output, 32 * model.context_size, 64);
    for (uint32_t i = 0; i < 32 * model.context_size / 4; i++)
        assert_int_equal(output[i], 0);

    Device *device = device_at(slot->way);
    const bool sends_address = !field(trb[3], 9, 1);
    if (!device)
        return NO_HANDSHAKE;
    if (sends_address && device->fault == IGNORES_ADDRESS)
        return NOT_YET;
    if (sends_address && device->fault == NEEDS_GREETING && !device->was_greeted)
        return NO_HANDSHAKE;
    check_way(slot->way, device);
    assert_true(!device->has_address && microseconds - device->port->reset_ends_at >= 10000);
    for (int tier = 0; tier_of(slot->way, tier) != device; tier++) {
        const Port *ports = tier_of(slot->way, tier)->ports;
        for (const Port *port = ports; port < ports + HUB_PORTS; port++)
            assert_true(!port->is_enabled || port->device == device || slot_of(port->device) ||
                        port->device->speed == SUPER);
    }
    slot->device = device;
    slot->has_address = device->has_address = sends_address;
    if (sends_address)
        device->addressed_at = microseconds;
    output[0] = slot->way[0];
    load_endpoint(slot, 1, context(trb, 2));
    if (device->speed != FULL)
        assert_int_equal(slot->endpoints[1].packet_size, control_packet_size(device));
    return DONE;
}

static void configure_endpoint(Slot *slot, const uint32_t *trb)
{
    const uint32_t drop = context(trb, 0)[0], add = context(trb, 0)[1], *way = context(trb, 1);
    assert_true(slot->device && drop % 4 == 0 && add % 4 == 1);
    assert_int_equal(field(way[0], 0, 26), field(slot->way[0], 0, 26));
    assert_int_equal(field(way[2], 0, 16), field(slot->way[2], 0, 16));
    slot->is_hub = field(way[0], 26, 1);
    assert_int_equal(slot->is_hub, slot->device->is_hub);
    assert_int_equal(way[1] >> 24, slot->is_hub ? HUB_PORTS : 0);
    assert_int_equal(way[2] >> 16, slot->is_hub && slot->device->speed == HIGH ? 2 : 0);
    for (uint32_t index = 2; index < ENDPOINTS; index++) {
        Endpoint *endpoint = &slot->endpoints[index];
        if (drop >> index & 1) {
            assert_int_equal(endpoint->state, STOPPED);
            endpoint->state = DISABLED;
        }
        if (add >> index & 1) {
            assert_int_equal(endpoint->state, DISABLED);
            load_endpoint(slot, index, context(trb, index + 1));
        }
        assert_true(endpoint->state == DISABLED || index <= way[0] >> 27);
    }
}

static void disable_slot(Slot *slot)
{
    for (uint32_t index = 1; index < ENDPOINTS; index++)
        assert_false(slot->endpoints[index].state == RUNNING && slot->endpoints[index].is_rung);
    if (slot->device) /* its context was left alone until now */
        assert_int_equal(*words_at(slot->output, 4, 64), slot->way[0]);
    *slot = (Slot){0};
}

static uint32_t endpoint_command(Slot *slot, const uint32_t *trb)
{
    const uint32_t type = field(trb[3], 10, 6), index = field(trb[3], 16, 5);
    Endpoint *endpoint = &slot->endpoints[index];
    if (type == SET_DEQUEUE) {
        assert_int_equal(endpoint->state, STOPPED);
        endpoint->cursor = (Cursor){trb[0] & ~15U, trb[0] & 1};
        return DONE;
    }
    assert_true(type == STOP_ENDPOINT || type == RESET_ENDPOINT);
    if (endpoint->state != (type == STOP_ENDPOINT ? RUNNING : HALTED))
        return WRONG_STATE;
    if (type == STOP_ENDPOINT && endpoint->is_rung) /* a transfer event that says "stopped" */
        post_event(32, endpoint->cursor.at, 26 << 24, trb[3] & 0xFF1F0000);
    endpoint->state = STOPPED;
    return DONE;
}

static uint32_t execute(const uint32_t *trb, uint32_t *id)
{
    const uint32_t type = field(trb[3], 10, 6);
    if (type == NO_OP)
        return DONE;
    if (type == ENABLE_SLOT) {
        for (*id = 1; *id <= model.enabled_slots; ++*id)
            if (!model.slots[*id].is_enabled)
                return model.slots[*id].is_enabled = DONE;
        return NO_SLOTS;
    }
    assert_true(*id >= 1 && *id <= SLOTS && model.slots[*id].is_enabled);
    Slot *slot = &model.slots[*id];
    if (type == ADDRESS_DEVICE)
        return address_device(slot, trb);
    if (type == DISABLE_SLOT) {
        disable_slot(slot);
    } else if (type == CONFIGURE_ENDPOINT) {
        configure_endpoint(slot, trb);
    } else if (type == EVALUATE_CONTEXT) {
        assert_true(context(trb, 0)[0] == 0 && context(trb, 0)[1] == 2);
        slot->endpoints[1].packet_size = context(trb, 2)[1] >> 16;
    } else {
        return endpoint_command(slot, trb);
    }
    return DONE;
}

void run_command(void)
{
    Cursor after = model.command;
    const uint32_t *trb = next_trb(&after);
    if (trb) {
        uint32_t id = trb[3] >> 24;
        const uint32_t code = model.is_aborting ? ABORTED : execute(trb, &id);
        if (code == NOT_YET)
            return;
        post_event(COMMAND_EVENT, (uintptr_t)trb, code << 24, id << 24);
        model.command = after;
    }
    if (model.is_aborting) {
        post_event(COMMAND_EVENT, model.command.at, RING_STOPPED << 24, 0);
        model.commands_run = model.is_aborting = false;
    }
}

int model_slots_in_use(void)
{
    int count = 0;
    for (int slot = 1; slot <= SLOTS; slot++)
        count += model.slots[slot].is_enabled;
    return count;
}
