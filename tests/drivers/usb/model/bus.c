#include "tests/drivers/usb/model/bus.h"

#include "tests/drivers/usb/model/stick.h"
#include "tests/support/check.h"

#include <string.h>

/* A request's type and number together. */
enum {
    CLEAR_HALT = 0x0201,
    SET_CONFIGURATION = 0x0009,
    GET_DESCRIPTOR = 0x8006,
    GET_REPORT_DESCRIPTOR = 0x8106,
    SET_IDLE = 0x210A,
    SET_PROTOCOL = 0x210B,
    SET_HUB_DEPTH = 0x200C,
    GET_HUB_DESCRIPTOR = 0xA006,
    CLEAR_PORT_FEATURE = 0x2301,
    SET_PORT_FEATURE = 0x2303,
    GET_PORT_STATUS = 0xA300,
    XBOX_REQUEST = 0xC101,
};
enum { PORT_ENABLE = 1, PORT_RESET = 4, PORT_POWER = 8, FIRST_CHANGE = 16 };
enum { PORT_LINK_STATE = 5, C_PORT_LINK_STATE = 25, BH_PORT_RESET = 28 };

uint64_t microseconds;

static void connect(Port *port)
{
    port->changes |= CONNECT_CHANGE;
    port->connected_at = microseconds;
}

bool port_is_connected(const Port *port)
{
    return port->device && port->has_power && port->link == WORKING;
}

static void forget(Device *device)
{
    device->has_address = device->is_configured = device->is_halted = false;
    device->is_in_boot_protocol = device->has_hung = device->has_vendor_request = false;
    device->was_greeted = device->is_greeted;
    device->is_greeted = false;
    device->depth = 0;
    if (device->stick)
        stick_reset(device->stick);
    for (Port *port = device->ports; port < device->ports + HUB_PORTS; port++)
        *port = (Port){.device = port->device};
}

void plug(Port *port, Device *device)
{
    port->device = device;
    device->port = port;
    if (port->has_power)
        connect(port);
}

void unplug(Port *port)
{
    *port = (Port){.has_power = port->has_power, .changes = port->changes | CONNECT_CHANGE};
}

void port_power(Port *port)
{
    if (!port->has_power && port->device)
        connect(port);
    port->has_power = true;
}

void port_reset(Port *port)
{
    if (!port_is_connected(port))
        return;
    assert_true(microseconds - port->connected_at >= 100 * MILLISECOND);
    port->is_enabled = false;
    port->is_resetting = true;
    port->reset_ends_at = microseconds + 50 * MILLISECOND;
    forget(port->device);
}

void spoil_link(Port *port, Link link)
{
    port->link = link;
    port->is_enabled = false;
    port->connected_at = microseconds;
    port->changes = link == SS_INACTIVE && port->has_power ? LINK_CHANGE : 0;
}

/* A port that is disabled ignores it (xHCI 1.2, 4.19.1.2). */
void port_warm_reset(Port *port)
{
    assert_int_equal(port->device->speed, SUPER);
    if (port->link == SS_DISABLED)
        return;
    port->warm_resets++;
    port->link = RX_DETECT;
    port->is_resetting = true;
    port->reset_ends_at = microseconds + 120 * MILLISECOND;
    forget(port->device);
}

void port_set_link(Port *port, unsigned link)
{
    assert_true(port->link == SS_DISABLED && link == RX_DETECT);
    port->link = WORKING;
    connect(port);
}

static void advance_link(Port *port)
{
    if (port->link == POLLING && microseconds - port->connected_at > 360 * MILLISECOND)
        port->link = COMPLIANCE;
    if (port->link != RX_DETECT || microseconds < port->reset_ends_at)
        return;
    if (port->device->fault == NEVER_LINKS) {
        port->is_resetting = false;
        spoil_link(port, SS_INACTIVE);
    } else {
        port->link = WORKING;
        connect(port);
    }
}

void port_advance(Port *port)
{
    advance_link(port);
    if (port->is_resetting && microseconds >= port->reset_ends_at) {
        port->is_resetting = false;
        port->is_enabled = port->device->fault != NEVER_ENABLES;
        port->changes |= RESET_CHANGE;
    }
    for (int i = 0; port->device && port->device->is_hub && i < HUB_PORTS; i++)
        port_advance(&port->device->ports[i]);
}

void report(Device *device, const uint8_t *bytes, size_t size)
{
    assert_true(device->reports_queued - device->reports_sent < REPORTS_MAX && size <= REPORT_MAX);
    memcpy(device->reports[device->reports_queued % REPORTS_MAX].bytes, bytes, size);
    device->reports[device->reports_queued++ % REPORTS_MAX].size = size;
}

unsigned control_packet_size(const Device *device)
{
    static const unsigned sizes[] = {[LOW] = 8, [FULL] = 32, [HIGH] = 64, [SUPER] = 512};
    return sizes[device->speed];
}

static Outcome answer(uint8_t *data, size_t *length, const uint8_t *bytes, size_t size)
{
    *length = size < *length ? size : *length;
    memcpy(data, bytes, *length);
    return DONE;
}

static Outcome describe(const Device *device, unsigned type, uint8_t *data, size_t *length)
{
    const uint8_t packet = device->speed == SUPER ? 9 : (uint8_t)control_packet_size(device);
    const uint16_t identity[] = {device->vendor ? device->vendor : 0x1234,
                                 device->vendor ? device->product : 0x5678};
    uint8_t own[18] = {18, 1, 0, 2, 0, 0, 0, packet, [17] = 1};
    memcpy(own + 8, identity, sizeof identity);
    const uint8_t interval = device->speed >= HIGH ? 12 : 255;
    const uint8_t hub[] = {9, 4, 0, 0, 1, 9, 0, 0, 0, 7, 5, 0x81, 3, 2, 0, interval};
    const size_t size = device->is_hub ? sizeof hub : device->interfaces_size;
    uint8_t configuration[256] = {9, 2, (uint8_t)(9 + size), 0, 1, 3, 0, 0x80, 50};
    memcpy(configuration + 9, device->is_hub ? hub : device->interfaces, size);
    if (type == 2 && device->fault == VANISHES_IN_TRANSFER) {
        unplug(device->port);
        return NOT_YET;
    }
    assert_in_range(type, 1, 2);
    return type == 1 ? answer(data, length, own, sizeof own)
                     : answer(data, length, configuration, 9 + size);
}

static Outcome port_request(Device *hub, const uint8_t *setup, uint8_t *data, size_t *length)
{
    const unsigned request = setup[0] << 8 | setup[1], feature = setup[2];
    Port *port = hub->ports + setup[4] - 1;
    assert_true(hub->is_configured && port >= hub->ports && port < hub->ports + HUB_PORTS);
    assert_true(hub->speed != SUPER || (hub->depth > 0 && feature != PORT_ENABLE));
    if (request == GET_PORT_STATUS) {
        const Speed speed = port->is_enabled ? port->device->speed : FULL;
        const uint8_t status[] = {
            port_is_connected(port) | port->is_enabled << 1 | port->is_resetting << 4 |
                (port->link & 7) << 5,
            hub->speed == SUPER ? port->has_power << 1 | port->link >> 3
                                : port->has_power | (speed == LOW) << 1 | (speed == HIGH) << 2,
            (uint8_t)((port->changes & ~LINK_CHANGE) | (port->changes & LINK_CHANGE) << 1), 0};
        return answer(data, length, status, sizeof status);
    }
    if (request == SET_PORT_FEATURE && feature == PORT_POWER)
        port_power(port);
    else if (request == SET_PORT_FEATURE && feature == PORT_RESET)
        port_reset(port);
    else if (request == SET_PORT_FEATURE && feature == BH_PORT_RESET)
        port_warm_reset(port);
    else if (request == SET_PORT_FEATURE && feature == PORT_LINK_STATE)
        port_set_link(port, setup[5]);
    else if (request == CLEAR_PORT_FEATURE && feature == C_PORT_LINK_STATE)
        port->changes &= ~LINK_CHANGE;
    else if (request == CLEAR_PORT_FEATURE && feature == PORT_ENABLE)
        port->is_enabled = false;
    else if (request == CLEAR_PORT_FEATURE && feature >= FIRST_CHANGE)
        port->changes &= ~(1 << (feature - FIRST_CHANGE));
    else
        fail_msg("port request %04x with feature %u", request, feature);
    return DONE;
}

static Outcome class_request(Device *device, const uint8_t *setup, uint8_t *data, size_t *length)
{
    const unsigned request = setup[0] << 8 | setup[1], value = setup[3] << 8 | setup[2];
    const uint8_t hub[] = {9, device->speed == SUPER ? 0x2A : 0x29, HUB_PORTS, 2 << 5, 0, 10, 0, 0,
                           0};
    assert_true(device->is_configured);
    if (device->fault == STALLS_CLASS_REQUESTS)
        return STALL;
    switch (request) {
    case GET_REPORT_DESCRIPTOR:
        return device->report_descriptor
                   ? answer(data, length, device->report_descriptor, device->report_descriptor_size)
                   : STALL;
    case SET_PROTOCOL:
        device->is_in_boot_protocol = value == 0;
        return DONE;
    case SET_IDLE:
        return DONE;
    case XBOX_REQUEST:
        device->has_vendor_request = value == 0x100 && setup[4] == 0 && *length == 20;
        return DONE;
    case SET_HUB_DEPTH:
        device->depth = (int)value + 1;
        return device->speed == SUPER ? DONE : STALL;
    case GET_HUB_DESCRIPTOR:
        return setup[3] == hub[1] ? answer(data, length, hub, sizeof hub) : STALL;
    default:
        return port_request(device, setup, data, length);
    }
}

static bool is_rushed(const Device *device, unsigned request)
{
    if (device->fault == NEEDS_PAUSES)
        return microseconds - device->asked_at < 150 * MILLISECOND;
    return device->fault == NEEDS_TIME_TO_START && request == SET_CONFIGURATION &&
           microseconds - device->addressed_at < 1900 * MILLISECOND;
}

Outcome device_control(Device *device, const uint8_t setup[8], uint8_t *data, size_t *length)
{
    assert_true(microseconds - device->addressed_at >= 2 * MILLISECOND);
    const unsigned request = setup[0] << 8 | setup[1];
    device->has_hung |= is_rushed(device, request);
    device->asked_at = microseconds;
    device->is_greeted = !device->has_address;
    assert_true(device->has_address || request == GET_DESCRIPTOR);
    if (device->fault == IGNORES_REQUESTS || device->has_hung)
        return NOT_YET;
    if (device->fault == STALLS_REQUESTS || device->fault == BABBLES_DESCRIPTORS)
        return device->fault == STALLS_REQUESTS ? STALL : BABBLE;
    switch (request) {
    case GET_DESCRIPTOR:
        return describe(device, setup[3], data, length);
    case SET_CONFIGURATION:
        assert_int_equal(setup[2], 3);
        device->is_configured = true;
        return DONE;
    case CLEAR_HALT:
        device->is_halted = false;
        return DONE;
    default:
        return device->stick ? stick_control(device->stick, setup, data, length)
                             : class_request(device, setup, data, length);
    }
}

Outcome device_send(Device *device, uint8_t *data, size_t *length)
{
    assert_true(device->is_configured);
    if (device->stick)
        return stick_send(device->stick, data, length);
    if (device->fault == STALLS_ONE_REPORT) {
        device->fault = SOUND;
        device->is_halted = true;
    }
    if (device->is_halted || device->fault == BABBLES_REPORTS)
        return device->is_halted ? STALL : BABBLE;

    uint8_t changed = 0;
    for (int i = 0; device->is_hub && i < HUB_PORTS; i++)
        changed |= (device->ports[i].changes != 0) << (i + 1);
    if (changed)
        return answer(data, length, &changed, 1);
    if (device->reports_sent == device->reports_queued ||
        (device->fault == NEEDS_VENDOR_REQUEST && !device->has_vendor_request))
        return NOT_YET;
    const unsigned next = device->reports_sent++ % REPORTS_MAX;
    return device->reports[next].size > *length
               ? BABBLE
               : answer(data, length, device->reports[next].bytes, device->reports[next].size);
}
