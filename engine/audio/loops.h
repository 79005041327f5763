/* The mixer's inner loops, for two tiers. The base tier is mono, takes the nearest sample and looks
 * up its volume in a table. The SSE2 tier is stereo and interpolates. */
#pragma once

#include "engine/audio/audio.h"
#include <stdbool.h>

enum {
    BLOCK_FRAMES = 512, /* the most that is mixed at once: over a tick's worth on a 486 */
    GAIN_BITS = 14,
    SUM_BITS = 4, /* fraction bits in the SSE2 tier's sums */
    VOLUME_ROWS = 129,
    LEFT = 0,
    RIGHT = 1,
};

/* What voices are added into. */
typedef struct {
    bool is_stereo;                    /* only in the SSE2 tier, and with a stereo format */
    int32_t sums[2][BLOCK_FRAMES];     /* the base tier uses only the first */
    int32_t clicks[2];                 /* SSE2: jumps in the output, still being smoothed over */
    int16_t volumes[VOLUME_ROWS][256]; /* base tier: [volume][8-bit sample], multiplied out */
} Bus;

/* Part of a block, in which a voice neither ends nor changes. */
typedef struct {
    const void *samples;
    bool is_16_bits;
    uint32_t position, step; /* in `samples`, 16.16 */
    int first, count;        /* frames of the block */
    int gains[2];
} Run;

typedef struct {
    void (*prepare)(Bus *bus); /* optional */
    void (*add)(Bus *bus, const Run *run);

    /* Writes out the sums, and clears them. */
    void (*finish)(Bus *bus, AudioFormat format, void *output, int frames);
} AudioLoops;

extern const AudioLoops audio_loops_base, audio_loops_sse2;
