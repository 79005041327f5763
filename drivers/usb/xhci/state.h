/* One controller's state, and what this folder's files call of one another. */
#pragma once

#include "drivers/pc/pci.h"
#include "drivers/usb/controller.h"
#include "drivers/usb/xhci/registers.h"

enum { SLOTS_MAX = 127, RING_TRBS = 64, EVENT_TRBS = USB_PAGE / sizeof(Trb) };

/* Commands or transfers for the controller. It lies at the start of a page. */
typedef struct {
    volatile Trb trbs[RING_TRBS]; /* the last links to the first */
    int oldest, next;             /* the unfinished ones lie from the one up to the other */
    uint32_t cycle;
    size_t data_length; /* of the control transfer that is under way */
} TrbRing;

typedef struct Xhci {
    UsbController usb;
    struct Xhci *previous; /* the one that was added before it */
    PciDevice pci;
    bool shares_ports; /* with an EHCI controller */
    bool is_dead;

    volatile uint8_t *capabilities, *operational, *runtime, *doorbells;
    size_t registers_size, context_size;

    volatile uint64_t *contexts; /* each slot's address; entry 0 leads to the scratchpads */
    uint8_t *input;              /* the input context of the command that is under way */
    UsbDevice *devices[SLOTS_MAX + 1];

    TrbRing *commands;
    const volatile Trb *awaited; /* the command that is under way */
    Trb answer;

    volatile Trb *events;
    int next_event;
    uint32_t event_cycle;
} Xhci;

static inline Xhci *xhci_of(UsbController *controller)
{
    return (Xhci *)controller;
}

static inline uint32_t address_of(const volatile void *memory)
{
    return (uint32_t)(uintptr_t)memory;
}

static inline TrbType trb_type(const volatile Trb *trb)
{
    return (TrbType)(trb->control >> TRB_TYPE_SHIFT & TRB_TYPE_BITS);
}

/* The "device context index": 1 for the control pipe, then OUT and IN for each number. */
static inline uint32_t endpoint_index(const UsbPipe *pipe)
{
    const uint8_t address = pipe->endpoint.address;
    return (address & USB_ENDPOINT_NUMBER) * 2U + (address == 0 || (address & USB_IN));
}

/* access.c */
void xhci_write_address(volatile uint8_t *base, uint32_t offset, uint32_t address);
bool xhci_await_bits(const volatile uint8_t *base, uint32_t offset, uint32_t bits, uint32_t wanted);

/* ring.c */
TrbRing *trb_ring_new(void);
volatile Trb *trb_ring_add(TrbRing *ring, TrbType type, Trb trb);
uint32_t
trb_ring_position(const TrbRing *ring); /* of the next TRB, with the cycle bit that it will have */
const volatile Trb *trb_ring_unfinished(const TrbRing *ring, uint32_t address); /* or NULL */
void trb_ring_finish(TrbRing *ring, const volatile Trb *last);

/* firmware.c */
bool xhci_shares_ports(const PciDevice *pci);
void xhci_take_from_firmware(const Xhci *xhci);
void xhci_give_ports_to_ehci(const Xhci *xhci);

/* events.c. The answer to a command is left in `xhci->answer`. */
bool xhci_poll(UsbController *controller);
UsbResult xhci_command(Xhci *xhci, TrbType type, Trb command);
void xhci_submit(UsbPipe *pipe, const UsbRequest *request, void *buffer, size_t size);
void xhci_begin(UsbPipe *pipe);

/* slots.c */
UsbResult xhci_add_device(UsbDevice *device, bool gives_address);
void xhci_remove_device(UsbDevice *device);
UsbResult xhci_open(UsbPipe *pipe);
UsbResult xhci_clear(UsbPipe *pipe);

/* root.c */
void xhci_start_ports(Xhci *xhci);
uint32_t xhci_port_speed(const UsbPort *port);
