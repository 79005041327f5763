/* See song_clip.h. */
#include "tools/content/sound/song_clip.h"

#include <math.h>

/* A short loop is repeated up to this length, since each turn costs the mixer a division. */
enum { SHORTEST_LOOP = 512 };

SongClip song_clip_of(const struct xmp_sample *source, bool turns_early)
{
    const int loop = source->lpe - source->lps;
    if (!(source->flg & XMP_SAMPLE_LOOP) || source->lps < 0 || loop <= 0 ||
        source->lpe > source->len)
        return (SongClip){source, (uint32_t)source->len, 0};
    if (source->flg & XMP_SAMPLE_LOOP_BIDIR)
        return (SongClip){source, (uint32_t)source->lps, (uint32_t)(2 * loop - turns_early)};
    const int head = source->flg & XMP_SAMPLE_LOOP_FULL ? source->len : source->lps;
    return (SongClip){source, (uint32_t)head, (uint32_t)loop};
}

double song_clip_advance(const SongClip *clip, double position, double samples)
{
    position += samples;
    return clip->loop > 0 && position > clip->head
               ? clip->head + fmod(position - clip->head, clip->loop)
               : position;
}

static uint32_t source_index(const SongClip *clip, uint32_t index)
{
    if (index < clip->head)
        return index;
    const uint32_t end = (uint32_t)clip->source->lpe;
    index = (uint32_t)clip->source->lps + (index - clip->head) % clip->loop;
    return index < end ? index : 2 * end - 1 - index;
}

/* The other place that holds the same sample, or `index` itself. */
static uint32_t twin_of(const SongClip *clip, uint32_t index)
{
    const uint32_t start = (uint32_t)clip->source->lps, end = (uint32_t)clip->source->lpe;
    if (clip->loop == 0 || index < start || index >= end)
        return index;
    if (clip->source->flg & XMP_SAMPLE_LOOP_BIDIR)
        return MIN(2 * end - 2 - MIN(index, end - 1), clip->head + clip->loop - 1);
    return clip->head + index - start;
}

/* From the middle of sample `index`, and round the loop if that is shorter. */
static double distance(const SongClip *clip, double position, uint32_t index)
{
    const double direct = fabs(position - (index + 0.5));
    const bool in_loop = clip->loop > 0 && position >= clip->head && index >= clip->head;
    return in_loop ? MIN(direct, fabs(clip->loop - direct)) : direct;
}

uint32_t song_clip_find(const SongClip *clip, double position, uint32_t reported)
{
    const uint32_t twin = twin_of(clip, reported);
    return distance(clip, position, twin) < distance(clip, position, reported) ? twin : reported;
}

bool song_clip_is_at(const SongClip *clip, double position, uint32_t reported)
{
    const double tolerance = 1.1;
    return distance(clip, position, song_clip_find(clip, position, reported)) < tolerance;
}

void song_clip_add(BakedSound *song, const SongClip *clip, SoundQuality quality)
{
    const bool is_16_bits = clip->source->flg & XMP_SAMPLE_16BIT;
    const void *data = clip->source->data;
    const uint32_t turns = clip->loop > 0 ? (SHORTEST_LOOP + clip->loop - 1) / clip->loop : 0;
    const uint32_t length = clip->head + turns * clip->loop;
    int16_t *samples = g_new(int16_t, length + 1);
    for (uint32_t i = 0; i <= length; i++) {
        const uint32_t index = clip->loop > 0 ? source_index(clip, i) : MIN(i, length - 1);
        samples[i] = (int16_t)(is_16_bits ? ((const int16_t *)data)[index]
                                          : ((const int8_t *)data)[index] * 256);
    }
    const Encoding encoding =
        is_16_bits && quality == SOUND_QUALITY_HIGH ? ENCODING_16_BITS : ENCODING_8_BITS;
    sound_add_clip(song, samples, (PackClip){encoding, length, clip->head, .loop_end = length});
    g_free(samples);
}
