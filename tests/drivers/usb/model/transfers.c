/* Rings, and the transfers on them (xHCI 1.2, 4.9 to 4.11). */
#include "tests/drivers/usb/model/controller.h"
#include "tests/drivers/usb/model/stick.h"
#include "tests/support/check.h"

enum { NORMAL = 1, SETUP, DATA, STATUS, LINK = 6, TRANSFER_EVENT = 32 };
enum { TOGGLE = 1 << 1, IF_SHORT = 1 << 2, WHEN_DONE = 1 << 5, IMMEDIATE = 1 << 6 };

uint32_t *next_trb(Cursor *cursor)
{
    uint32_t *trb = words_at(cursor->at, 16, 16);
    if ((trb[3] & 1) != cursor->cycle)
        return NULL;
    if (field(trb[3], 10, 6) != LINK) {
        cursor->at += 16;
        return trb;
    }
    *cursor = (Cursor){trb[0], cursor->cycle != ((trb[3] & TOGGLE) != 0)};
    return next_trb(cursor);
}

void post_event(uint32_t type, uint32_t pointer, uint32_t status, uint32_t ids)
{
    uint32_t *trb = words_at(model.event.at, 16, 16);
    trb[0] = pointer;
    trb[2] = status;
    trb[3] = ids | type << 10 | model.event.cycle;
    model.event.at += 16;
    if (model.event.at == model.events_end)
        model.event = (Cursor){model.events_start, !model.event.cycle};
    assert_int_not_equal(model.event.at, model.event_dequeue); /* it is full */
}

/* Like some real controllers, this reports a short packet a second time, as a success. */
static void finish(uint32_t ids, const uint32_t *trb, Outcome outcome, size_t moved)
{
    const uint32_t residue = field(trb[2], 0, 17) - (uint32_t)moved;
    if (outcome == DONE && residue > 0)
        outcome = SHORT;
    if ((trb[3] & WHEN_DONE) || (outcome == SHORT ? trb[3] & IF_SHORT : outcome != DONE))
        post_event(TRANSFER_EVENT, (uintptr_t)trb, outcome << 24 | residue, ids);
    if (outcome == SHORT)
        post_event(TRANSFER_EVENT, (uintptr_t)trb, DONE << 24, ids);
}

static const uint32_t *stage(Cursor *cursor, uint32_t type, uint32_t direction, size_t size)
{
    const uint32_t *trb = next_trb(cursor);
    assert_non_null(trb);
    assert_int_equal(field(trb[3], 10, 8), direction << 6 | type);
    assert_int_equal(trb[2], size);
    return trb;
}

static uint8_t *buffer_of(const uint32_t *trb)
{
    assert_int_equal(trb[1], 0);
    return (uint8_t *)words_at(trb[0], field(trb[2], 0, 17), 1);
}

static Outcome run_control(Device *device, uint32_t ids, const Endpoint *endpoint, Cursor *cursor)
{
    const uint8_t *request = (const uint8_t *)next_trb(&(Cursor){cursor->at, cursor->cycle});
    size_t length = request[6] | request[7] << 8;
    const bool is_in = length > 0 && (request[0] & 0x80);
    const uint32_t *setup = stage(cursor, SETUP, length ? 2 + is_in : 0, 8);
    const uint32_t *data = length ? stage(cursor, DATA, is_in, length) : NULL;
    const uint32_t *status = stage(cursor, STATUS, !is_in, 0);
    assert_true(setup[3] & IMMEDIATE);
    if (device && length > 8)
        assert_int_equal(endpoint->packet_size, control_packet_size(device));

    const Outcome outcome =
        device ? device_control(device, request, data ? buffer_of(data) : NULL, &length)
               : NO_HANDSHAKE;
    if (outcome == NO_HANDSHAKE)
        finish(ids, setup, outcome, 0);
    else if (outcome != NOT_YET && data)
        finish(ids, data, outcome, length);
    if (outcome == DONE || (outcome == STALL && !data))
        finish(ids, status, outcome, 0);
    return outcome;
}

static Outcome run_normal(Device *device, uint32_t ids, const Endpoint *endpoint, Cursor *cursor)
{
    const uint32_t *trb = next_trb(cursor);
    assert_int_equal(field(trb[3], 10, 6), NORMAL);
    size_t length = field(trb[2], 0, 17);
    Outcome outcome = device ? DONE : NO_HANDSHAKE;
    if (device && endpoint->type > 4)
        outcome = device_send(device, buffer_of(trb), &length);
    else if (device && device->stick)
        outcome = stick_receive(device->stick, buffer_of(trb), length);
    else if (device)
        report(device, buffer_of(trb), length);
    if (outcome != NOT_YET)
        finish(ids, trb, outcome, length);
    return outcome;
}

void run_endpoint(uint32_t slot, uint32_t index)
{
    Endpoint *endpoint = &model.slots[slot].endpoints[index];
    if (endpoint->state != RUNNING || !endpoint->is_rung || microseconds < endpoint->due_at)
        return;
    endpoint->due_at = microseconds + (125U << endpoint->interval);
    Cursor after = endpoint->cursor;
    if (!next_trb(&(Cursor){after.at, after.cycle}))
        return;

    Device *device = device_at(model.slots[slot].way);
    if (device != model.slots[slot].device || device->has_address != model.slots[slot].has_address)
        device = NULL;
    const Outcome outcome =
        (index == 1 ? run_control : run_normal)(device, slot << 24 | index << 16, endpoint, &after);
    if (outcome == DONE) {
        endpoint->cursor = after;
        endpoint->is_rung = next_trb(&after) != NULL;
    } else if (outcome != NOT_YET) {
        endpoint->state = HALTED;
    }
}
