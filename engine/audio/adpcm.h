/* IMA ADPCM: each sample of a clip is a 4-bit difference, in steps that adapt to its loudness. */
#pragma once

#include "formats/pack_sound.h"

/* Decodes `count` samples, starting at sample number `first`. `state` must be the decoder's state
 * just before that sample. */
void adpcm_decode(AdpcmState *state, const uint8_t *data, uint32_t first, int count,
                  int16_t *samples);

/* Returns the code that comes nearest to `sample`, and moves `state` past it. */
uint8_t adpcm_encode(AdpcmState *state, int sample);
