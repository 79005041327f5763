#include "engine/audio/adpcm.h"

#include "engine/audio/audio.h"
#include <tileboot/geometry.h>

enum { CODE_BITS = 4, CODE_NEGATIVE = 8, CODE_SIZE = 7 };

static const uint16_t steps[PACK_ADPCM_STEPS] = {
    7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
    25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
    88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
    307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
    1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
    3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
    12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};

static inline AdpcmState after(AdpcmState state, unsigned code)
{
    static const int8_t step_changes[CODE_SIZE + 1] = {-1, -1, -1, -1, 2, 4, 6, 8};
    const int size = (int)(code & CODE_SIZE);
    const int change = (2 * size + 1) * steps[state.step] >> 3;
    return (AdpcmState){
        (int16_t)audio_saturate(state.value + (code & CODE_NEGATIVE ? -change : change)),
        (uint16_t)int_clamp(state.step + step_changes[size], 0, PACK_ADPCM_STEPS - 1)};
}

void adpcm_decode(AdpcmState *state, const uint8_t *data, uint32_t first, int count,
                  int16_t *samples)
{
    AdpcmState now = *state;
    for (uint32_t i = first; i < first + (uint32_t)count; i++) {
        now = after(now, data[i / 2] >> i % 2 * CODE_BITS);
        *samples++ = now.value;
    }
    *state = now;
}

uint8_t adpcm_encode(AdpcmState *state, int sample)
{
    const int change = sample - state->value;
    const int size = int_min((change < 0 ? -change : change) * 4 / steps[state->step], CODE_SIZE);
    const uint8_t code = (uint8_t)(size | (change < 0 ? CODE_NEGATIVE : 0));
    *state = after(*state, code);
    return code;
}
