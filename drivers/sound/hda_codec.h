/* Finds the ways through an HD Audio codec, from its converters to its outputs, and opens them. */
#pragma once

#include "drivers/sound/hda_link.h"

enum { HDA_STREAM = 1, HDA_48_KHZ_16_BITS_STEREO = 0x0011 };

enum { HDA_PINS_MAX = 4 };

typedef struct {
    int count;
    struct {
        uint8_t codec, node;
    } pins[HDA_PINS_MAX];
} HdaPins;

/* Starts zeroed. */
typedef struct {
    HdaPins speakers;
    HdaPins headphones; /* only those that can sense a plug */
    bool are_speakers_off;
} HdaJacks;

/* Sends HDA_STREAM to every speaker, headphone and line output, and adds them to `jacks`. Returns
 * how many there are. */
int hda_codec_open(HdaLink *link, unsigned address, HdaJacks *jacks);

/* Switches the speakers off if headphones are plugged in, and else on. */
void hda_follow_jacks(HdaLink *link, HdaJacks *jacks);
