/* engine/audio turns sounds into the frames that a sound card plays. It touches no hardware.
 *
 *     mixer.h    track.h     voice.h     loops.h
 *     mixer --+-- track --+-- voice --+
 *             |           +-- voice --+-- bus -- frames
 *             +-- track ----- voice --+
 *
 * A track is one sound that is playing. Each of its voices steps through a clip, and adds it to the
 * bus. tone.h adds the square wave of a tune, and needs no mixer. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <tileboot/fixed.h>

/* A frame is one sample for each channel, the left first. As on PC cards, 8-bit samples are
 * unsigned and 16-bit ones are signed. */
typedef struct {
    int hertz;    /* 4,000 to 96,000 */
    int channels; /* 1 or 2 */
    int bits;     /* 8 or 16 */
} AudioFormat;

/* What the player's volumes multiply amplitudes by: 0 to FIXED_ONE. */
typedef struct {
    Fixed music, effects;
} AudioGains;

enum { AUDIO_SILENCE_8_BITS = 0x80 };

static inline size_t audio_bytes(AudioFormat format, int frames)
{
    return (size_t)frames * (size_t)(format.channels * format.bits / 8);
}

static inline int audio_saturate(int32_t value)
{
    return value == (int16_t)value ? value : value < 0 ? INT16_MIN : INT16_MAX;
}

static inline void audio_silence(AudioFormat format, void *output, int frames)
{
    memset(output, format.bits == 8 ? AUDIO_SILENCE_8_BITS : 0, audio_bytes(format, frames));
}
