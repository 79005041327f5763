#include "drivers/usb/core.h"

enum { CONTROL_MILLISECONDS = 1000, PAUSE_MILLISECONDS = 200, FEATURE_ENDPOINT_HALT = 0 };

static const UsbControllerCalls *calls_of(const UsbPipe *pipe)
{
    return pipe->device->controller->calls;
}

static bool is_idle(void *pipe)
{
    return !((const UsbPipe *)pipe)->is_busy;
}

static UsbResult exchange(UsbPipe *pipe, const UsbRequest *request, void *buffer, size_t size,
                          int milliseconds)
{
    pipe->is_busy = true;
    pipe->length = 0;
    calls_of(pipe)->submit(pipe, request, buffer, size);
    calls_of(pipe)->begin(pipe);
    return usb_wait(is_idle, pipe, milliseconds) ? pipe->result : USB_NO_ANSWER;
}

UsbResult usb_control(UsbDevice *device, UsbRequest request, void *buffer, size_t *length)
{
    if (device->needs_pauses)
        usb_pause(PAUSE_MILLISECONDS);
    UsbPipe *pipe = device->pipes;
    const UsbResult result = exchange(pipe, &request, buffer, request.size, CONTROL_MILLISECONDS);
    if (length)
        *length = result == USB_OK ? pipe->length : 0;
    if (result != USB_OK)
        calls_of(pipe)->clear(pipe);
    return result;
}

UsbResult usb_command(UsbDevice *device, UsbRequest request)
{
    return usb_control(device, request, NULL, NULL);
}

UsbResult usb_open(UsbDevice *device, const UsbEndpoint *endpoint, UsbPipe **pipe)
{
    for (int i = 0; i < device->pipe_count; i++)
        if (device->pipes[i].endpoint.address == endpoint->address)
            return USB_MALFORMED;
    if (device->pipe_count == USB_PIPES_MAX)
        return USB_NO_MEMORY;
    *pipe = &device->pipes[device->pipe_count++];
    **pipe = (UsbPipe){.device = device, .endpoint = *endpoint};
    return calls_of(*pipe)->open(*pipe);
}

UsbResult usb_clear_halt(UsbPipe *pipe)
{
    const UsbRequest request = {TO_ENDPOINT, CLEAR_FEATURE, FEATURE_ENDPOINT_HALT,
                                pipe->endpoint.address, 0};
    const UsbResult result = calls_of(pipe)->clear(pipe);
    return result == USB_OK ? usb_command(pipe->device, request) : result;
}

UsbResult usb_transfer(UsbPipe *pipe, void *buffer, size_t size, int milliseconds)
{
    const UsbResult result = exchange(pipe, NULL, buffer, size, milliseconds);
    if (result != USB_OK)
        usb_clear_halt(pipe);
    return result;
}

/* Several are queued, so that a device can go on reporting while the game draws. */
static int queued_reports(const UsbPipe *pipe)
{
    const size_t count = USB_PAGE / pipe->report_size;
    return count < USB_QUEUED_MAX ? (int)count : USB_QUEUED_MAX;
}

static uint8_t *next_report(const UsbPipe *pipe)
{
    return pipe->reports + (size_t)pipe->next_report * pipe->report_size;
}

static void queue_report(UsbPipe *pipe)
{
    calls_of(pipe)->submit(pipe, NULL, next_report(pipe), pipe->report_size);
    pipe->next_report = (pipe->next_report + 1) % queued_reports(pipe);
}

static void queue_all_reports(UsbPipe *pipe)
{
    pipe->result = USB_OK;
    for (int i = 0; i < queued_reports(pipe); i++)
        queue_report(pipe);
    calls_of(pipe)->begin(pipe);
}

UsbResult usb_listen(UsbBinding *binding, const UsbInterface *interface, size_t longest)
{
    const UsbEndpoint *endpoint = usb_find_endpoint(interface, USB_INTERRUPT, USB_IN);
    if (!endpoint || longest > USB_PACKET_MAX)
        return USB_MALFORMED;
    UsbPipe *pipe = NULL;
    const UsbResult result = usb_open(binding->device, endpoint, &pipe);
    if (result != USB_OK)
        return result;
    pipe->reports = usb_alloc();
    if (!pipe->reports)
        return USB_NO_MEMORY;
    pipe->report_size = endpoint->packet_size;
    while (pipe->report_size < longest)
        pipe->report_size += endpoint->packet_size;
    pipe->listener = binding;
    queue_all_reports(pipe);
    return USB_OK;
}

UsbResult usb_listen_again(UsbPipe *pipe)
{
    const UsbResult result = usb_clear_halt(pipe);
    if (result != USB_OK && result != USB_STALLED) /* some do not know the request */
        return result;
    queue_all_reports(pipe);
    return USB_OK;
}

void usb_finish(UsbPipe *pipe, UsbResult result, size_t length)
{
    UsbBinding *listener = pipe->listener;
    if (listener && (!listener->driver || pipe->result != USB_OK))
        return;
    pipe->is_busy = false;
    pipe->result = result;
    pipe->length = length;
    if (listener && result == USB_OK) {
        pipe->failures = 0;
        listener->driver->receive(listener, (UsbBytes){next_report(pipe), length});
        queue_report(pipe);
        calls_of(pipe)->begin(pipe);
    } else if (listener) {
        pipe->failures++;
        usb_note_change(pipe->device->port->hub, pipe->device->port->number); /* unplugged? */
    }
}
