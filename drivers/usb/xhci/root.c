/* The controller's own ports (4.19). A USB 3 socket is two of them. */
#include "drivers/pc/port.h"
#include "drivers/usb/xhci/state.h"

enum { POWER_MILLISECONDS = 20 };

static uint32_t offset_of(int port_number)
{
    return PORTSC + (uint32_t)(port_number - 1) * PORT_STRIDE;
}

/* A controller that has left the bus reads as all ones. */
static uint32_t read_bits(const UsbPort *port)
{
    const Xhci *xhci = xhci_of(port->hub->controller);
    const uint32_t bits = register_read32(xhci->operational, offset_of(port->number));
    return xhci->is_dead || bits == UINT32_MAX ? 0 : bits;
}

/* The other bits do nothing when written as 0. */
static void write_bits(const UsbPort *port, uint32_t bits)
{
    register_write32(xhci_of(port->hub->controller)->operational, offset_of(port->number),
                     PORT_POWER | bits);
}

static uint32_t speed_in(uint32_t bits)
{
    return bits >> PORT_SPEED_SHIFT & PORT_SPEED_BITS;
}

uint32_t xhci_port_speed(const UsbPort *port)
{
    return speed_in(read_bits(port));
}

static UsbPortStatus read_port(UsbPort *port)
{
    static const UsbSpeed speeds[SPEED_SUPER] = {
        [SPEED_FULL] = USB_FULL_SPEED, [SPEED_LOW] = USB_LOW_SPEED, [SPEED_HIGH] = USB_HIGH_SPEED};
    const uint32_t bits = read_bits(port);
    if (bits & PORT_CHANGES) {
        write_bits(port, bits & PORT_CHANGES);
        /* A change that came just before that write brings no event of its own. */
        usb_note_change(port->hub, port->number);
    }
    return (UsbPortStatus){
        .is_connected = bits & PORT_CONNECTED,
        .is_enabled = bits & PORT_ENABLED,
        .is_resetting = bits & PORT_RESET,
        .was_replugged = bits & PORT_CONNECT_CHANGE,
        .speed = speed_in(bits) < SPEED_SUPER ? speeds[speed_in(bits)] : USB_SUPER_SPEED,
        .link_state = bits & PORT_POWER ? bits >> PORT_LINK_SHIFT & PORT_LINK_BITS : 0,
    };
}

static void begin_reset(UsbPort *port)
{
    write_bits(port, PORT_RESET);
}

/* A SuperSpeed port that was disabled would never see a device again. */
static void disable_port(UsbPort *port)
{
    const uint32_t bits = read_bits(port);
    if ((bits & PORT_ENABLED) && speed_in(bits) < SPEED_SUPER)
        write_bits(port, PORT_ENABLED);
}

static void begin_warm_reset(UsbPort *port)
{
    write_bits(port, PORT_WARM_RESET);
}

static void enable_link(UsbPort *port)
{
    write_bits(port, PORT_LINK_WRITE | LINK_RX_DETECT << PORT_LINK_SHIFT);
}

void xhci_start_ports(Xhci *xhci)
{
    static const UsbPortCalls calls = {read_port, begin_reset, disable_port, begin_warm_reset,
                                       enable_link};
    UsbHub *root = &xhci->usb.root;
    root->calls = &calls;
    root->port_count = (int)(register_read32(xhci->capabilities, HCSPARAMS1) >> MAX_PORTS_SHIFT);
    for (int number = 1; number <= root->port_count; number++) {
        if (!(register_read32(xhci->operational, offset_of(number)) & PORT_POWER))
            register_write32(xhci->operational, offset_of(number), PORT_POWER);
        usb_pause(0);
    }
    usb_pause(POWER_MILLISECONDS);
}
