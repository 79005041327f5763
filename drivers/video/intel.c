/* The addresses are those that Linux's i915 driver uses: see PIPE_FRMCOUNT_G4X there. */
#include "drivers/video/intel.h"

#include "drivers/pc/pci.h"

enum { CLASS_DISPLAY = 0x03, CLASS_SHIFT = 16 };
enum { REGISTERS_BASE = 0, APERTURE_BASE = 2, APERTURE_SIZE = 256 << 20 };
enum { FRAME_COUNT = 0x40 }; /* within a pipe's registers */

/* Each of these two Atoms has four product numbers in a row. */
enum { BAY_TRAIL = 0x0F30, CHERRY_TRAIL = 0x22B0, VARIANT_BITS = 3 };

static const uint32_t *pipes_of(const PciDevice *card)
{
    static const uint32_t usual[INTEL_PIPES_MAX] = {0x70000, 0x71000, 0x72000, 0x73000};
    static const uint32_t bay_trail[INTEL_PIPES_MAX] = {0x1F0000, 0x1F1000};
    static const uint32_t cherry_trail[INTEL_PIPES_MAX] = {0x1F0000, 0x1F1000, 0x1F4000};
    const int family = card->product & ~VARIANT_BITS;
    return family == BAY_TRAIL ? bay_trail : family == CHERRY_TRAIL ? cherry_trail : usual;
}

static bool shows(const PciDevice *device, uint64_t framebuffer)
{
    if (device->vendor != PCI_VENDOR_INTEL || device->class_code >> CLASS_SHIFT != CLASS_DISPLAY)
        return false;
    const uint64_t aperture = pci_address(device, APERTURE_BASE);
    return aperture != 0 && framebuffer - aperture < APERTURE_SIZE;
}

int intel_find_counters(uint64_t framebuffer, uint64_t counters[INTEL_PIPES_MAX])
{
    PciDevice card = {0};
    do {
        if (!pci_next(&card))
            return 0;
    } while (!shows(&card, framebuffer));

    const uint64_t registers = pci_address(&card, REGISTERS_BASE);
    const uint32_t *pipes = pipes_of(&card);
    int count = 0;
    for (; registers != 0 && count < INTEL_PIPES_MAX && pipes[count] != 0; count++)
        counters[count] = registers + pipes[count] + FRAME_COUNT;
    return count;
}
