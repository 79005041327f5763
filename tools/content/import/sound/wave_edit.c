/* See wave.h. */
#include "tools/content/import/sound/wave.h"

#include <math.h>
#include <soxr.h>
#include <string.h>

static bool channels_are_same(const Wave *wave)
{
    const int16_t *samples = wave_samples(wave);
    for (size_t i = 0; i < wave->samples->len; i += 2)
        if (samples[i] != samples[i + 1])
            return false;
    return true;
}

static void mix_down(Wave *wave)
{
    int16_t *samples = wave_samples(wave);
    const size_t frames = wave_frames(wave);
    for (size_t i = 0; i < frames; i++)
        samples[i] = (int16_t)((samples[2 * i] + samples[2 * i + 1]) / 2);
    g_array_set_size(wave->samples, (guint)frames);
    wave->channels = 1;
}

static void resample(Wave *wave, int hertz)
{
    const size_t frames = MAX(wave_frames(wave) * (size_t)hertz / (size_t)wave->hertz, 1);
    const size_t count = frames * (size_t)wave->channels;
    g_autofree int16_t *samples = g_new0(int16_t, count);
    soxr_io_spec_t format = soxr_io_spec(SOXR_INT16_I, SOXR_INT16_I);
    format.flags |= SOXR_NO_DITHER; /* which is seeded from the clock */
    const soxr_error_t error =
        soxr_oneshot(wave->hertz, hertz, (unsigned)wave->channels, wave_samples(wave),
                     wave_frames(wave), NULL, samples, frames, NULL, &format, NULL, NULL);
    if (error)
        g_error("soxr: %s", error); /* only a lack of memory can cause one */
    const double ratio = (double)hertz / wave->hertz;
    const double loop = (double)(wave_loop_end(wave) - wave->loop_start) * ratio;
    wave->loop_start = MIN((size_t)((double)wave->loop_start * ratio), frames - 1);
    if (wave->tail > 0) /* the loop's length matters more than where it ends */
        wave->tail = frames - MIN(wave->loop_start + (size_t)MAX(lround(loop), 1), frames);
    g_array_set_size(wave->samples, (guint)count);
    memcpy(wave_samples(wave), samples, count * sizeof *samples);
    wave->hertz = hertz;
}

void wave_reduce(Wave *wave, int hertz, int channels)
{
    if (wave->channels == 2 && (channels == 1 || channels_are_same(wave)))
        mix_down(wave);
    if (wave->hertz > hertz)
        resample(wave, hertz);
}

void wave_join_loop(Wave *wave)
{
    const int channels = wave->channels;
    const int frames = (int)MIN((size_t)wave->hertz / 500, wave_frames(wave));
    int16_t *end = wave_samples(wave) + wave->samples->len;
    const int16_t *loop = wave_samples(wave) + wave->loop_start * (size_t)channels;
    for (int back = frames * channels; back > 0; back--) {
        const int own = (back - 1) / channels;
        const int lead = back <= loop - wave_samples(wave) ? loop[-back] : 0;
        end[-back] = (int16_t)((end[-back] * own + lead * (frames - own)) / frames);
    }
}
