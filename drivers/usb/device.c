/* A device's life: its address, its descriptors, its drivers, and its removal. */
#include "drivers/usb/core.h"

#include <string.h>

/* The specification asks for 2 ms after the address, and slow devices need more. */
enum { ADDRESS_MILLISECONDS = 10, PIPE_FAILURES_MAX = 3 };

/* What Linux gives to the keyboards and sticks that it knows to start slowly. */
enum { SLOW_START_MILLISECONDS = 2000 };

_Static_assert(sizeof(UsbDevice) <= USB_PAGE, "a device takes one page");

static const UsbDriver *const *class_drivers;

void usb_set_drivers(const UsbDriver *const *drivers)
{
    class_drivers = drivers;
}

static const UsbDriver *driver_for(const UsbInterface *interface)
{
    for (const UsbDriver *const *driver = class_drivers; *driver; driver++)
        if ((*driver)->wants(interface))
            return *driver;
    return usb_hub_driver.wants(interface) ? &usb_hub_driver : NULL;
}

static UsbResult get_descriptor(UsbDevice *device, uint8_t type, uint16_t size, uint8_t *buffer,
                                UsbBytes *given)
{
    const UsbRequest request = {USB_IN, GET_DESCRIPTOR, (uint16_t)(type << 8), 0, size};
    given->bytes = buffer;
    return usb_control(device, request, buffer, &given->size);
}

/* Only at full speed is there a choice of sizes. Eight bytes fit in any of them. */
static UsbResult learn_packet_size(UsbDevice *device)
{
    UsbBytes given;
    const UsbResult result =
        get_descriptor(device, DESCRIPTOR_DEVICE, DEVICE_DESCRIPTOR_START, device->buffer, &given);
    if (result != USB_OK)
        return result;
    const uint16_t size = usb_parse_control_packet_size(given, device->speed);
    if (size == 0)
        return USB_MALFORMED;
    if (size == device->pipes->endpoint.packet_size)
        return USB_OK;
    device->pipes->endpoint.packet_size = size;
    return device->controller->calls->open(device->pipes);
}

static UsbResult identify(UsbDevice *device)
{
    UsbResult result = device->controller->calls->add_device(device, true);
    if (result != USB_OK)
        return result;
    usb_pause(device->port->failed_set_ups > 1 ? SLOW_START_MILLISECONDS : ADDRESS_MILLISECONDS);
    if (device->speed == USB_FULL_SPEED && (result = learn_packet_size(device)) != USB_OK)
        return result;
    UsbBytes given;
    result =
        get_descriptor(device, DESCRIPTOR_DEVICE, DEVICE_DESCRIPTOR_SIZE, device->buffer, &given);
    return result != USB_OK || usb_parse_device(given, &device->identity) ? result : USB_MALFORMED;
}

/* Reads the first configuration, or as much of it as a page holds. */
static UsbResult read_configuration(UsbDevice *device, uint8_t *page, UsbBytes *given)
{
    UsbConfiguration header;
    const UsbResult result =
        get_descriptor(device, DESCRIPTOR_CONFIGURATION, CONFIGURATION_HEADER_SIZE, page, given);
    if (result != USB_OK)
        return result;
    if (!usb_parse_configuration(*given, &header))
        return USB_MALFORMED;
    return get_descriptor(device, DESCRIPTOR_CONFIGURATION,
                          header.size < USB_PAGE ? header.size : USB_PAGE, page, given);
}

static UsbResult configure(UsbDevice *device, UsbBytes given)
{
    UsbConfiguration header;
    if (!usb_parse_configuration(given, &header))
        return USB_MALFORMED;
    UsbBytes rest = given;
    for (UsbInterface interface; usb_next_interface(&rest, device->speed, &interface);)
        if (driver_for(&interface))
            return usb_command(device,
                               (UsbRequest){TO_DEVICE, SET_CONFIGURATION, header.value, 0, 0});
    return rest.size > 0 && given.size < USB_PAGE ? USB_MALFORMED : USB_UNWANTED;
}

static UsbResult bind(UsbDevice *device, const UsbInterface *interface)
{
    static const char *const speeds[] = {"low", "full", "high", "super"};
    const UsbDriver *driver = driver_for(interface);
    if (!driver || device->binding_count == USB_BINDINGS_MAX)
        return USB_UNWANTED;
    UsbBinding *binding = &device->bindings[device->binding_count++];
    *binding = (UsbBinding){.device = device, .driver = driver, .state = usb_alloc()};
    const UsbResult result = binding->state ? driver->bind(binding, interface) : USB_NO_MEMORY;
    if (result != USB_OK)
        binding->driver = NULL;
    else
        usb_services->log("usb %s: %s %04x:%04x at %s speed", device->name, binding->kind,
                          device->identity.vendor, device->identity.product, speeds[device->speed]);
    return result;
}

/* One interface that works is enough. */
static UsbResult bind_all(UsbDevice *device, UsbBytes rest)
{
    UsbResult outcome = USB_UNWANTED;
    for (UsbInterface interface; usb_next_interface(&rest, device->speed, &interface);) {
        const UsbResult result = bind(device, &interface);
        if (result != USB_OK && result != USB_UNWANTED)
            usb_services->log("usb %s: interface %d failed: %s", device->name, interface.number,
                              usb_describe(result));
        if (outcome != USB_OK && result != USB_UNWANTED)
            outcome = result;
    }
    return outcome;
}

static UsbResult set_up(UsbDevice *device, uint8_t *page)
{
    UsbBytes configuration = {0};
    UsbResult result = identify(device);
    if (result == USB_OK)
        result = read_configuration(device, page, &configuration);
    if (result == USB_OK)
        result = configure(device, configuration);
    return result == USB_OK ? bind_all(device, configuration) : result;
}

/* NULL if there is no memory. */
static UsbDevice *new_device(UsbPort *port, UsbSpeed speed)
{
    static const uint16_t first_packet_sizes[] = {8, 8, 64, 512};
    UsbDevice *device = port->device = usb_alloc();
    if (!device)
        return NULL;
    device->controller = port->hub->controller;
    device->port = port;
    device->speed = speed;
    device->pipes[device->pipe_count++] =
        (UsbPipe){.device = device, .endpoint.packet_size = first_packet_sizes[speed]};
    return device;
}

void usb_greet(UsbPort *port, UsbSpeed speed)
{
    UsbDevice *device = new_device(port, speed);
    UsbBytes given;
    if (device && device->controller->calls->add_device(device, false) == USB_OK)
        get_descriptor(device, DESCRIPTOR_DEVICE, DEVICE_DESCRIPTOR_START, device->buffer, &given);
    usb_detach(port);
}

UsbResult usb_attach(UsbPort *port, UsbSpeed speed, const char *name)
{
    UsbDevice *device = new_device(port, speed);
    if (!device)
        return USB_NO_MEMORY;
    strncpy(device->name, name, sizeof device->name - 1);
    uint8_t *page = usb_alloc();
    device->needs_pauses = port->failed_set_ups > 0;
    const UsbResult result = page ? set_up(device, page) : USB_NO_MEMORY;
    device->needs_pauses = false;
    usb_free(page);
    return result;
}

static void unbind(UsbBinding *binding)
{
    const UsbDriver *driver = binding->driver;
    binding->driver = NULL;
    if (driver)
        driver->unbind(binding);
}

void usb_detach(UsbPort *port)
{
    UsbDevice *device = port->device;
    if (!device)
        return;
    for (int i = 0; i < device->binding_count; i++)
        unbind(&device->bindings[i]);
    device->controller->calls->remove_device(device);
    for (int i = 0; i < device->binding_count; i++)
        usb_free(device->bindings[i].state);
    for (int i = 0; i < device->pipe_count; i++)
        usb_free(device->pipes[i].reports);
    usb_free(device);
    port->device = NULL;
}

static UsbResult mend(UsbPipe *pipe)
{
    if (!pipe->listener || !pipe->listener->driver || pipe->result == USB_OK)
        return USB_OK;
    if (pipe->failures < PIPE_FAILURES_MAX)
        return usb_listen_again(pipe);
    usb_services->log("usb %s: %s ignored: %s", pipe->device->name, pipe->listener->kind,
                      usb_describe(pipe->result));
    unbind(pipe->listener);
    return USB_OK;
}

UsbResult usb_serve_device(UsbDevice *device)
{
    for (int i = 0; i < device->pipe_count; i++) {
        const UsbResult result = mend(&device->pipes[i]);
        if (result != USB_OK)
            return result;
    }
    for (int i = 0; i < device->binding_count; i++) {
        UsbBinding *binding = &device->bindings[i];
        if (binding->driver && binding->driver->serve)
            binding->driver->serve(binding);
    }
    return device->has_hung ? USB_NO_ANSWER : USB_OK;
}
