/* Sound files: libsndfile decodes waves (wave.h), and libxmp plays a tracker's modules (module.h).
 */
#pragma once

#include "tools/content/job/job.h"

/* Of one file. docs/sound.md gives the figure. */
enum { SOUND_MAX_SECONDS = 30 * 60 / LIMIT_DIVISOR };

typedef struct {
    GArray *samples; /* int16_t: a frame's channels lie together */
    int hertz;
    int channels;      /* 1 or 2 */
    size_t loop_start; /* the frame that it goes back to, when it repeats */
    size_t tail;       /* the frames after the loop's end, heard only if it does not repeat */
    bool is_8_bits;
    const char *title;
} Wave;

static inline size_t wave_frames(const Wave *wave)
{
    return wave->samples->len / (guint)wave->channels;
}

static inline size_t wave_loop_end(const Wave *wave)
{
    return wave_frames(wave) - wave->tail;
}

static inline int16_t *wave_samples(const Wave *wave)
{
    return (int16_t *)(void *)wave->samples->data;
}

/* True also of one that is damaged past its first bytes. */
bool wave_is_known(GBytes *bytes);

/* False on a fault. More than two channels are mixed down to one. */
bool wave_read(Job *job, const char *path, GBytes *bytes, Wave *wave);

/* Blends the last two milliseconds into what precedes the loop, so that it repeats with no click.
 */
void wave_join_loop(Wave *wave);

/* Lowers the rate and the number of channels to these, where they are higher. Two channels that
 * are the same become one. */
void wave_reduce(Wave *wave, int hertz, int channels);
