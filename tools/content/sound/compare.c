/* Plays a song in the mixer, beside the wave that libxmp made of its module. */
#include "tools/content/sound/sound.h"

#include "engine/audio/mixer.h"
#include <math.h>

enum { PASSAGE_FRAMES = 2 * PACK_SONG_HERTZ };

/* A passage counts as if both sides had this much more in common, 40 dB below full scale, so that
 * a difference too quiet to hear does not condemn a song. */
enum { QUIET_LEVEL = 328 };

typedef struct {
    double ours, theirs, both;
} Products;

static Products products_of(const int16_t *ours, const int16_t *theirs, size_t count)
{
    int64_t sums[3] = {0};
    for (size_t i = 0; i < count; i++) {
        sums[0] += (int64_t)ours[i] * ours[i];
        sums[1] += (int64_t)theirs[i] * theirs[i];
        sums[2] += (int64_t)ours[i] * theirs[i];
    }
    return (Products){(double)sums[0], (double)sums[1], (double)sums[2]};
}

static double correlation(Products products, double common)
{
    return (products.both + common) / sqrt((products.ours + common) * (products.theirs + common));
}

static Likeness play_beside(const Sound *song, const Wave *wave)
{
    Mixer *mixer = g_new(Mixer, 1);
    int16_t *ours = g_new(int16_t, (size_t)2 * PASSAGE_FRAMES);
    mixer_open(mixer, (AudioFormat){PACK_SONG_HERTZ, 2, 16}, TIER_SSE2);
    mixer_start(mixer, song, (SoundStyle){0});
    Products whole = {0};
    double worst = 1;
    for (size_t done = 0; done < wave_frames(wave); done += PASSAGE_FRAMES) {
        const size_t frames = MIN(wave_frames(wave) - done, PASSAGE_FRAMES);
        mixer_render(mixer, ours, (int)frames);
        const Products part = products_of(ours, wave_samples(wave) + 2 * done, 2 * frames);
        worst = MIN(worst, correlation(part, 2.0 * PASSAGE_FRAMES * QUIET_LEVEL * QUIET_LEVEL));
        whole =
            (Products){whole.ours + part.ours, whole.theirs + part.theirs, whole.both + part.both};
    }
    g_free(ours);
    g_free(mixer);
    return (Likeness){correlation(whole, 1), worst};
}

Likeness sound_compare(const BakedSound *song, const Wave *wave)
{
    Job job;
    job_start(&job, NULL);
    Writer *writer = writer_new(&job);
    sound_write(writer, song, &writer->pack->assets);
    g_autoptr(GBytes) bytes = writer_finish(writer);
    job_finish(&job, NULL);
    if (!bytes)
        return (Likeness){0};
    const Pack *pack = g_bytes_get_data(bytes, NULL);
    return play_beside(pack_items(&pack->assets), wave);
}
