/* Finding devices on the PCI buses, as the firmware has set them up. A PC without PCI has none.
 * Interrupt handlers must not call these: they share one address port. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PCI_SUBSYSTEM = 0x2C };
enum { PCI_SUBCLASS_AUDIO = 0x0401, PCI_SUBCLASS_HD_AUDIO = 0x0403 };
enum {
    PCI_VENDOR_ATI = 0x1002,
    PCI_VENDOR_AMD = 0x1022,
    PCI_VENDOR_SIS = 0x1039,
    PCI_VENDOR_NVIDIA = 0x10DE,
    PCI_VENDOR_INTEL = 0x8086,
};

/* One function of a device. */
typedef struct {
    uint16_t location; /* 8 bits of bus, 5 of device and 3 of function */
    uint16_t vendor, product;
    uint32_t class_code; /* class, subclass and interface, such as 0x0C0330 for xHCI */
} PciDevice;

/* Moves on to the next function, or returns false.
 *
 *     for (PciDevice device = {0}; pci_next(&device);)
 */
bool pci_next(PciDevice *device);

/* The first search of all buses takes 16 ms. This does a millisecond of it ahead of time, and
 * returns true once there is none left. */
bool pci_prepare_search(void);

/* Whether bus 0, which holds the chipset, has such a function. That is quick to tell. */
bool pci_chipset_has(uint32_t class_code);

/* Configuration space. An offset is a multiple of the access's size. */
uint8_t pci_read8(const PciDevice *device, uint8_t offset);
uint16_t pci_read16(const PciDevice *device, uint8_t offset);
uint32_t pci_read32(const PciDevice *device, uint8_t offset);
void pci_write8(const PciDevice *device, uint8_t offset, uint8_t value);
void pci_write16(const PciDevice *device, uint8_t offset, uint16_t value);
void pci_write32(const PciDevice *device, uint8_t offset, uint32_t value);

/* Where a device's registers are. */
typedef struct {
    bool is_ports;          /* else memory */
    uint64_t address, size; /* both 0 if there are none, or the firmware gave them no place */
} PciRange;

/* What base address register `index`, from 0 to 5, describes. A 64-bit one takes two indices. */
PciRange pci_range(const PciDevice *device, int index);

/* Only the address. Finding the size writes to the device, and this does not. */
uint64_t pci_address(const PciDevice *device, int index);

/* Powers the device up, and lets it and the bridges on its way answer and reach memory. */
void pci_enable(const PciDevice *device);
