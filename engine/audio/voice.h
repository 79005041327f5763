/* A voice steps through one clip. */
#pragma once

#include "engine/audio/loops.h"
#include "formats/pack_sound.h"

/* How far a voice may move through its clip with each frame: samples, 32.32. */
#define VOICE_MIN_STEP ((uint64_t)1 << 16)
#define VOICE_MAX_STEP ((uint64_t)64 << 32)

typedef struct {
    const PackClip *clip;    /* NULL while it is silent */
    uint64_t position, step; /* in samples, 32.32 */
    int gains[2];
    uint32_t pitch, levels; /* the track works `step` and `gains` out from these */

    AdpcmState adpcm;
    uint32_t decoded;    /* the number of the next sample to decode */
    int16_t previous[2]; /* the last two that were decoded */
} Voice;

void voice_start(Voice *voice, const PackClip *clip);

/* Goes to the sample of that number. The voice stops if the clip is shorter. */
void voice_seek(Voice *voice, uint32_t sample);

/* Adds `frames` frames to the start of the bus. Without `loops`, the clip's loop is ignored. */
void voice_mix(Voice *voice, const AudioLoops *tier, Bus *bus, int frames, bool loops);

/* Call these before and after changing a voice. A sudden change makes the output jump, which is
 * heard as a click, so they tell the bus how large a jump to smooth over. */
void voice_leave(const Voice *voice, Bus *bus);
void voice_enter(const Voice *voice, Bus *bus);
