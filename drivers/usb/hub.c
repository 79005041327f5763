/* The class driver for hubs (USB 2.0, chapter 11; USB 3.2, chapter 10). A USB 3 hub is two devices:
 * one for SuperSpeed, and one for everything slower. */
#include "drivers/usb/core.h"

enum { CLASS_HUB = 0x09, SET_HUB_DEPTH = 12, HUBS_IN_A_ROW_MAX = 5 };
enum { HUB_DESCRIPTOR_SIZE = 15, SUPER_SPEED_HUB_DESCRIPTOR_SIZE = 12, STATUS_SIZE = 4 };
enum { FEATURE_ENABLE = 1, FEATURE_RESET = 4, FEATURE_POWER = 8 };
enum { FEATURE_LINK_STATE = 5, FEATURE_WARM_RESET = 28 };
enum {
    STATUS_CONNECTED = 1 << 0,
    STATUS_ENABLED = 1 << 1,
    STATUS_OVER_CURRENT = 1 << 3,
    STATUS_RESETTING = 1 << 4,
    STATUS_LOW_SPEED = 1 << 9,
    STATUS_HIGH_SPEED = 1 << 10,
};
enum { STATUS_LINK_SHIFT = 5, STATUS_LINK_BITS = 0xF, STATUS_SUPER_SPEED_POWER = 1 << 9 };
enum { CHANGE_CONNECTION = 1 << 0, CHANGE_OVER_CURRENT = 1 << 3 };
enum { HUB_OVER_CURRENT = 1 << 1, HUB_CHANGES = 2 };

/* The feature that acknowledges each bit of a port's changes: connection, enable, suspend,
 * over-current, reset, warm reset, link state and configuration error. */
static const uint8_t change_features[] = {16, 17, 18, 19, 20, 29, 25, 26};

typedef struct {
    UsbHub hub;
    UsbPort ports[USB_HUB_PORTS_MAX];
    bool has_changed; /* the hub itself */
    bool is_silent;   /* it was not heard in this round, so its other ports are not asked */
} Hub;

typedef struct {
    uint16_t status, changes;
} Status;

static UsbResult tell_port(const UsbPort *port, uint8_t request, uint16_t feature)
{
    return usb_command(port->hub->device,
                       (UsbRequest){CLASS_REQUEST | TO_PORT, request, feature, port->number, 0});
}

/* Port 0 is the hub itself. All 0 if it does not say. */
static Status get_status(UsbHub *hub, uint8_t port_number)
{
    const UsbRequest request = {USB_IN | CLASS_REQUEST | (port_number ? TO_PORT : TO_DEVICE),
                                GET_STATUS, 0, port_number, STATUS_SIZE};
    bool *is_silent = &((Hub *)hub)->is_silent;
    uint8_t *bytes = hub->device->buffer;
    size_t length = 0;
    if (!*is_silent)
        *is_silent = usb_control(hub->device, request, bytes, &length) == USB_NO_ANSWER;
    return length == STATUS_SIZE ? (Status){usb_word(bytes), usb_word(bytes + 2)} : (Status){0};
}

static UsbSpeed speed_of(const UsbPort *port, uint16_t status)
{
    if (port->hub->device->speed == USB_SUPER_SPEED)
        return USB_SUPER_SPEED;
    if (status & STATUS_LOW_SPEED)
        return USB_LOW_SPEED;
    return status & STATUS_HIGH_SPEED ? USB_HIGH_SPEED : USB_FULL_SPEED;
}

static uint8_t link_state_of(const UsbPort *port, uint16_t status)
{
    const bool has_link =
        port->hub->device->speed == USB_SUPER_SPEED && (status & STATUS_SUPER_SPEED_POWER);
    return has_link ? status >> STATUS_LINK_SHIFT & STATUS_LINK_BITS : 0;
}

static UsbPortStatus read_port(UsbPort *port)
{
    const Status given = get_status(port->hub, port->number);
    for (size_t bit = 0; bit < sizeof change_features; bit++)
        if (given.changes >> bit & 1)
            tell_port(port, CLEAR_FEATURE, change_features[bit]);
    if ((given.changes & CHANGE_OVER_CURRENT) && !(given.status & STATUS_OVER_CURRENT))
        tell_port(port, SET_FEATURE, FEATURE_POWER);
    return (UsbPortStatus){
        .is_connected = given.status & STATUS_CONNECTED,
        .is_enabled = given.status & STATUS_ENABLED,
        .is_resetting = given.status & STATUS_RESETTING,
        .was_replugged = given.changes & CHANGE_CONNECTION,
        .speed = speed_of(port, given.status),
        .link_state = link_state_of(port, given.status),
    };
}

static void begin_reset(UsbPort *port)
{
    tell_port(port, SET_FEATURE, FEATURE_RESET);
}

/* SuperSpeed packets are routed, so they never reach the wrong device. */
static void disable_port(UsbPort *port)
{
    if (port->hub->device->speed != USB_SUPER_SPEED)
        tell_port(port, CLEAR_FEATURE, FEATURE_ENABLE);
}

static void begin_warm_reset(UsbPort *port)
{
    tell_port(port, SET_FEATURE, FEATURE_WARM_RESET);
}

static void enable_link(UsbPort *port)
{
    usb_command(port->hub->device,
                (UsbRequest){CLASS_REQUEST | TO_PORT, SET_FEATURE, FEATURE_LINK_STATE,
                             LINK_RX_DETECT << 8 | port->number, 0});
}

static bool wants(const UsbInterface *interface)
{
    return interface->class_code >> 16 == CLASS_HUB;
}

static UsbResult describe(UsbDevice *device)
{
    const bool is_super = device->speed == USB_SUPER_SPEED;
    uint16_t depth = 0;
    for (const UsbDevice *above = device; (above = above->port->hub->device);)
        depth++;
    if (depth >= HUBS_IN_A_ROW_MAX)
        return USB_TOO_DEEP;

    const UsbRequest request = {USB_IN | CLASS_REQUEST, GET_DESCRIPTOR,
                                (is_super ? DESCRIPTOR_SUPER_SPEED_HUB : DESCRIPTOR_HUB) << 8, 0,
                                is_super ? SUPER_SPEED_HUB_DESCRIPTOR_SIZE : HUB_DESCRIPTOR_SIZE};
    UsbBytes given = {.bytes = device->buffer};
    UsbHubDescriptor descriptor;
    const UsbResult result = usb_control(device, request, device->buffer, &given.size);
    if (result != USB_OK)
        return result;
    if (!usb_parse_hub(given, &descriptor))
        return USB_MALFORMED;
    device->hub = descriptor;
    return is_super ? usb_command(device, (UsbRequest){CLASS_REQUEST, SET_HUB_DEPTH, depth, 0, 0})
                    : USB_OK;
}

static UsbResult bind(UsbBinding *binding, const UsbInterface *interface)
{
    static const UsbPortCalls calls = {read_port, begin_reset, disable_port, begin_warm_reset,
                                       enable_link};
    UsbDevice *device = binding->device;
    Hub *hub = binding->state;
    binding->kind = "hub";
    const UsbResult result = describe(device);
    if (result != USB_OK)
        return result;

    hub->hub = (UsbHub){&calls, device->controller, device, device->hub.port_count, hub->ports};
    for (int number = 1; number <= hub->hub.port_count; number++) {
        const UsbPort port = {.hub = &hub->hub, .number = (uint8_t)number};
        if (tell_port(&port, SET_FEATURE, FEATURE_POWER) == USB_NO_ANSWER)
            return USB_NO_ANSWER;
    }
    usb_pause(device->hub.power_milliseconds);
    usb_open_ports(&hub->hub);
    return usb_listen(binding, interface, 0);
}

/* A bit for the hub, then one for each port. */
static void receive(UsbBinding *binding, UsbBytes report)
{
    Hub *hub = binding->state;
    for (int bit = 1; bit <= hub->hub.port_count && (size_t)bit / 8 < report.size; bit++)
        if (report.bytes[bit / 8] >> bit % 8 & 1)
            usb_note_change(&hub->hub, bit);
    if (report.size > 0 && (report.bytes[0] & 1)) {
        hub->has_changed = true;
        usb_ask_for_work();
    }
}

/* Its power supply has changed, or it has cut the ports' power to protect itself. */
static void acknowledge_own_changes(Hub *hub)
{
    hub->has_changed = false;
    const Status given = get_status(&hub->hub, 0);
    for (int bit = 0; bit < HUB_CHANGES; bit++)
        if (given.changes >> bit & 1)
            usb_command(hub->hub.device,
                        (UsbRequest){CLASS_REQUEST, CLEAR_FEATURE, (uint16_t)bit, 0, 0});
    const bool has_recovered = given.changes & ~given.status & HUB_OVER_CURRENT;
    for (int i = 0; has_recovered && i < hub->hub.port_count; i++)
        tell_port(&hub->ports[i], SET_FEATURE, FEATURE_POWER);
}

static void serve(UsbBinding *binding)
{
    Hub *hub = binding->state;
    hub->is_silent = false;
    if (hub->has_changed)
        acknowledge_own_changes(hub);
    usb_serve_ports(&hub->hub);
}

static void unbind(UsbBinding *binding)
{
    usb_close_ports(&((Hub *)binding->state)->hub);
}

const UsbDriver usb_hub_driver = {wants, bind, receive, serve, unbind};
