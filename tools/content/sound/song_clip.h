/* A module's sample, laid out for a mixer that only loops forwards: a head that plays once, and
 * then a loop. A loop that goes back and forth is written out both ways. */
#pragma once

#include "tools/content/sound/sound.h"

typedef struct {
    const struct xmp_sample *source;
    uint32_t head, loop; /* in samples; `loop` is 0 if there is none */
} SongClip;

/* Impulse Tracker turns a sample early at the start of a loop that goes back and forth. */
SongClip song_clip_of(const struct xmp_sample *source, bool turns_early);

/* Where a voice is once it has played `samples` more. If the clip has no loop, the result may be
 * past its end. */
double song_clip_advance(const SongClip *clip, double position, double samples);

/* Whether a voice is where libxmp says that its own is, in the module's sample. */
bool song_clip_is_at(const SongClip *clip, double position, uint32_t reported);

/* Where libxmp's voice is. If that could be one of two places, the one nearer to `position`. */
uint32_t song_clip_find(const SongClip *clip, double position, uint32_t reported);

void song_clip_add(BakedSound *song, const SongClip *clip, SoundQuality quality);
