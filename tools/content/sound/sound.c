/* What waves and songs have in common. */
#include "tools/content/sound/sound.h"

#include "engine/audio/adpcm.h"
#include "engine/base/rate.h"
#include <math.h>
#include <stdlib.h>

static SoundLevel level_of(const int16_t *samples, size_t count)
{
    enum { SCALE = (INT16_MAX + 1) / (UINT8_MAX + 1) };
    int peak = 0;
    int64_t squares = 0;
    for (size_t i = 0; i < count; i++) {
        peak = MAX(peak, abs(samples[i]));
        squares += (int64_t)samples[i] * samples[i];
    }
    const double average = sqrt((double)squares / (double)count);
    return (SoundLevel){(uint8_t)MIN(peak / SCALE, UINT8_MAX),
                        (uint8_t)MIN(average / SCALE, UINT8_MAX)};
}

static void clear_clip(void *clip)
{
    g_bytes_unref(((BakedClip *)clip)->data);
}

BakedSound *sound_new(const Wave *wave)
{
    BakedSound *sound = g_new0(BakedSound, 1);
    sound->title = g_strstrip(g_utf8_make_valid(wave->title, -1));
    sound->clips = g_array_new(false, false, sizeof(BakedClip));
    g_array_set_clear_func(sound->clips, clear_clip);
    sound->commands = g_array_new(false, false, sizeof(PackCommand));
    sound->seconds = (double)wave_frames(wave) / wave->hertz;
    sound->record.subticks =
        (uint32_t)ceil((double)wave_frames(wave) * SUBTICKS_PER_SECOND / wave->hertz);
    sound->record.loop_subtick =
        (uint32_t)(wave->loop_start * SUBTICKS_PER_SECOND / (size_t)wave->hertz);
    sound->record.loop_end_subtick =
        (uint32_t)ceil((double)wave_loop_end(wave) * SUBTICKS_PER_SECOND / wave->hertz);
    const size_t count = wave->samples->len;
    for (size_t i = 0; i < SOUND_OUTLINE_SIZE; i++) {
        const size_t first = count * i / SOUND_OUTLINE_SIZE;
        const size_t end = count * (i + 1) / SOUND_OUTLINE_SIZE;
        sound->outline[i] = level_of(wave_samples(wave) + first, MAX(end - first, 1));
    }
    return sound;
}

void sound_free(void *baked_sound)
{
    BakedSound *sound = baked_sound;
    g_free(sound->title);
    g_array_unref(sound->clips);
    g_array_unref(sound->commands);
    g_free(sound);
}

/* Starting from the smallest step would blunt the first samples, which is a click in a loop. */
static AdpcmState adpcm_state_for(const int16_t *samples, uint32_t length)
{
    enum { TRIAL_SAMPLES = 32 };
    AdpcmState state = {samples[MIN(TRIAL_SAMPLES, length)], 0};
    for (uint32_t i = MIN(TRIAL_SAMPLES, length); i-- > 0;)
        adpcm_encode(&state, samples[i]);
    return (AdpcmState){samples[0], state.step};
}

void sound_add_clip(BakedSound *sound, const int16_t *samples, PackClip record)
{
    const Encoding encoding = record.encoding;
    const uint32_t size = pack_clip_bytes(encoding, record.length);
    void *data = g_malloc0(size);
    record.first_state = adpcm_state_for(samples, record.length);
    AdpcmState state = record.first_state;
    for (uint32_t i = 0; i <= record.length; i++) {
        if (i == record.loop_start)
            record.loop_state = state;
        if (encoding == ENCODING_ADPCM)
            ((uint8_t *)data)[i / 2] |= adpcm_encode(&state, samples[i]) << i % 2 * 4;
        else if (encoding == ENCODING_16_BITS)
            ((int16_t *)data)[i] = samples[i];
        else
            ((int8_t *)data)[i] = (int8_t)MIN((samples[i] + 128) >> 8, INT8_MAX);
    }
    const BakedClip clip = {record, g_bytes_new_take(data, size)};
    g_array_append_val(sound->clips, clip);
}

size_t sound_bytes(const BakedSound *sound)
{
    size_t bytes =
        sizeof(PackSound) + sizeof sound->outline + sound->commands->len * sizeof(PackCommand);
    for (guint i = 0; i < sound->clips->len; i++)
        bytes +=
            sizeof(PackClip) + g_bytes_get_size(g_array_index(sound->clips, BakedClip, i).data);
    return bytes;
}

void sound_write(Writer *writer, const BakedSound *sound, PackList *list)
{
    PackSound *record = WRITER_LIST(writer, list, PackSound, 1);
    *record = sound->record;
    writer_text(writer, &record->title, sound->title);
    writer_copy(writer, &record->outline, sound->outline, SOUND_OUTLINE_SIZE, sizeof(SoundLevel));
    writer_copy(writer, &record->commands, sound->commands->data, sound->commands->len,
                sizeof(PackCommand));
    PackClip *clips = WRITER_LIST(writer, &record->clips, PackClip, sound->clips->len);
    for (guint i = 0; i < sound->clips->len; i++) {
        const BakedClip *clip = &g_array_index(sound->clips, BakedClip, i);
        clips[i] = clip->record;
        writer_share(writer, &clips[i].data, clip->data);
    }
}
