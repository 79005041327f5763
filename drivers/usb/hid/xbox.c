/* Wired Xbox pads, which are told a few things through an endpoint of their own. */
#include "drivers/usb/pads/xbox.h"

#include "drivers/usb/hid/class.h"

enum { SEND_MILLISECONDS = 200 };

typedef struct {
    XboxDevice pad;
    UsbPipe *out;
    uint8_t packet[XBOX_PACKET_MAX];
    size_t packet_size; /* 0 if none is waiting to be sent */
} Xbox;

static XboxKind kind_of(const UsbInterface *interface)
{
    const uint32_t code = interface->class_code;
    return xbox_kind(interface->number, (uint8_t)(code >> 16), (uint8_t)(code >> 8), (uint8_t)code);
}

static bool wants(const UsbInterface *interface)
{
    return kind_of(interface) != XBOX_NONE;
}

static void prepare_packet(Xbox *xbox)
{
    if (xbox->packet_size == 0)
        xbox->packet_size = xbox_next_packet(&xbox->pad, xbox->packet);
    if (xbox->packet_size > 0)
        usb_ask_for_work();
}

/* Some other makers' 360 pads are silent until they have had this request, which Windows always
 * sends. Its answer is of no use, and a pad may refuse it. */
static void wake_360(UsbDevice *device)
{
    const UsbRequest request = {USB_IN | VENDOR_REQUEST | TO_INTERFACE, .request = 1,
                                .value = 0x100, .size = 20};
    usb_control(device, request, device->buffer, NULL);
}

static UsbResult bind(UsbBinding *binding, const UsbInterface *interface)
{
    UsbDevice *device = binding->device;
    Xbox *xbox = binding->state;
    binding->kind = "Xbox pad";
    const UsbEndpoint *out = usb_find_endpoint(interface, USB_INTERRUPT, 0);
    UsbResult result = out ? usb_open(device, out, &xbox->out) : USB_MALFORMED;
    if (result == USB_OK)
        result = usb_listen(binding, interface, 0);
    if (result != USB_OK)
        return result;
    xbox->pad = (XboxDevice){.kind = kind_of(interface),
                             .vendor = device->identity.vendor,
                             .product = device->identity.product,
                             .number = hid_attach_gamepad(device)};
    if (xbox->pad.kind == XBOX_360)
        wake_360(device);
    prepare_packet(xbox);
    return USB_OK;
}

static void receive(UsbBinding *binding, UsbBytes report)
{
    Xbox *xbox = binding->state;
    if (xbox_decode(&xbox->pad, report.bytes, report.size))
        usb_input->change_gamepad(xbox->pad.number, xbox->pad.gamepad);
    prepare_packet(xbox);
}

static void serve(UsbBinding *binding)
{
    Xbox *xbox = binding->state;
    if (xbox->packet_size == 0)
        return;
    const UsbResult result =
        usb_transfer(xbox->out, xbox->packet, xbox->packet_size, SEND_MILLISECONDS);
    if (result != USB_OK)
        usb_services->log("usb %s: a packet was not taken: %s", binding->device->name,
                          usb_describe(result));
    xbox->packet_size = 0;
    prepare_packet(xbox);
}

static void unbind(UsbBinding *binding)
{
    usb_input->detach_gamepad(((const Xbox *)binding->state)->pad.number);
}

const UsbDriver usb_xbox_driver = {wants, bind, receive, serve, unbind};
