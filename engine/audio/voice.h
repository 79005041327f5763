/* A voice steps through one clip. */
#pragma once

#include "engine/audio/loops.h"
#include "formats/pack_sound.h"

/* In samples a frame, 32.32. */
#define VOICE_MIN_STEP ((uint64_t)1 << 16)
#define VOICE_MAX_STEP ((uint64_t)64 << 32)

typedef struct {
    const PackClip *clip;    /* NULL while it is silent */
    uint64_t position, step; /* in samples, 32.32 */
    int gains[2];
    uint32_t pitch, levels; /* what its track made `step` and `gains` from */

    AdpcmState adpcm;
    uint32_t decoded;    /* the number of the next sample to decode */
    int16_t previous[2]; /* the two before that */
} Voice;

void voice_start(Voice *voice, const PackClip *clip);

/* A sample past the clip's end stops the voice. */
void voice_seek(Voice *voice, uint32_t sample);

/* Adds `frames` frames to the start of the bus. Without `loops`, the clip's loop is ignored. */
void voice_mix(Voice *voice, const AudioLoops *tier, Bus *bus, int frames, bool loops);

/* Call these before and after a change, so that the bus can smooth over the jump that it makes. */
void voice_leave(const Voice *voice, Bus *bus);
void voice_enter(const Voice *voice, Bus *bus);
