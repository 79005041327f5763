/* AC'97, with the controller of Intel's chipsets, which NVIDIA, AMD and SiS followed. */
#include "drivers/pc/pci.h"
#include "drivers/pc/port.h"
#include "drivers/sound/card.h"

enum { CLASS_AUDIO = 0x040100, SIS_7012 = 0x7012 };

/* The controller's registers, by Intel's names. PO is "PCM out". */
enum {
    PO_BDBAR = 0x10, /* the address of the descriptors */
    PO_CIV = 0x14,   /* the current one */
    PO_LVI = 0x15,   /* the last valid one */
    PO_PICB = 0x18,  /* the samples left of the current one */
    PO_CR = 0x1B,
    GLOB_CNT = 0x2C,
    GLOB_STA = 0x30,
    CAS = 0x34, /* the codec is being accessed */
    SIS_PO_PICB = 0x16,
    SIS_UNMUTE = 0x4C,
};
enum { CR_RUN = 1 << 0, CR_RESET = 1 << 1, CAS_BUSY = 1 << 0 };
enum { STA_ANY_CODEC_READY = 1 << 8 | 1 << 9 | 1 << 28 }; /* a bit for each of three data lines */
enum { CNT_OUT_OF_COLD_RESET = 1 << 1, CNT_WARM_RESET = 1 << 2 };

/* The codec's. A volume has a byte for each side, in steps of -1.5 dB. */
enum { RESET = 0x00, MASTER = 0x02, HEADPHONES = 0x04, MONO = 0x06, PCM = 0x18, POWER = 0x26 };
enum { VOLUME_MINUS_12_DB = 0x0808, PCM_0_DB = 0x0808, VOLUME_MUTED = 1 << 15 };
enum { VENDOR_ID1 = 0x7C, VENDOR_ID2 = 0x7E, POWER_OUTPUT_READY = 0x0E, NO_ANSWER = 0xFFFF };

/* Analog Devices' own. */
enum { AD1888 = 0x41445368, AD1980 = 0x41445370, AD1985 = 0x41445375 };
enum { AD_MISC = 0x76, AD_LOSEL = 1 << 5, AD_HPSEL = 1 << 10 };

enum { FRAME_SIZE = 4, FRAMES = 8192, DESCRIPTORS = 32 };
enum { PART_FRAMES = FRAMES / DESCRIPTORS, POSITION_READS_MAX = 4 };

/* Linux's limits: a quarter of a second for the link and one for the codec, then five. */
enum { READY_TIMEOUT = 1250 * CLOCK_MILLISECOND, ANALOGUE_TIMEOUT = 5000 * CLOCK_MILLISECOND };
enum { ACCESS_TIMEOUT = CLOCK_MILLISECOND };

typedef struct {
    uint32_t address;
    uint16_t length, flags;
} Descriptor;

typedef struct {
    Descriptor descriptors[DESCRIPTORS];
    uint8_t parts[DESCRIPTORS][PART_FRAMES * FRAME_SIZE];
} Memory;

/* Where a set of registers is. */
typedef struct {
    volatile void *memory; /* NULL if they are ports */
    uint16_t port;
} Bank;

static const Services *services;
static Bank codec, controller;
static uint16_t remaining_register;
static uint32_t units_a_frame; /* lengths are in samples, but in bytes for SiS */

/* Defines read8(), write8() and so on. */
#define BANK_ACCESS(bits)                                                                          \
    static uint##bits##_t read##bits(Bank bank, uint16_t offset)                                   \
    {                                                                                              \
        return bank.memory ? register_read##bits(bank.memory, offset)                              \
                           : port_read##bits(bank.port + offset);                                  \
    }                                                                                              \
    static void write##bits(Bank bank, uint16_t offset, uint##bits##_t value)                      \
    {                                                                                              \
        if (bank.memory)                                                                           \
            register_write##bits(bank.memory, offset, value);                                      \
        else                                                                                       \
            port_write##bits(bank.port + offset, value);                                           \
    }
BANK_ACCESS(8)
BANK_ACCESS(16)
BANK_ACCESS(32)

/* Reading the flag sets it, and the end of the next access to the codec clears it. */
static bool takes_codec(void *context)
{
    (void)context;
    return !(read8(controller, CAS) & CAS_BUSY);
}

/* An access also clears a flag that the firmware left set, so a timeout is no failure. */
static uint16_t get_codec(uint16_t index)
{
    services->wait_until(takes_codec, NULL, ACCESS_TIMEOUT);
    return read16(codec, index);
}

static void set_codec(uint16_t index, uint16_t value)
{
    services->wait_until(takes_codec, NULL, ACCESS_TIMEOUT);
    write16(codec, index, value);
}

/* The codec that is ready may be a modem's, so the one for sound must answer too. */
static bool codec_answers(void *context)
{
    (void)context;
    return !(read32(controller, GLOB_CNT) & CNT_WARM_RESET) &&
           (read32(controller, GLOB_STA) & STA_ANY_CODEC_READY) &&
           get_codec(VENDOR_ID1) != NO_ANSWER;
}

static bool reset_is_done(void *context)
{
    (void)context;
    return !(read8(controller, PO_CR) & CR_RESET);
}

static bool output_is_ready(void *context)
{
    (void)context;
    const uint16_t power = get_codec(POWER);
    return power != NO_ANSWER && (power & POWER_OUTPUT_READY) == POWER_OUTPUT_READY;
}

/* Boards with these codecs mostly wire their socket to the headphone pins, which after a reset
 * carry the surround channels. */
static void swap_outputs_if_needed(void)
{
    const uint32_t high = get_codec(VENDOR_ID1), model = high << 16 | get_codec(VENDOR_ID2);
    if (model == AD1888 || model == AD1980 || model == AD1985)
        set_codec(AD_MISC, get_codec(AD_MISC) | AD_LOSEL | AD_HPSEL);
}

/* A reset leaves the codec muted, at 48 kHz. Its analogue side may be slow to come up, and some
 * codecs play without ever saying that it has, so that timeout is no failure. */
static bool wake_codec(void)
{
    const bool was_running = read32(controller, GLOB_CNT) & CNT_OUT_OF_COLD_RESET;
    write32(controller, GLOB_CNT, CNT_OUT_OF_COLD_RESET | (was_running ? CNT_WARM_RESET : 0));
    if (!services->wait_until(codec_answers, NULL, READY_TIMEOUT))
        return false;
    set_codec(RESET, 0);
    set_codec(POWER, 0);
    services->wait_until(output_is_ready, NULL, ANALOGUE_TIMEOUT);
    swap_outputs_if_needed();
    return true;
}

static bool play(Memory *memory)
{
    write8(controller, PO_CR, 0);
    write8(controller, PO_CR, CR_RESET);
    if (!services->wait_until(reset_is_done, NULL, ACCESS_TIMEOUT))
        return false;
    for (int i = 0; i < DESCRIPTORS; i++)
        memory->descriptors[i] = (Descriptor){.address = (uintptr_t)memory->parts[i],
                                              .length = PART_FRAMES * units_a_frame};
    write32(controller, PO_BDBAR, (uintptr_t)memory->descriptors);
    write8(controller, PO_LVI, DESCRIPTORS - 1);
    write8(controller, PO_CR, CR_RUN);

    set_codec(PCM, PCM_0_DB);
    set_codec(MASTER, VOLUME_MINUS_12_DB);
    set_codec(HEADPHONES, VOLUME_MINUS_12_DB);
    set_codec(MONO, VOLUME_MINUS_12_DB & UINT8_MAX);
    return true;
}

static Bank map_bank(PciRange range)
{
    const bool is_memory = !range.is_ports && range.size > 0;
    return (Bank){.memory = is_memory ? services->map_registers(range.address, range.size) : NULL};
}

/* From the ICH4 on, Intel's also have the registers in memory, and some BIOSes set up only that. */
static bool find_banks(const PciDevice *device)
{
    const PciRange first = pci_range(device, 0), second = pci_range(device, 1);
    if (first.is_ports && second.is_ports) {
        codec = (Bank){.port = (uint16_t)first.address};
        controller = (Bank){.port = (uint16_t)second.address};
        return true;
    }
    if (device->vendor != PCI_VENDOR_INTEL || first.size > 0)
        return false;
    codec = map_bank(pci_range(device, 2));
    controller = map_bank(pci_range(device, 3));
    return codec.memory && controller.memory;
}

/* Other makers' audio devices have the same class, and so do some of Intel's HD Audio ones. */
static bool attach(const PciDevice *device)
{
    const bool is_sis = device->vendor == PCI_VENDOR_SIS && device->product == SIS_7012;
    if (device->class_code != CLASS_AUDIO ||
        !(is_sis || device->vendor == PCI_VENDOR_INTEL || device->vendor == PCI_VENDOR_NVIDIA ||
          device->vendor == PCI_VENDOR_AMD))
        return false;
    if (!find_banks(device))
        return false;
    pci_enable(device);
    remaining_register = is_sis ? SIS_PO_PICB : PO_PICB;
    units_a_frame = is_sis ? FRAME_SIZE : FRAME_SIZE / sizeof(int16_t);
    if (is_sis)
        write16(controller, SIS_UNMUTE, read16(controller, SIS_UNMUTE) | 1);
    return true;
}

static bool start(const Services *given, CardFormat wanted, CardBuffer *buffer)
{
    services = given;
    (void)wanted;
    for (PciDevice device = {0}; pci_next(&device);) {
        if (!attach(&device))
            continue;
        Memory *memory =
            wake_codec() ? services->alloc_dma((DmaRequest){.size = sizeof *memory}) : NULL;
        if (memory && play(memory)) {
            *buffer = (CardBuffer){"AC'97", CARD_PCI_FORMAT, memory->parts, FRAMES};
            return true;
        }
        services->log("sound card: AC'97 %04x:%04x does not answer", device.vendor, device.product);
    }
    return false;
}

/* The card stops after its last valid descriptor, so that is kept a lap ahead. */
static uint32_t position(void)
{
    uint32_t part = read8(controller, PO_CIV);
    uint32_t remaining = 0;
    for (int i = 0; i < POSITION_READS_MAX; i++) {
        const uint32_t before = part;
        remaining = read16(controller, remaining_register);
        part = read8(controller, PO_CIV);
        if (part == before)
            break;
    }
    write8(controller, PO_LVI, (part - 1) % DESCRIPTORS);
    return ((part + 1) * PART_FRAMES - remaining / units_a_frame) % FRAMES;
}

static void stop(void)
{
    write16(codec, MASTER, VOLUME_MUTED);
    write8(controller, PO_CR, 0);
}

const SoundCard ac97_card = {start, position, stop, NULL};
