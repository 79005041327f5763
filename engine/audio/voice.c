#include "engine/audio/voice.h"

#include "engine/audio/adpcm.h"
#include <tileboot/geometry.h>

/* ADPCM is decoded into a window on the stack. The margin is for the two samples kept from the last
 * run, and for those that a high pitch skips between runs. */
enum { WINDOW_SAMPLES = 512, WINDOW_MARGIN = 2 * (VOICE_MAX_STEP >> 32) + 4 };

static uint32_t sample_of(const Voice *voice)
{
    return (uint32_t)(voice->position >> 32);
}

void voice_start(Voice *voice, const PackClip *clip)
{
    voice->clip = clip;
    voice->position = 0;
    voice->adpcm = clip->first_state;
    voice->decoded = 0;
}

void voice_seek(Voice *voice, uint32_t sample)
{
    voice->position = (uint64_t)sample << 32;
    if (voice->clip && sample >= voice->clip->length)
        voice->clip = NULL;
}

/* Shortens a run so that it stays within the next `limit` samples. */
static void limit_run(Run *run, uint32_t limit)
{
    if ((run->position + (uint32_t)(run->count - 1) * run->step) >> 16 >= limit)
        run->count = (int)(((limit << 16) - run->position + run->step - 1) / run->step);
}

static void decode_run(Voice *voice, Run *run, int16_t *window)
{
    limit_run(run, WINDOW_SAMPLES - WINDOW_MARGIN);
    const uint32_t last =
        sample_of(voice) + ((run->position + (uint32_t)(run->count - 1) * run->step) >> 16) + 1;
    const int count = (int)(last + 1 - voice->decoded);
    window[0] = voice->previous[0];
    window[1] = voice->previous[1];
    run->samples = window + (sample_of(voice) + 2 - voice->decoded);
    adpcm_decode(&voice->adpcm, pack_items(&voice->clip->data), voice->decoded, count, window + 2);
    voice->decoded = last + 1;
    voice->previous[0] = window[count];
    voice->previous[1] = window[count + 1];
}

static void pass_end(Voice *voice, uint32_t end, bool loops)
{
    const PackClip *clip = voice->clip;
    if (!loops || clip->loop_start == clip->length) {
        voice->clip = NULL;
        return;
    }
    const uint32_t beyond = (sample_of(voice) - end) % (clip->loop_end - clip->loop_start);
    voice->position = (uint64_t)(clip->loop_start + beyond) << 32 | (uint32_t)voice->position;
    voice->adpcm = clip->loop_state;
    voice->decoded = clip->loop_start;
}

void voice_mix(Voice *voice, const AudioLoops *tier, Bus *bus, int frames, bool loops)
{
    int16_t window[WINDOW_SAMPLES];
    for (int done = 0; done < frames && voice->clip;) {
        const PackClip *clip = voice->clip;
        Run run = {.is_16_bits = clip->encoding != ENCODING_8_BITS,
                   .position = (uint32_t)voice->position >> 16,
                   .step = (uint32_t)(voice->step >> 16),
                   .first = done,
                   .count = frames - done,
                   .gains = {voice->gains[LEFT], voice->gains[RIGHT]}};
        /* A voice that is told to loop when it is already past the loop plays to the end first. */
        const uint32_t end =
            loops && sample_of(voice) < clip->loop_end ? clip->loop_end : clip->length;
        limit_run(&run, end - sample_of(voice));
        if (clip->encoding == ENCODING_ADPCM)
            decode_run(voice, &run, window);
        else
            run.samples =
                (const char *)pack_items(&clip->data) + (sample_of(voice) << run.is_16_bits);
        if (run.gains[LEFT] != 0 || run.gains[RIGHT] != 0)
            tier->add(bus, &run);
        done += run.count;
        voice->position += voice->step * (uint32_t)run.count;
        if (sample_of(voice) >= end)
            pass_end(voice, end, loops);
    }
}

/* The voice's present sample. It is 0 at the start of a clip, so that the clip's own attack is not
 * smoothed away. */
static int value_of(const Voice *voice)
{
    if (!voice->clip || voice->position == 0)
        return 0;
    const void *samples = pack_items(&voice->clip->data);
    switch ((Encoding)voice->clip->encoding) {
    case ENCODING_8_BITS:
        return ((const int8_t *)samples)[sample_of(voice)] * 256;
    case ENCODING_16_BITS:
        return ((const int16_t *)samples)[sample_of(voice)];
    case ENCODING_ADPCM:
        return voice->adpcm.value;
    }
    return 0;
}

/* The bound keeps the sums from overflowing, whatever a song's commands are. */
static void add_click(const Voice *voice, Bus *bus, int value)
{
    enum { MOST = 1 << 24 };
    for (int side = LEFT; side <= RIGHT && value != 0; side++) {
        const int click = value * voice->gains[side] >> (GAIN_BITS - SUM_BITS);
        bus->clicks[side] = int_clamp(bus->clicks[side] + click, -MOST, MOST);
    }
}

void voice_leave(const Voice *voice, Bus *bus)
{
    add_click(voice, bus, value_of(voice));
}

void voice_enter(const Voice *voice, Bus *bus)
{
    add_click(voice, bus, -value_of(voice));
}
