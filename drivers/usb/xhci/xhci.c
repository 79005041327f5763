/* Finding a controller, and starting it (4.2). */
#include "drivers/usb/xhci/xhci.h"

#include "drivers/pc/port.h"
#include "drivers/usb/xhci/state.h"

enum { REGISTERS_MAX = 1 << 20, OFFSET_RESERVED = 3 };
enum {
    RUNTIME_SIZE = ERDP + sizeof(uint64_t),
    DOORBELLS_SIZE = (SLOTS_MAX + 1) * sizeof(uint32_t)
};
enum { TABLE_ALIGNMENT = 64, SCRATCHPAD_LIST_ALIGNMENT = 2 * USB_PAGE };

/* The one entry of the event ring's segment table. */
typedef struct {
    uint64_t address;
    uint32_t trbs, reserved;
} EventSegment;

static Xhci *last_added;

/* False if they are not where they can be, as when nothing answers. */
static bool locate_registers(Xhci *xhci)
{
    volatile uint8_t *base = xhci->capabilities;
    const uint8_t operational = (uint8_t)register_read32(base, CAPLENGTH);
    const uint32_t runtime = register_read32(base, RTSOFF) & ~OFFSET_RESERVED;
    const uint32_t doorbells = register_read32(base, DBOFF) & ~OFFSET_RESERVED;
    const uint32_t ports = register_read32(base, HCSPARAMS1) >> MAX_PORTS_SHIFT;
    if (ports == 0 || operational + PORTSC + ports * PORT_STRIDE > xhci->registers_size ||
        runtime > xhci->registers_size - RUNTIME_SIZE ||
        doorbells > xhci->registers_size - DOORBELLS_SIZE)
        return false;
    xhci->operational = base + operational;
    xhci->runtime = base + runtime;
    xhci->doorbells = base + doorbells;
    xhci->context_size = register_read32(base, HCCPARAMS1) & HCC_64_BYTE_CONTEXTS ? 64 : 32;
    return true;
}

static bool reset(const Xhci *xhci)
{
    volatile uint8_t *registers = xhci->operational;
    if (!xhci_await_bits(registers, USBSTS, STS_NOT_READY, 0))
        return false;
    register_write32(registers, USBCMD, 0);
    if (!xhci_await_bits(registers, USBSTS, STS_HALTED, STS_HALTED))
        return false;
    register_write32(registers, USBCMD, CMD_RESET);
    usb_pause(1); /* any access before that can hang an Intel PC */
    return xhci_await_bits(registers, USBCMD, CMD_RESET, 0) &&
           xhci_await_bits(registers, USBSTS, STS_NOT_READY, 0);
}

/* Pages that the controller wants for its own use (4.20). */
static bool give_scratchpads(const Xhci *xhci)
{
    const uint32_t given = register_read32(xhci->capabilities, HCSPARAMS2);
    const uint32_t high = (given >> SCRATCHPADS_HIGH_SHIFT) % (1 << SCRATCHPADS_HALF_BITS);
    const uint32_t count = high << SCRATCHPADS_HALF_BITS | given >> SCRATCHPADS_LOW_SHIFT;
    if (count == 0)
        return true;
    uint64_t *list = usb_services->alloc_dma(
        (DmaRequest){.size = count * sizeof *list, .alignment = SCRATCHPAD_LIST_ALIGNMENT});
    for (uint32_t i = 0; list && i < count; i++) {
        list[i] = address_of(usb_alloc());
        if (!list[i])
            return false;
        usb_pause(0);
    }
    xhci->contexts[0] = address_of(list);
    return list != NULL;
}

static bool give_memory(Xhci *xhci)
{
    EventSegment *segment = usb_services->alloc_dma(
        (DmaRequest){.size = sizeof *segment, .alignment = TABLE_ALIGNMENT});
    xhci->contexts = usb_alloc();
    xhci->input = usb_alloc();
    xhci->commands = trb_ring_new();
    xhci->events = usb_alloc();
    if (!segment || !xhci->contexts || !xhci->input || !xhci->commands || !xhci->events ||
        !give_scratchpads(xhci))
        return false;
    *segment = (EventSegment){.address = address_of(xhci->events), .trbs = EVENT_TRBS};
    xhci->event_cycle = TRB_CYCLE;

    const uint8_t slots = (uint8_t)register_read32(xhci->capabilities, HCSPARAMS1);
    register_write32(xhci->operational, CONFIG, slots < SLOTS_MAX ? slots : SLOTS_MAX);
    xhci_write_address(xhci->operational, DCBAAP, address_of(xhci->contexts));
    xhci_write_address(xhci->operational, CRCR, trb_ring_position(xhci->commands));
    register_write32(xhci->runtime, ERSTSZ, 1);
    xhci_write_address(xhci->runtime, ERDP, address_of(xhci->events));
    xhci_write_address(xhci->runtime, ERSTBA, address_of(segment));
    return true;
}

static UsbResult start(UsbController *controller)
{
    Xhci *xhci = xhci_of(controller);
    if (!locate_registers(xhci))
        return USB_NO_ANSWER;
    xhci_take_from_firmware(xhci);
    if (!reset(xhci))
        return USB_NO_ANSWER;
    if (!(register_read32(xhci->operational, PAGESIZE) & PAGESIZE_4_KB) || !give_memory(xhci))
        return USB_NO_MEMORY;
    register_write32(xhci->operational, USBCMD, CMD_RUN);
    if (!xhci_await_bits(xhci->operational, USBSTS, STS_HALTED, 0))
        return USB_NO_ANSWER;
    xhci_start_ports(xhci);
    return USB_OK;
}

static bool add_controller(const PciDevice *pci)
{
    static const UsbControllerCalls calls = {
        start,     xhci_poll,   xhci_add_device, xhci_remove_device,
        xhci_open, xhci_submit, xhci_begin,      xhci_clear};
    const PciRange range = pci_range(pci, 0);
    const size_t size = range.size < REGISTERS_MAX ? (size_t)range.size : REGISTERS_MAX;
    if (range.is_ports || size < PORTSC)
        return false;
    volatile void *registers = usb_services->map_registers(range.address, size);
    Xhci *xhci = registers ? usb_services->alloc_dma((DmaRequest){.size = sizeof *xhci}) : NULL;
    if (!xhci)
        return false;
    pci_enable(pci);
    xhci->usb = (UsbController){.calls = &calls, .identity = {pci->vendor, pci->product}};
    xhci->pci = *pci;
    xhci->shares_ports = xhci_shares_ports(pci);
    xhci->capabilities = registers;
    xhci->registers_size = size;
    xhci->previous = last_added;
    last_added = xhci;
    usb_add_controller(&xhci->usb);
    return true;
}

int xhci_add_controllers(void)
{
    int count = 0;
    last_added = NULL;
    for (PciDevice pci = {0}; pci_next(&pci);) {
        if (pci.class_code != XHCI_PCI_CLASS)
            continue;
        if (add_controller(&pci))
            count++;
        else
            usb_services->log("usb: controller %04x:%04x is out of reach", pci.vendor, pci.product);
    }
    return count;
}

/* Every transfer ends in an event, and any driver must say how far it has read those (4.9.4). */
uint32_t xhci_firmware_progress(void)
{
    uint32_t sum = 0;
    for (Xhci *xhci = last_added; xhci; xhci = xhci->previous)
        if (locate_registers(xhci))
            sum += register_read32(xhci->runtime, ERDP) / sizeof(Trb);
    return sum;
}

void xhci_give_back_ports(void)
{
    for (const Xhci *xhci = last_added; xhci; xhci = xhci->previous)
        if (xhci->shares_ports)
            xhci_give_ports_to_ehci(xhci);
}
