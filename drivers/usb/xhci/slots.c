/* Telling the controller about devices and their endpoints (4.3, 4.8). It keeps each in a slot. */
#include "drivers/pc/port.h"
#include "drivers/usb/xhci/state.h"

#include <string.h>

enum { INPUT_CONTEXTS = 33, SLOT_BIT = 1 << 0, ROUTE_PORT_BITS = 4, ROUTE_PORT_MAX = 15 };
enum { TRIES = 3, AVERAGE_CONTROL_LENGTH = 8 };

static uint32_t speed_id(const UsbDevice *device)
{
    static const uint8_t ids[] = {SPEED_LOW, SPEED_FULL, SPEED_HIGH, SPEED_SUPER};
    const bool may_be_faster = device->speed == USB_SUPER_SPEED && !device->port->hub->device;
    return may_be_faster ? xhci_port_speed(device->port) : ids[device->speed];
}

/* The route has the port of each hub on the way, the first lowest. A slow device behind a
 * high-speed hub is reached through the transaction translator of the nearest such hub. */
static void describe_way(const UsbDevice *device, SlotContext *slot)
{
    const UsbPort *port = device->port;
    for (const UsbDevice *hub; (hub = port->hub->device); port = hub->port) {
        slot->route = slot->route << ROUTE_PORT_BITS |
                      (port->number < ROUTE_PORT_MAX ? port->number : ROUTE_PORT_MAX);
        if (device->speed < USB_HIGH_SPEED && hub->speed == USB_HIGH_SPEED &&
            !slot->translator_slot) {
            slot->translator_slot = (uint8_t)hub->slot;
            slot->translator_port = port->number;
        }
    }
    slot->root_port = port->number;
}

static SlotContext describe_slot(const UsbDevice *device)
{
    SlotContext slot = {
        .speed = speed_id(device),
        .is_hub = device->hub.port_count > 0,
        .port_count = (uint8_t)device->hub.port_count,
        .think_time = device->speed == USB_HIGH_SPEED ? (uint16_t)device->hub.think_time : 0,
    };
    describe_way(device, &slot);
    for (int i = 0; i < device->pipe_count; i++)
        if (device->pipes[i].queue && endpoint_index(&device->pipes[i]) > slot.last_endpoint)
            slot.last_endpoint = endpoint_index(&device->pipes[i]);
    return slot;
}

static EndpointContext describe_endpoint(const UsbPipe *pipe)
{
    const UsbEndpoint *endpoint = &pipe->endpoint;
    const uint16_t burst = (uint16_t)(endpoint->packet_size * (endpoint->extra_packets + 1));
    const bool is_control = endpoint->type == USB_CONTROL;
    return (EndpointContext){
        .interval = endpoint->interval,
        .tries = TRIES,
        .type = endpoint->type,
        .is_in = is_control || (endpoint->address & USB_IN),
        .max_burst = endpoint->extra_packets,
        .packet_size = endpoint->packet_size,
        .dequeue = trb_ring_position(pipe->queue),
        .average_length = is_control ? AVERAGE_CONTROL_LENGTH : burst,
        .payload = endpoint->type == USB_INTERRUPT ? burst : 0,
    };
}

static UsbResult slot_command(const UsbDevice *device, TrbType type, Trb command)
{
    command.control |= (uint32_t)device->slot << TRB_SLOT_SHIFT;
    return xhci_command(xhci_of(device->controller), type, command);
}

static UsbResult endpoint_command(const UsbPipe *pipe, TrbType type, uint32_t parameter)
{
    const Trb command = {.low = parameter, .control = endpoint_index(pipe) << TRB_ENDPOINT_SHIFT};
    return slot_command(pipe->device, type, command);
}

/* Fills in the contexts of the pipe and of its device, and returns a command that takes them. */
static Trb with_contexts(const UsbPipe *pipe, TrbType type, bool drop_first)
{
    const Xhci *xhci = xhci_of(pipe->device->controller);
    const uint32_t index = endpoint_index(pipe);
    memset(xhci->input, 0, INPUT_CONTEXTS * xhci->context_size);
    *(InputControl *)xhci->input = (InputControl){
        .drop = drop_first ? 1U << index : 0,
        .add = 1U << index | (type == TRB_EVALUATE_CONTEXT ? 0 : SLOT_BIT),
    };
    *(SlotContext *)(xhci->input + xhci->context_size) = describe_slot(pipe->device);
    *(EndpointContext *)(xhci->input + (index + 1) * xhci->context_size) = describe_endpoint(pipe);
    return (Trb){.low = address_of(xhci->input)};
}

static UsbResult send_contexts(const UsbPipe *pipe, TrbType type, bool drop_first)
{
    return slot_command(pipe->device, type, with_contexts(pipe, type, drop_first));
}

UsbResult xhci_add_device(UsbDevice *device, bool gives_address)
{
    Xhci *xhci = xhci_of(device->controller);
    const UsbResult result = xhci_command(xhci, TRB_ENABLE_SLOT, (Trb){0});
    if (result != USB_OK)
        return result;
    const uint32_t slot = xhci->answer.control >> TRB_SLOT_SHIFT;
    if (slot == 0 || slot > SLOTS_MAX || xhci->devices[slot])
        return USB_REFUSED;
    device->slot = (int)slot;
    xhci->devices[slot] = device;
    xhci->contexts[slot] = address_of(usb_alloc());
    device->pipes->queue = trb_ring_new();
    if (!xhci->contexts[slot] || !device->pipes->queue)
        return USB_NO_MEMORY;
    Trb command = with_contexts(device->pipes, TRB_ADDRESS_DEVICE, false);
    command.control = gives_address ? 0 : TRB_BLOCK_SET_ADDRESS;
    return slot_command(device, TRB_ADDRESS_DEVICE, command);
}

void xhci_remove_device(UsbDevice *device)
{
    Xhci *xhci = xhci_of(device->controller);
    if (device->slot == 0)
        return;
    xhci->devices[device->slot] = NULL;
    for (int i = 1; i < device->pipe_count; i++)
        if (device->pipes[i].queue)
            endpoint_command(&device->pipes[i], TRB_STOP_ENDPOINT, 0);
    slot_command(device, TRB_DISABLE_SLOT, (Trb){0});
    for (int i = 0; i < device->pipe_count; i++)
        usb_free(device->pipes[i].queue);
    usb_free(physical_memory((uintptr_t)xhci->contexts[device->slot]));
    xhci->contexts[device->slot] = 0;
}

UsbResult xhci_open(UsbPipe *pipe)
{
    if (pipe->endpoint.type == USB_CONTROL)
        return send_contexts(pipe, TRB_EVALUATE_CONTEXT, false);
    pipe->queue = trb_ring_new();
    return pipe->queue ? send_contexts(pipe, TRB_CONFIGURE_ENDPOINT, false) : USB_NO_MEMORY;
}

/* An endpoint that has halted refuses to be stopped, and it may halt at any moment. Only by adding
 * it anew does one that had not halted lose its data toggle. */
UsbResult xhci_clear(UsbPipe *pipe)
{
    TrbRing *ring = pipe->queue;
    ring->oldest = ring->next;
    if (endpoint_command(pipe, TRB_STOP_ENDPOINT, 0) != USB_OK)
        endpoint_command(pipe, TRB_RESET_ENDPOINT, 0);
    return pipe->endpoint.type == USB_CONTROL
               ? endpoint_command(pipe, TRB_SET_DEQUEUE, trb_ring_position(ring))
               : send_contexts(pipe, TRB_CONFIGURE_ENDPOINT, true);
}
