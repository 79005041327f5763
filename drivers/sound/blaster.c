/* The Sound Blaster and its clones. The 16 plays 16 bits at any rate; the 2.0 and the Pro play
 * 8-bit mono. */
#include "drivers/pause.h"
#include "drivers/pc/isa_dma.h"
#include "drivers/pc/port.h"
#include "drivers/sound/card.h"

#include <string.h>

enum { FIRST_BASE = 0x220, LAST_BASE = 0x280, BASE_STEP = 0x20 };
enum {
    MIXER_INDEX = 0x4,
    MIXER_DATA = 0x5,
    DSP_RESET = 0x6,
    DSP_READ = 0xA,
    DSP_WRITE = 0xC,
    DSP_READ_STATUS = 0xE, /* reading it also acknowledges an 8-bit block */
    DSP_ACKNOWLEDGE_16 = 0xF,
};
enum { WRITE_BUSY = 1 << 7, READ_READY = 1 << 7, RESET_DONE = 0xAA };
enum {
    PLAY_8_LOOP = 0x1C,
    SET_TIME_CONSTANT = 0x40,
    SET_RATE = 0x41,
    SET_BLOCK_SIZE = 0x48,
    PLAY_16_LOOP = 0xB6,
    SPEAKER_ON = 0xD1,
    GET_VERSION = 0xE1,
};
enum { PLAY_SIGNED = 1 << 4, PLAY_STEREO = 1 << 5 };
enum { VERSION_2 = 2, VERSION_PRO = 3, VERSION_16 = 4 };
enum { MIXER_VOICE = 0x04, MIXER_OUTPUT = 0x0E, MIXER_MASTER = 0x22, MIXER_DMA = 0x81 };
enum { OUTPUT_MONO_UNFILTERED = 1 << 5, DMA_BYTE_CHANNELS = 0x0B, DMA_WORD_CHANNELS = 0xE0 };

/* Four bits for each side. The 16 has the Pro's registers too. */
enum { VOLUME_FULL = 0xFF, VOLUME_MODERATE = 0xCC };

/* The 2.0 needs a special mode above 23 kHz. */
enum { SLOW_FRAME_MICROSECONDS = 45, SLOW_HERTZ = 1000000 / SLOW_FRAME_MICROSECONDS };
enum { MONO_FRAMES = 4096, STEREO_FRAMES = 8192, SILENCE_8_BITS = 0x80 };
enum { RESET_PULSE = CLOCK_MILLISECOND / 100, DSP_TIMEOUT = 4 * CLOCK_MILLISECOND };
enum { CHANNEL_TIMEOUT = 30 * CLOCK_MILLISECOND };

/* The 2.0 and the Pro cannot tell which their jumper picks. */
static const uint8_t jumper_channels[] = {1, 3, 0};

static int base, channel;
static uint32_t size, frame_size; /* in bytes */
static uint16_t acknowledge;

static bool can_write(void *context)
{
    (void)context;
    return !(port_read8(base + DSP_WRITE) & WRITE_BUSY);
}

static bool can_read(void *context)
{
    (void)context;
    return port_read8(base + DSP_READ_STATUS) & READ_READY;
}

static bool has_reset(void *context)
{
    return can_read(context) && port_read8(base + DSP_READ) == RESET_DONE;
}

static bool send(const Services *services, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!services->wait_until(can_write, NULL, DSP_TIMEOUT))
            return false;
        port_write8(base + DSP_WRITE, bytes[i]);
    }
    return true;
}

static int receive(const Services *services)
{
    return services->wait_until(can_read, NULL, DSP_TIMEOUT) ? port_read8(base + DSP_READ) : 0;
}

/* Resets the card at `base`. Returns its major version, or 0. */
static int identify(const Services *services)
{
    port_write8(base + DSP_RESET, 1);
    pause_for(services, RESET_PULSE);
    port_write8(base + DSP_RESET, 0);
    if (!services->wait_until(has_reset, NULL, DSP_TIMEOUT) ||
        !send(services, (const uint8_t[]){GET_VERSION}, 1))
        return 0;
    const int major = receive(services);
    receive(services);
    return major;
}

static void set_mixer(uint8_t index, uint8_t value)
{
    port_write8(base + MIXER_INDEX, index);
    port_write8(base + MIXER_DATA, value);
}

/* A card with no channel for words sends them through the one for bytes. */
static bool play_16_bits(const Services *services, const CardBuffer *buffer)
{
    port_write8(base + MIXER_INDEX, MIXER_DMA);
    const unsigned chosen = port_read8(base + MIXER_DATA);
    const unsigned channels =
        chosen & (chosen & DMA_WORD_CHANNELS ? DMA_WORD_CHANNELS : DMA_BYTE_CHANNELS);
    if (channels == 0)
        return false;
    for (channel = 0; !(channels & 1U << channel);)
        channel++;
    isa_dma_start_loop(channel, buffer->samples, size);

    const int hertz = buffer->format.hertz;
    const uint32_t last = size / sizeof(int16_t) - 1;
    const uint8_t mode = PLAY_SIGNED | (buffer->format.channels == 2 ? PLAY_STEREO : 0);
    const uint8_t commands[] = {SET_RATE, hertz >> 8, hertz, PLAY_16_LOOP, mode, last, last >> 8};
    return send(services, commands, sizeof commands);
}

static bool finds_channel(void *context)
{
    (void)context;
    for (size_t i = 0; i < sizeof jumper_channels; i++) {
        channel = jumper_channels[i];
        if (isa_dma_remaining(channel) != size)
            return true;
    }
    return false;
}

/* Every channel offers the buffer, and the one that moves is the card's. */
static bool play_8_bits(const Services *services, const CardBuffer *buffer)
{
    memset(buffer->samples, SILENCE_8_BITS, size);
    for (size_t i = 0; i < sizeof jumper_channels; i++)
        isa_dma_start_loop(jumper_channels[i], buffer->samples, size);
    const uint32_t last = size - 1;
    const uint8_t commands[] = {
        SET_TIME_CONSTANT, 256 - SLOW_FRAME_MICROSECONDS, SET_BLOCK_SIZE, last, last >> 8,
        PLAY_8_LOOP,
    };
    const bool plays = send(services, commands, sizeof commands) &&
                       services->wait_until(finds_channel, NULL, CHANNEL_TIMEOUT);
    for (size_t i = 0; i < sizeof jumper_channels; i++)
        if (!plays || jumper_channels[i] != channel)
            isa_dma_stop(jumper_channels[i]);
    return plays && send(services, (const uint8_t[]){SPEAKER_ON}, 1);
}

static CardBuffer describe(int version, CardFormat wanted)
{
    if (version >= VERSION_16)
        return (CardBuffer){"Sound Blaster 16",
                            {wanted.hertz, wanted.channels, 16},
                            .frames = wanted.channels == 2 ? STEREO_FRAMES : MONO_FRAMES};
    return (CardBuffer){version == VERSION_PRO ? "Sound Blaster Pro" : "Sound Blaster 2.0",
                        {SLOW_HERTZ, 1, 8},
                        .frames = MONO_FRAMES};
}

/* The mixer is turned down meanwhile, because the card clicks as it starts. The 2.0 has none. */
static bool play(const Services *services, int version, CardBuffer *buffer)
{
    frame_size = (uint32_t)(buffer->format.channels * buffer->format.bits / 8);
    size = buffer->frames * frame_size;
    acknowledge = version >= VERSION_16 ? DSP_ACKNOWLEDGE_16 : DSP_READ_STATUS;
    buffer->samples = services->alloc_dma(
        (DmaRequest){.size = size, .boundary = ISA_DMA_BOUNDARY, .limit = ISA_DMA_LIMIT});
    if (!buffer->samples)
        return false;
    set_mixer(MIXER_MASTER, 0);
    if (version == VERSION_PRO)
        set_mixer(MIXER_OUTPUT, OUTPUT_MONO_UNFILTERED);
    if (!(version >= VERSION_16 ? play_16_bits : play_8_bits)(services, buffer))
        return false;
    set_mixer(MIXER_VOICE, VOLUME_FULL);
    set_mixer(MIXER_MASTER, VOLUME_MODERATE);
    return true;
}

static bool start(const Services *services, CardFormat wanted, CardBuffer *buffer)
{
    for (base = FIRST_BASE; base <= LAST_BASE; base += BASE_STEP) {
        const int version = identify(services);
        if (version < VERSION_2)
            continue;
        *buffer = describe(version, wanted);
        if (play(services, version, buffer))
            return true;
        services->log("sound card: %s does not play", buffer->name);
    }
    return false;
}

/* The 16 pauses at the end of a lap if the one before has not been acknowledged. */
static uint32_t position(void)
{
    port_read8(base + acknowledge);
    return (size - isa_dma_remaining(channel)) % size / frame_size;
}

static void stop(void)
{
    set_mixer(MIXER_MASTER, 0);
    isa_dma_stop(channel);
}

const SoundCard blaster_card = {start, position, stop, NULL};
