#include "drivers/pc/pci.h"

#include "drivers/pc/port.h"

#define ADDRESS_ENABLE 0x80000000U

enum { ADDRESS_PORT = 0xCF8, DATA_PORT = 0xCFC, WITHIN_DWORD = 3 };
enum { BUSES = 256, BUS_SHIFT = 8, FUNCTIONS = 8, LOCATIONS = BUSES << BUS_SHIFT };
enum {
    VENDOR = 0x00,
    PRODUCT = 0x02,
    COMMAND = 0x04,
    STATUS = 0x06,
    REVISION_AND_CLASS = 0x08,
    HEADER_TYPE = 0x0E,
    FIRST_BASE = 0x10,
    BRIDGE_FIRST_BUS = 0x19,
    BRIDGE_LAST_BUS = 0x1A,
    FIRST_CAPABILITY = 0x34,
};
enum { COMMAND_PORTS = 1 << 0, COMMAND_MEMORY = 1 << 1, COMMAND_BUS_MASTER = 1 << 2 };
enum { STATUS_HAS_CAPABILITIES = 1 << 4, HEADER_BRIDGE = 1, HEADER_MULTIFUNCTION = 1 << 7 };
enum { BASES = 6, BASE_PORTS = 1 << 0, BASE_64_BIT = 1 << 2, PORT_FLAGS = 0x3, MEMORY_FLAGS = 0xF };
enum { CAPABILITY_POWER = 1, CAPABILITIES_MAX = 48, POWER_CONTROL = 4, POWER_STATE_BITS = 3 };
enum { WAKING_MICROSECONDS = 10000, BUSES_AT_ONCE = 16 };

static bool is_in_use[BUSES];
static uint32_t buses_searched;

/* Returns the port that now leads to the register. */
static uint16_t select_register(const PciDevice *device, uint8_t offset)
{
    port_write32(ADDRESS_PORT,
                 ADDRESS_ENABLE | (uint32_t)device->location << 8 | (offset & ~WITHIN_DWORD));
    return DATA_PORT + (offset & WITHIN_DWORD);
}

uint8_t pci_read8(const PciDevice *device, uint8_t offset)
{
    return port_read8(select_register(device, offset));
}

uint16_t pci_read16(const PciDevice *device, uint8_t offset)
{
    return port_read16(select_register(device, offset));
}

uint32_t pci_read32(const PciDevice *device, uint8_t offset)
{
    return port_read32(select_register(device, offset));
}

void pci_write8(const PciDevice *device, uint8_t offset, uint8_t value)
{
    port_write8(select_register(device, offset), value);
}

void pci_write16(const PciDevice *device, uint8_t offset, uint16_t value)
{
    port_write16(select_register(device, offset), value);
}

void pci_write32(const PciDevice *device, uint8_t offset, uint32_t value)
{
    port_write32(select_register(device, offset), value);
}

static bool has_pci(void)
{
    port_write32(ADDRESS_PORT, ADDRESS_ENABLE);
    port_delay(); /* an empty ISA bus may echo the last write */
    return port_read32(ADDRESS_PORT) == ADDRESS_ENABLE;
}

static bool identify(PciDevice *device, uint32_t location)
{
    *device = (PciDevice){.location = (uint16_t)location};
    const uint16_t vendor = pci_read16(device, VENDOR);
    if (vendor == 0 || vendor == UINT16_MAX)
        return false;
    device->vendor = vendor;
    device->product = pci_read16(device, PRODUCT);
    device->class_code = pci_read32(device, REVISION_AND_CLASS) >> 8;
    return true;
}

/* A device with one function may answer for all eight. */
static uint32_t location_after(const PciDevice *device)
{
    const bool ends_device =
        device->location % FUNCTIONS == 0 &&
        (device->vendor == 0 || !(pci_read8(device, HEADER_TYPE) & HEADER_MULTIFUNCTION));
    return device->location + (ends_device ? FUNCTIONS : 1U);
}

/* Every bus number is tried, because a PC may have root buses to which no bridge leads. That takes
 * 16 ms, so later searches skip the buses that were empty. */
bool pci_next(PciDevice *device)
{
    if (device->vendor == 0 && !has_pci())
        return false;
    for (uint32_t location = device->vendor ? location_after(device) : 0; location < LOCATIONS;) {
        const uint32_t bus = location >> BUS_SHIFT;
        if (bus < buses_searched && !is_in_use[bus]) {
            location = (bus + 1) << BUS_SHIFT;
        } else if (identify(device, location)) {
            is_in_use[bus] = true;
            return true;
        } else {
            location = location_after(device);
            if (location >> BUS_SHIFT > buses_searched)
                buses_searched = location >> BUS_SHIFT;
        }
    }
    return false;
}

bool pci_prepare_search(void)
{
    if (!has_pci())
        return true;
    for (int i = 0; i < BUSES_AT_ONCE && buses_searched < BUSES; i++, buses_searched++) {
        PciDevice device;
        for (uint32_t within = 0; within < 1 << BUS_SHIFT; within += FUNCTIONS)
            is_in_use[buses_searched] |= identify(&device, buses_searched << BUS_SHIFT | within);
    }
    return buses_searched == BUSES;
}

bool pci_chipset_has(uint32_t class_code)
{
    PciDevice device;
    if (!has_pci())
        return false;
    for (uint32_t location = 0; location >> BUS_SHIFT == 0; location = location_after(&device))
        if (identify(&device, location) && device.class_code == class_code)
            return true;
    return false;
}

/* The bits of a base address register that can be set tell the size of its range. */
static uint32_t settable_bits(const PciDevice *device, uint8_t offset)
{
    const uint16_t command = pci_read16(device, COMMAND);
    const uint32_t base = pci_read32(device, offset);
    pci_write16(device, COMMAND, command & ~(COMMAND_PORTS | COMMAND_MEMORY));
    pci_write32(device, offset, UINT32_MAX);
    const uint32_t bits = pci_read32(device, offset);
    pci_write32(device, offset, base);
    pci_write16(device, COMMAND, command);
    return bits;
}

uint64_t pci_address(const PciDevice *device, int index)
{
    const uint8_t offset = (uint8_t)(FIRST_BASE + index * sizeof(uint32_t));
    const uint32_t base = pci_read32(device, offset);
    if (base & BASE_PORTS)
        return base & ~(uint32_t)PORT_FLAGS;
    const uint64_t high = base & BASE_64_BIT ? pci_read32(device, offset + sizeof base) : 0;
    return high << 32 | (base & ~(uint32_t)MEMORY_FLAGS);
}

PciRange pci_range(const PciDevice *device, int index)
{
    const uint8_t offset = (uint8_t)(FIRST_BASE + index * sizeof(uint32_t));
    const uint32_t base = pci_read32(device, offset);
    const bool is_ports = base & BASE_PORTS;
    const uint32_t flags = is_ports ? PORT_FLAGS : MEMORY_FLAGS;
    const uint64_t address = pci_address(device, index);
    uint64_t settable = settable_bits(device, offset) & ~flags;
    if (!is_ports && (base & BASE_64_BIT))
        settable |= (uint64_t)settable_bits(device, offset + sizeof(uint32_t)) << 32;
    return address != 0 ? (PciRange){is_ports, address, settable & -settable} : (PciRange){0};
}

/* The capability's offset, or 0. */
static uint8_t find_capability(const PciDevice *device, uint8_t id)
{
    if (!(pci_read16(device, STATUS) & STATUS_HAS_CAPABILITIES))
        return 0;
    uint8_t offset = pci_read8(device, FIRST_CAPABILITY) & ~WITHIN_DWORD;
    for (int i = 0; i < CAPABILITIES_MAX && offset != 0; i++) {
        if (pci_read8(device, offset) == id)
            return offset;
        offset = pci_read8(device, offset + 1) & ~WITHIN_DWORD;
    }
    return 0;
}

/* Waking may reset the device, so its addresses are written again. */
static void wake(const PciDevice *device)
{
    const uint8_t power = find_capability(device, CAPABILITY_POWER);
    const uint16_t control = power ? pci_read16(device, power + POWER_CONTROL) : 0;
    if (!(control & POWER_STATE_BITS))
        return;
    uint32_t bases[BASES];
    for (unsigned i = 0; i < BASES; i++)
        bases[i] = pci_read32(device, (uint8_t)(FIRST_BASE + i * sizeof *bases));
    pci_write16(device, power + POWER_CONTROL, control & ~POWER_STATE_BITS);
    for (int i = 0; i < WAKING_MICROSECONDS; i++)
        port_delay();
    for (unsigned i = 0; i < BASES; i++)
        pci_write32(device, (uint8_t)(FIRST_BASE + i * sizeof *bases), bases[i]);
}

static void add_to_command(const PciDevice *device, uint16_t bits)
{
    pci_write16(device, COMMAND, pci_read16(device, COMMAND) | bits);
}

static bool leads_to(const PciDevice *bridge, int bus)
{
    return (pci_read8(bridge, HEADER_TYPE) & ~HEADER_MULTIFUNCTION) == HEADER_BRIDGE &&
           pci_read8(bridge, BRIDGE_FIRST_BUS) <= bus && bus <= pci_read8(bridge, BRIDGE_LAST_BUS);
}

/* UEFI firmware enables only the devices that it has used itself. */
void pci_enable(const PciDevice *device)
{
    const int bus = device->location >> BUS_SHIFT;
    wake(device);
    uint16_t bits = COMMAND_MEMORY | COMMAND_BUS_MASTER;
    for (unsigned i = 0; i < BASES; i++) {
        const uint32_t base = pci_read32(device, (uint8_t)(FIRST_BASE + i * sizeof base));
        if (base & BASE_PORTS)
            bits |= COMMAND_PORTS;
        else if (base & BASE_64_BIT)
            i++;
    }
    for (PciDevice bridge = {0}; pci_next(&bridge) && bridge.location >> BUS_SHIFT < bus;)
        if (leads_to(&bridge, bus))
            add_to_command(&bridge, bits);
    add_to_command(device, bits);
}
