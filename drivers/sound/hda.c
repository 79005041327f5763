/* HD Audio: finding a controller that has analogue outputs, and running one stream on it. */
#include "drivers/pc/pci.h"
#include "drivers/pc/port.h"
#include "drivers/sound/card.h"
#include "drivers/sound/hda_codec.h"

/* In PCI configuration space. */
enum { INTEL_TCSEL = 0x44, TRAFFIC_CLASS_BITS = 0x07, INTEL_DEVC_HIGH = 0x79, NO_SNOOP = 1 << 3 };
enum { INTEL_CGCTL = 0x48, CLOCK_GATING = 1 << 6 };
enum { AMD_MISC_CONTROL = 0x42, AMD_SNOOP_BITS = 0x07, AMD_SNOOP = 0x02 };
enum { NVIDIA_OUTPUT = 0x4C, NVIDIA_OUTPUT_SNOOP = 0x01 };
enum { NVIDIA_TRANSFERS = 0x4E, NVIDIA_TRANSFERS_SNOOP = 0x0F };

/* By the specification's names. The input streams' registers come before the output streams'. */
enum { GCAP = 0x00, GCAP_INPUTS_SHIFT = 8, FIRST_STREAM = 0x80, STREAM_SIZE = 0x20 };
enum {
    SD_CTL = 0x00,
    SD_CTL_STREAM = 0x02,
    SD_LPIB = 0x04, /* the position */
    SD_CBL = 0x08,  /* the buffer's size */
    SD_LVI = 0x0C,  /* the last descriptor */
    SD_FMT = 0x12,
    SD_BDPL = 0x18, /* the address of the descriptors */
    SD_BDPU = 0x1C,
};
enum { CTL_RESET = 1 << 0, CTL_RUN = 1 << 1, CTL_STREAM_SHIFT = 4 };

enum { FRAME_SIZE = 4, FRAMES = 8192, DESCRIPTORS = 2 };

typedef struct {
    uint64_t address;
    uint32_t size, flags;
} Descriptor;

typedef struct {
    uint8_t parts[DESCRIPTORS][FRAMES / DESCRIPTORS * FRAME_SIZE];
    _Alignas(HDA_ALIGNMENT) Descriptor descriptors[DESCRIPTORS];
} Memory;

static HdaLink link;
static HdaJacks jacks;
static uint32_t stream; /* the offset of its registers */

static void change_setting(const PciDevice *device, uint8_t offset, uint8_t clear, uint8_t set)
{
    pci_write8(device, offset, (pci_read8(device, offset) & ~clear) | set);
}

/* Without this the controller reads memory past the CPU's caches, and gets stale samples. */
static void turn_on_snooping(const PciDevice *device)
{
    if (device->vendor == PCI_VENDOR_INTEL) {
        change_setting(device, INTEL_TCSEL, TRAFFIC_CLASS_BITS, 0);
        change_setting(device, INTEL_DEVC_HIGH, NO_SNOOP, 0);
    } else if (device->vendor == PCI_VENDOR_ATI || device->vendor == PCI_VENDOR_AMD) {
        change_setting(device, AMD_MISC_CONTROL, AMD_SNOOP_BITS, AMD_SNOOP);
    } else if (device->vendor == PCI_VENDOR_NVIDIA) {
        change_setting(device, NVIDIA_TRANSFERS, 0, NVIDIA_TRANSFERS_SNOOP);
        change_setting(device, NVIDIA_OUTPUT, 0, NVIDIA_OUTPUT_SNOOP);
    }
}

/* Since Skylake, codecs can go unnoticed if the clock is gated during the reset. */
static void open_link(const PciDevice *device)
{
    const bool is_gated =
        device->vendor == PCI_VENDOR_INTEL && pci_read8(device, INTEL_CGCTL) & CLOCK_GATING;
    if (is_gated)
        change_setting(device, INTEL_CGCTL, CLOCK_GATING, 0);
    hda_link_open(&link);
    if (is_gated)
        change_setting(device, INTEL_CGCTL, 0, CLOCK_GATING);
}

/* Intel's controllers with a DSP have the class of AC'97, whose registers are ports. */
static bool attach(const Services *services, const PciDevice *device)
{
    const uint32_t subclass = device->class_code >> 8;
    if (subclass != PCI_SUBCLASS_HD_AUDIO &&
        !(subclass == PCI_SUBCLASS_AUDIO && device->vendor == PCI_VENDOR_INTEL))
        return false;
    const PciRange range = pci_range(device, 0);
    if (range.is_ports || range.size == 0)
        return false;
    link.services = services;
    link.board = pci_read16(device, PCI_SUBSYSTEM + sizeof(uint16_t));
    link.registers = services->map_registers(range.address, (size_t)range.size);
    if (!link.rings)
        link.rings =
            services->alloc_dma((DmaRequest){.size = sizeof(HdaRings), .alignment = HDA_ALIGNMENT});
    if (!link.registers || !link.rings)
        return false;
    pci_enable(device);
    turn_on_snooping(device);
    open_link(device);
    return true;
}

/* Some controllers never show the stream's reset, so its timeouts are no failure. */
static void play(Memory *memory)
{
    volatile void *registers = link.registers;
    const uint32_t inputs = register_read16(registers, GCAP) >> GCAP_INPUTS_SHIFT & 0xF;
    stream = FIRST_STREAM + inputs * STREAM_SIZE;
    register_write8(registers, stream + SD_CTL, CTL_RESET);
    hda_link_await(&link, stream + SD_CTL, CTL_RESET, CTL_RESET);
    register_write8(registers, stream + SD_CTL, 0);
    hda_link_await(&link, stream + SD_CTL, CTL_RESET, 0);

    for (int i = 0; i < DESCRIPTORS; i++)
        memory->descriptors[i] =
            (Descriptor){.address = (uintptr_t)memory->parts[i], .size = sizeof memory->parts[i]};
    register_write32(registers, stream + SD_BDPL, (uintptr_t)memory->descriptors);
    register_write32(registers, stream + SD_BDPU, 0);
    register_write32(registers, stream + SD_CBL, sizeof memory->parts);
    register_write16(registers, stream + SD_LVI, DESCRIPTORS - 1);
    register_write16(registers, stream + SD_FMT, HDA_48_KHZ_16_BITS_STEREO);
    register_write8(registers, stream + SD_CTL_STREAM, HDA_STREAM << CTL_STREAM_SHIFT);
    register_write8(registers, stream + SD_CTL, CTL_RUN);
}

static bool start(const Services *services, CardFormat wanted, CardBuffer *buffer)
{
    (void)wanted;
    for (PciDevice device = {0}; pci_next(&device);) {
        if (!attach(services, &device))
            continue;
        int outputs = 0;
        jacks = (HdaJacks){0};
        for (unsigned address = 0; address < HDA_CODECS; address++)
            outputs += hda_codec_open(&link, address, &jacks);
        services->log("sound card: HD Audio %04x:%04x, analogue outputs: %d", device.vendor,
                      device.product, outputs);
        const DmaRequest request = {.size = sizeof(Memory), .alignment = HDA_ALIGNMENT};
        Memory *memory = outputs > 0 ? services->alloc_dma(request) : NULL;
        if (memory) {
            play(memory);
            *buffer = (CardBuffer){"HD Audio", CARD_PCI_FORMAT, memory->parts, FRAMES};
            return true;
        }
        hda_link_close(&link);
    }
    return false;
}

static uint32_t position(void)
{
    return register_read32(link.registers, stream + SD_LPIB) / FRAME_SIZE % FRAMES;
}

static void stop(void)
{
    register_write8(link.registers, stream + SD_CTL, 0);
}

static void follow_jacks(void)
{
    hda_follow_jacks(&link, &jacks);
}

const SoundCard hda_card = {start, position, stop, follow_jacks};
