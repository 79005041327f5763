/* Plugging and unplugging, on a controller's ports and a hub's alike. All ports settle at the same
 * time, but only one device is set up at a time, since each starts out at address 0. */
#include "drivers/usb/core.h"

#include <stdio.h>

enum {
    SETTLING_TIME = 100 * CLOCK_MILLISECOND,
    RESET_POLLS = 80,
    RESET_POLL_MILLISECONDS = 10,
    RECOVERY_MILLISECONDS = 50, /* the specification says 10, and Linux has found that too little */
    FAILURES_MAX = 3,
    LINK_TRIES_MAX = 12,
};

typedef struct {
    char text[USB_NAME_MAX];
} PortName;

static PortName name_of(const UsbPort *port)
{
    PortName name;
    const UsbHub *hub = port->hub;
    if (hub->device)
        (void)snprintf(name.text, sizeof name.text, "%.19s.%d", hub->device->name, port->number);
    else
        (void)snprintf(name.text, sizeof name.text, "%d-%d", hub->controller->number, port->number);
    return name;
}

static void let_settle(UsbPort *port)
{
    port->is_settling = true;
    port->settled_at = usb_services->now() + SETTLING_TIME;
}

void usb_note_change(UsbHub *hub, int port_number)
{
    if (!hub->ports || port_number < 1 || port_number > hub->port_count)
        return;
    hub->ports[port_number - 1].has_changed = true;
    usb_ask_for_work();
}

void usb_open_ports(UsbHub *hub)
{
    /* A device that was there all along may show no change, or take a while to show. */
    const Time settled_at = usb_services->now() + SETTLING_TIME;
    for (int i = 0; i < hub->port_count; i++)
        hub->ports[i] = (UsbPort){.hub = hub,
                                  .number = (uint8_t)(i + 1),
                                  .has_changed = true,
                                  .is_settling = true,
                                  .settled_at = settled_at};
    usb_ask_for_work();
}

static void unplug(UsbPort *port)
{
    const bool had_device = port->device;
    usb_detach(port);
    if (had_device)
        usb_services->log("usb %s: unplugged", name_of(port).text);
}

void usb_close_ports(UsbHub *hub)
{
    for (int i = 0; i < hub->port_count; i++)
        unplug(&hub->ports[i]);
}

static UsbResult reset(UsbPort *port, UsbSpeed *speed)
{
    port->hub->calls->begin_reset(port);
    UsbPortStatus status = {.is_connected = true};
    for (int i = 0; i < RESET_POLLS && status.is_connected; i++) {
        usb_pause(RESET_POLL_MILLISECONDS);
        status = port->hub->calls->read(port);
        if (status.is_enabled && !status.is_resetting) {
            usb_pause(RECOVERY_MILLISECONDS);
            *speed = status.speed;
            return USB_OK;
        }
    }
    return USB_NO_ANSWER;
}

/* Left enabled, the device would go on answering at an address that the next one may get. */
static void shut_out(UsbPort *port)
{
    usb_detach(port);
    port->hub->calls->disable(port);
}

/* The next try comes after the other ports have had their turn. */
static void fail(UsbPort *port, UsbResult result)
{
    shut_out(port);
    const bool is_final = ++port->failures >= FAILURES_MAX;
    usb_services->log("usb %s: %s: %s", name_of(port).text, is_final ? "ignored" : "trying again",
                      usb_describe(result));
    if (!is_final)
        let_settle(port);
}

/* The first try is the quickest. Later ones reset the device, read it and reset it again, because
 * Windows does, and some devices count on that. They also go more slowly: see device.c. */
static void plug(UsbPort *port)
{
    UsbSpeed speed = USB_FULL_SPEED;
    UsbResult result = reset(port, &speed);
    if (result == USB_OK && port->failed_set_ups > 0 && speed != USB_SUPER_SPEED) {
        usb_greet(port, speed);
        result = reset(port, &speed);
    }
    if (result == USB_OK) {
        port->link_tries = 0;
        result = usb_attach(port, speed, name_of(port).text);
    }
    if (result == USB_UNWANTED) {
        usb_services->log("usb %s: no driver for %04x:%04x", port->device->name,
                          port->device->identity.vendor, port->device->identity.product);
        shut_out(port); /* some controllers have few slots */
    } else if (result != USB_OK) {
        port->failed_set_ups++;
        fail(port, result);
    }
}

static bool has_settled(const UsbPort *port, Time now)
{
    return port->is_settling && (int32_t)(now - port->settled_at) >= 0;
}

/* A USB 3 link stays in these states until the host acts. One that is still polling may end in
 * compliance mode, of which the port tells nothing, so it has to be looked at again. */
static bool needs_link_tended(UsbPortStatus status)
{
    const int state = status.is_resetting ? 0 : status.link_state;
    return state == LINK_DISABLED || state == LINK_INACTIVE || state == LINK_COMPLIANCE ||
           (state == LINK_POLLING && !status.is_connected);
}

static void tend_link(UsbPort *port, uint8_t state)
{
    const UsbPortCalls *calls = port->hub->calls;
    port->link_tries++;
    if (state == LINK_DISABLED) {
        calls->enable_link(port);
    } else if (state != LINK_POLLING) {
        calls->begin_warm_reset(port);
        for (int i = 0; i < RESET_POLLS && calls->read(port).is_resetting; i++)
            usb_pause(RESET_POLL_MILLISECONDS);
    }
    let_settle(port);
}

static void examine(UsbPort *port)
{
    port->has_changed = false;
    const UsbPortStatus status = port->hub->calls->read(port);
    if (needs_link_tended(status) && port->link_tries < LINK_TRIES_MAX) {
        unplug(port);
        tend_link(port, status.link_state);
    } else if (status.was_replugged || !status.is_connected) {
        unplug(port);
        port->failures = port->failed_set_ups = 0;
        if (status.was_replugged)
            let_settle(port);
        else if (has_settled(port, usb_services->now()))
            port->is_settling = false;
    } else if (port->device && !status.is_enabled) {
        fail(port, USB_BROKEN_OFF);
    } else if (has_settled(port, usb_services->now())) {
        port->is_settling = false;
        plug(port);
    }
    usb_pause(0);
}

void usb_serve_ports(UsbHub *hub)
{
    const Time now = usb_services->now();
    for (UsbPort *port = hub->ports; port < hub->ports + hub->port_count; port++) {
        if (port->has_changed || has_settled(port, now))
            examine(port);
        const UsbResult result = port->device ? usb_serve_device(port->device) : USB_OK;
        if (result != USB_OK)
            fail(port, result);
        if (port->is_settling)
            usb_ask_for_work();
    }
}
