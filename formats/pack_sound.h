/* A sound in the pack. It is a wave or a song, and both are played by voices, each of which
 * steps through one clip at a time.
 *
 * A wave has no commands, and a clip for each of its one or two channels. A song has a list of
 * commands that say what each voice does, and when. */
#pragma once

#include "formats/pack.h"
#include <tileboot/sound.h>

enum {
    PACK_MAX_VOICES = 64,
    PACK_MAX_CLIP_LENGTH = 1 << 28,
    PACK_SONG_HERTZ = 48000, /* a song's time is counted in frames at this rate */
    PACK_SHORTEST_WAIT = 16,
    PACK_LONGEST_REPEAT = PACK_MAX_VOICES - 1,
    PACK_PITCH_UNIT = 8, /* a pitch is this many times the clip's samples a second */
    PACK_COMMAND_BITS = 23,
    PACK_LEVEL_BITS = 11,
    PACK_FULL_LEVEL = (1 << PACK_LEVEL_BITS) - 1,
    PACK_SURROUND = 1 << 2 * PACK_LEVEL_BITS, /* with levels: in stereo, invert the right side */
    PACK_ADPCM_STEPS = 89,
};

typedef enum {
    ENCODING_8_BITS,
    ENCODING_16_BITS,
    ENCODING_ADPCM, /* IMA's, 4 bits a sample, the low half of a byte first; only in a wave */
} Encoding;

/* What an ADPCM decoder carries from one sample to the next. */
typedef struct {
    int16_t value;
    uint16_t step; /* below PACK_ADPCM_STEPS */
} AdpcmState;

typedef struct {
    uint32_t encoding;
    uint32_t length;     /* in samples; at least 1 */
    uint32_t loop_start; /* the sample that it goes back to; `length` if it has no loop */
    uint32_t loop_end;   /* the first sample after the loop */
    AdpcmState first_state, loop_state; /* before the first sample, and before the loop's first */
    PackList data; /* bytes: the samples, signed, and one more to interpolate towards */
} PackClip;

typedef enum {
    COMMAND_WAIT,   /* for `value` frames, at least PACK_SHORTEST_WAIT */
    COMMAND_START,  /* clip number `value`, from its first sample */
    COMMAND_SEEK,   /* to sample `value` */
    COMMAND_PITCH,  /* see PACK_PITCH_UNIT */
    COMMAND_LEVELS, /* the left in the low PACK_LEVEL_BITS, and the right above it */
    COMMAND_STOP,
    COMMAND_REPEAT, /* `voice` earlier commands, none of them a repeat, from number `value` */
} CommandKind;

typedef struct {
    uint32_t voice : 6;
    uint32_t kind : 3;
    uint32_t value : PACK_COMMAND_BITS;
} PackCommand;

typedef struct PackSound {
    PackList title;    /* text */
    PackList outline;  /* SoundLevel: SOUND_OUTLINE_SIZE of them */
    uint32_t subticks; /* once through, rounded up: see engine/base/rate.h */
    uint32_t loop_subtick, loop_end_subtick;
    uint32_t gain; /* 16.16, at most 1: what a voice at full level is multiplied by */
    uint32_t voice_count;
    PackList clips; /* PackClip */

    uint32_t pitch; /* a wave's */

    PackList commands;     /* PackCommand: the last is a wait */
    uint32_t end_command;  /* where the song stops, unless it repeats */
    uint32_t loop_command; /* the one that follows the last, when the song repeats */
} PackSound;

/* The size of a clip's `data`. */
static inline uint32_t pack_clip_bytes(Encoding encoding, uint32_t length)
{
    const uint32_t samples = length + 1;
    return encoding == ENCODING_ADPCM ? (samples + 1) / 2
                                      : samples << (encoding == ENCODING_16_BITS);
}
