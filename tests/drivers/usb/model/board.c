/* The PC around the controller: its PCI bus and its memory. */
#include "drivers/pc/pci.h"
#include "drivers/pc/port.h"
#include "tests/drivers/usb/model/controller.h"
#include "tests/support/check.h"

enum { XHCI_LOCATION = 0xA0, EHCI_LOCATION = 0xD0, BOUNDARY = 1 << 16 };

size_t bytes_allocated;
int allocations_left = INT32_MAX;

static _Alignas(BOUNDARY) uint8_t memory[64 << 20];

void *model_alloc(size_t size, size_t alignment)
{
    if (allocations_left == 0)
        return NULL;
    allocations_left--;
    alignment = alignment > 16 ? alignment : 16;
    /* No better aligned than was asked for. */
    bytes_allocated = (bytes_allocated + 15 + alignment) / alignment * alignment + size;
    assert_true(bytes_allocated <= sizeof memory);
    return memory + bytes_allocated - size;
}

uint32_t *words_at(uint32_t address, size_t size, size_t alignment)
{
    assert_in_range(address, (uintptr_t)memory, (uintptr_t)memory + bytes_allocated - size);
    assert_int_equal(address % alignment, 0);
    assert_true(address % BOUNDARY + size <= BOUNDARY);
    return physical_memory(address);
}

bool pci_next(PciDevice *device)
{
    if (device->vendor == 0)
        *device = (PciDevice){XHCI_LOCATION, 0x8086, 0x1E31, 0x0C0330};
    else if (device->location == XHCI_LOCATION && model.has_intel_ehci)
        *device = (PciDevice){EHCI_LOCATION, 0x8086, 0x1E2D, 0x0C0320};
    else
        return false;
    return true;
}

PciRange pci_range(const PciDevice *device, int index)
{
    assert_true(device->location == XHCI_LOCATION && index == 0);
    return (PciRange){.address = 0xE000000000, .size = 0x10000};
}

void pci_enable(const PciDevice *device)
{
    model.is_on_bus = device->location == XHCI_LOCATION;
}

/* The ports that can be shared are 0x0F for USB 2, and 0x03 for USB 3. */
uint32_t pci_read32(const PciDevice *device, uint8_t offset)
{
    assert_true(device->location == XHCI_LOCATION &&
                (offset == PCI_SUBSYSTEM || offset == 0xD4 || offset == 0xDC));
    if (offset == PCI_SUBSYSTEM)
        return model.subsystem;
    return offset == 0xD4 ? 0x0F : 0x03;
}

void pci_write32(const PciDevice *device, uint8_t offset, uint32_t value)
{
    assert_true(device->location == XHCI_LOCATION && (offset == 0xD0 || offset == 0xD8));
    /* USB 3 comes first, or a device would settle for USB 2. */
    assert_true(offset == 0xD8 || value == 0 || model.shared_ports[1]);
    model.shared_ports[offset == 0xD8] = value;
}
