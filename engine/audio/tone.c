#include "engine/audio/tone.h"

#include <tileboot/geometry.h>

void tone_add(Tone *tone, AudioFormat format, void *output, int frames)
{
    const int frames_in_100_seconds = format.hertz * 100;
    if (tone->centihertz <= 0 || tone->centihertz >= frames_in_100_seconds / 2)
        return;
    const uint32_t step =
        (uint32_t)(((uint64_t)tone->centihertz << 32) / (uint32_t)frames_in_100_seconds);
    const int amplitude = fixed_to_int(TONE_AMPLITUDE * tone->gain);
    uint8_t *bytes = output;
    int16_t *words = output;
    uint32_t phase = tone->phase;
    for (int done = 0, count; done < frames; done += count, phase += (uint32_t)count * step) {
        const int value = phase <= INT32_MAX ? amplitude : -amplitude;
        /* up to the wave's next edge */
        count = int_min((int)((~phase & INT32_MAX) / step + 1), frames - done);
        const int first = done * format.channels, end = first + count * format.channels;
        if (format.bits == 8)
            for (int i = first; i < end; i++)
                bytes[i] = (uint8_t)int_clamp(bytes[i] + value / 256, 0, UINT8_MAX);
        else
            for (int i = first; i < end; i++)
                words[i] = (int16_t)audio_saturate(words[i] + value);
    }
    tone->phase = phase;
}
