/* Stores a wave as a clip for each channel. */
#include "tools/content/sound/sound.h"

#include <stdlib.h>
#include <tileboot/fixed.h>

enum { LONGEST_UNCOMPRESSED_SECONDS = 5 };

static const struct {
    int hertz, channels;
    Encoding encoding;
} qualities[] = {
    [SOUND_QUALITY_HIGH] = {48000, 2, ENCODING_16_BITS},
    [SOUND_QUALITY_MEDIUM] = {22050, 1, ENCODING_16_BITS},
    [SOUND_QUALITY_LOW] = {11025, 1, ENCODING_8_BITS},
};

/* A quiet wave is stored louder and played softer, since the base tier uses only a sample's high
 * byte. Whole doublings lose nothing. */
static int doublings_to_fill(const Wave *wave)
{
    enum { MOST = 4 };
    int peak = 0;
    for (guint i = 0; i < wave->samples->len; i++)
        peak = MAX(peak, abs(wave_samples(wave)[i]));
    int doublings = 0;
    while (doublings < MOST && peak << (doublings + 1) <= INT16_MAX)
        doublings++;
    return doublings;
}

BakedSound *sound_from_wave(Wave *wave, SoundQuality quality)
{
    wave_reduce(wave, qualities[quality].hertz, qualities[quality].channels);
    BakedSound *sound = sound_new(wave);
    const int doublings = doublings_to_fill(wave);
    sound->record.gain = FIXED_ONE >> doublings;
    sound->record.voice_count = (uint32_t)wave->channels;
    sound->record.pitch = (uint32_t)wave->hertz * PACK_PITCH_UNIT;

    const Encoding encoding = sound->seconds > LONGEST_UNCOMPRESSED_SECONDS ? ENCODING_ADPCM
                              : wave->is_8_bits                             ? ENCODING_8_BITS
                                                : qualities[quality].encoding;
    const size_t length = wave_frames(wave);
    int16_t *samples = g_new(int16_t, length + 1);
    for (int channel = 0; channel < wave->channels; channel++) {
        const int16_t *source = wave_samples(wave) + channel;
        for (size_t i = 0; i <= length; i++)
            samples[i] =
                (int16_t)(source[(i < length ? i : wave->loop_start) * (size_t)wave->channels] *
                          (1 << doublings));
        sound_add_clip(sound, samples,
                       (PackClip){encoding, (uint32_t)length, (uint32_t)wave->loop_start,
                                  .loop_end = (uint32_t)wave_loop_end(wave)});
    }
    g_free(samples);
    return sound;
}
