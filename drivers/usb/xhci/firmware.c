/* Taking a controller from the firmware (4.22.1). Under BIOS that ends the emulation of a PS/2
 * keyboard, and the BIOS's access to USB disks. */
#include "drivers/pc/port.h"
#include "drivers/usb/xhci/state.h"

enum { HAND_OFF_MILLISECONDS = 1000, CAPABILITIES_MAX = 64 };
enum { CLASS_EHCI = 0x0C0320, SONY_WITH_FIXED_PORTS = 0x90A8104D };

/* In the configuration space of Intel's chipsets from 2012 to 2014: the ports that belong to xHCI,
 * and those that can. */
enum { XUSB2PR = 0xD0, XUSB2PRM = 0xD4, USB3_PSSEN = 0xD8, USB3PRM = 0xDC };

bool xhci_shares_ports(const PciDevice *pci)
{
    if (pci->vendor != PCI_VENDOR_INTEL || pci_read32(pci, PCI_SUBSYSTEM) == SONY_WITH_FIXED_PORTS)
        return false;
    for (PciDevice other = {0}; pci_next(&other);)
        if (other.vendor == PCI_VENDOR_INTEL && other.class_code == CLASS_EHCI)
            return true;
    return false;
}

/* NULL if there is none. */
static volatile uint8_t *find_legacy_capability(const Xhci *xhci)
{
    uint32_t step = register_read32(xhci->capabilities, HCCPARAMS1) >> HCC_EXTENDED_SHIFT;
    uint32_t offset = 0;
    for (int i = 0; i < CAPABILITIES_MAX && step != 0; i++) {
        offset += step * sizeof(uint32_t);
        if (offset + USBLEGCTLSTS >= xhci->registers_size)
            break;
        const uint32_t header = register_read32(xhci->capabilities, offset);
        if ((uint8_t)header == CAPABILITY_LEGACY)
            return xhci->capabilities + offset;
        step = (uint8_t)(header >> 8);
        usb_pause(0);
    }
    return NULL;
}

static bool firmware_has_let_go(void *legacy)
{
    return !(register_read8(legacy, LEGACY_BIOS_OWNED) & 1);
}

void xhci_take_from_firmware(const Xhci *xhci)
{
    volatile uint8_t *legacy = find_legacy_capability(xhci);
    if (legacy) {
        register_write8(legacy, LEGACY_OS_OWNED, 1);
        if (!usb_wait(firmware_has_let_go, (void *)legacy, HAND_OFF_MILLISECONDS)) {
            usb_services->log("usb %d: the firmware did not let go, so it is overruled",
                              xhci->usb.number);
            register_write8(legacy, LEGACY_BIOS_OWNED, 0);
        }
        const uint32_t reserved = register_read32(legacy, USBLEGCTLSTS) & LEGACY_RESERVED;
        register_write32(legacy, USBLEGCTLSTS, reserved | LEGACY_SMI_EVENTS);
    }
    if (xhci->shares_ports) {
        pci_write32(&xhci->pci, USB3_PSSEN, pci_read32(&xhci->pci, USB3PRM));
        pci_write32(&xhci->pci, XUSB2PR, pci_read32(&xhci->pci, XUSB2PRM));
    }
}

void xhci_give_ports_to_ehci(const Xhci *xhci)
{
    pci_write32(&xhci->pci, USB3_PSSEN, 0);
    pci_write32(&xhci->pci, XUSB2PR, 0);
}
