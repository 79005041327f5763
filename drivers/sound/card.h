/* drivers/sound has the sound cards, and the PC speaker (speaker.h), which plays only tones.
 *
 * Every card plays one buffer round and round, and says how far it has got. None needs an
 * interrupt line, which UEFI firmware may not route and an old Sound Blaster cannot report. */
#pragma once

#include "drivers/drivers.h"

/* A frame is one value for each channel, the left first: 8 bits unsigned, or 16 bits signed. */
typedef struct {
    int hertz, channels, bits;
} CardFormat;

/* Every PCI card plays this, so sound can be mixed for one before it has been found. */
enum { CARD_PCI_HERTZ = 48000 };
#define CARD_PCI_FORMAT ((CardFormat){CARD_PCI_HERTZ, 2, 16})

typedef struct {
    const char *name; /* of the model that was found */
    CardFormat format;
    void *samples;
    uint32_t frames; /* a power of two, and more than a tenth of a second */
} CardBuffer;

typedef struct {
    /* Finds the card and starts it on silence, in the format nearest to `wanted` that it has. False
     * if the PC has none that answers. */
    bool (*start)(const Services *services, CardFormat wanted, CardBuffer *buffer);

    /* The frame of the buffer that the card will fetch next. A card may pause after a lap in which
     * this was not called, and then goes on. An interrupt handler may call it. */
    uint32_t (*position)(void);

    void (*stop)(void);

    /* May be NULL. Mutes the speakers while headphones are plugged in. Call it a few times a
     * second. It waits, through the services that start() was given. */
    void (*follow_jacks)(void);
} SoundCard;

extern const SoundCard hda_card, ac97_card, blaster_card;

/* A PCI card's codec may take seconds to wake. An ISA card answers within 100 ms, or never. */
typedef enum { CARD_PCI, CARD_ISA } CardBus;

/* False if there is nothing on the PCI buses for card_start_any() to try. */
bool card_may_be_on_pci(void);

/* Starts the first card on that bus which plays, and returns it; or NULL. */
const SoundCard *card_start_any(const Services *services, CardBus bus, CardFormat wanted,
                                CardBuffer *buffer);
