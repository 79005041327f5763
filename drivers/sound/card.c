#include "drivers/sound/card.h"

#include "drivers/pc/pci.h"

/* A real card moves within a millisecond, and an emulated one within ten. */
enum { MOVING_TIMEOUT = 60 * CLOCK_MILLISECOND };

typedef struct {
    const SoundCard *card;
    uint32_t first_position;
} Trial;

static bool has_moved(void *context)
{
    const Trial *trial = context;
    return trial->card->position() != trial->first_position;
}

bool card_may_be_on_pci(void)
{
    for (PciDevice device = {0}; pci_next(&device);)
        if (device.class_code >> 8 == PCI_SUBCLASS_AUDIO ||
            device.class_code >> 8 == PCI_SUBCLASS_HD_AUDIO)
            return true;
    return false;
}

const SoundCard *card_start_any(const Services *services, CardBus bus, CardFormat wanted,
                                CardBuffer *buffer)
{
    static const SoundCard *const lists[][3] = {
        [CARD_PCI] = {&hda_card, &ac97_card, NULL}, [CARD_ISA] = {&blaster_card, NULL}};
    const SoundCard *const *cards = lists[bus];
    for (size_t i = 0; cards[i]; i++) {
        if (!cards[i]->start(services, wanted, buffer))
            continue;
        Trial trial = {cards[i], cards[i]->position()};
        if (services->wait_until(has_moved, &trial, MOVING_TIMEOUT))
            return cards[i];
        services->log("sound card: %s does not play", buffer->name);
        cards[i]->stop();
    }
    return NULL;
}
