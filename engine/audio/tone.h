/* A square wave, like the PC speaker's. It is added to frames that are already there, whether
 * silence or the mixer's, so a game that has only tunes links no mixer. */
#pragma once

#include "engine/audio/audio.h"

enum { TONE_AMPLITUDE = 3072 }; /* on the scale of a 16-bit sample */

/* Starts as zeros. Change the first two between calls; 0 in either is silence. */
typedef struct {
    int centihertz;
    Fixed gain; /* up to FIXED_ONE */
    uint32_t phase;
} Tone;

/* A pitch above half the sample rate is left out, since it would alias to a lower one. */
void tone_add(Tone *tone, AudioFormat format, void *output, int frames);
