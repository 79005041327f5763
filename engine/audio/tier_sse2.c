/* The inner loops, eight frames at a time. One pmaddwd interpolates four frames, and another
 * applies a gain to them. */
#include "engine/audio/loops.h"

#include "engine/base/compiler.h"
#include <emmintrin.h>

enum { LANES = 4, GROUP = 8, WEIGHT_BITS = 14, WEIGHT_ONE = 1 << WEIGHT_BITS, CLICK_DECAY = 16 };

/* A sample and the one after it. */
typedef int16_t PairOfBytes __attribute__((aligned(1), may_alias));
typedef int32_t PairOfWords __attribute__((aligned(2), may_alias));

ALWAYS_INLINE uint32_t next_index(uint32_t *position, uint32_t step)
{
    __asm__("" : "+r"(*position)); /* or GCC keeps eight positions, in memory */
    const uint32_t index = *position >> 16;
    *position += step;
    return index;
}

ALWAYS_INLINE __m128i four_pairs_of_words(const int16_t *samples, uint32_t *position, uint32_t step)
{
    __m128i pairs[LANES];
    UNROLL(4)
    for (int i = 0; i < LANES; i++)
        pairs[i] = _mm_cvtsi32_si128(*(const PairOfWords *)(samples + next_index(position, step)));
    return _mm_unpacklo_epi64(_mm_unpacklo_epi32(pairs[0], pairs[1]),
                              _mm_unpacklo_epi32(pairs[2], pairs[3]));
}

ALWAYS_INLINE __m128i eight_pairs_of_bytes(const int8_t *samples, uint32_t *position, uint32_t step)
{
    __v8hi pairs = {0};
    UNROLL(8)
    for (int i = 0; i < GROUP; i++)
        pairs[i] = *(const PairOfBytes *)(samples + next_index(position, step));
    return (__m128i)pairs;
}

ALWAYS_INLINE void add_four(int32_t *sums, __m128i values, __m128i gain)
{
    const __m128i scaled = _mm_srai_epi32(_mm_madd_epi16(values, gain), GAIN_BITS - SUM_BITS);
    _mm_storeu_si128((__m128i *)sums, _mm_add_epi32(_mm_loadu_si128((__m128i *)sums), scaled));
}

/* `fractions` has the low 16 bits of each frame's position. */
ALWAYS_INLINE void add_group(int32_t *left, const __m128i pairs[2], __m128i fractions,
                             const __m128i gains[2])
{
    const __m128i later = _mm_srli_epi16(fractions, 16 - WEIGHT_BITS);
    const __m128i earlier = _mm_sub_epi16(_mm_set1_epi16(WEIGHT_ONE), later);
    const __m128i weights[2] = {_mm_unpacklo_epi16(earlier, later),
                                _mm_unpackhi_epi16(earlier, later)};
    UNROLL(2)
    for (int half = 0; half < 2; half++, left += LANES) {
        const __m128i values =
            _mm_srai_epi32(_mm_madd_epi16(pairs[half], weights[half]), WEIGHT_BITS);
        add_four(left, values, gains[LEFT]);
        add_four(left + BLOCK_FRAMES, values, gains[RIGHT]);
    }
}

ALWAYS_INLINE void add_groups(int32_t *left, const Run *run, bool is_16_bits)
{
    const void *samples = run->samples;
    const uint32_t step = run->step;
    uint32_t position = run->position;
    const __m128i gains[2] = {_mm_set1_epi32(run->gains[LEFT]), _mm_set1_epi32(run->gains[RIGHT])};
    const __m128i steps = _mm_set1_epi16((int16_t)step);
    __m128i fractions =
        _mm_add_epi16(_mm_set1_epi16((int16_t)position),
                      _mm_mullo_epi16(steps, _mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7)));
    for (const int32_t *end = left + (run->count & -GROUP); left < end; left += GROUP) {
        __m128i pairs[2];
        if (is_16_bits) {
            pairs[0] = four_pairs_of_words(samples, &position, step);
            pairs[1] = four_pairs_of_words(samples, &position, step);
        } else {
            const __m128i bytes = eight_pairs_of_bytes(samples, &position, step);
            pairs[0] = _mm_unpacklo_epi8(_mm_setzero_si128(), bytes);
            pairs[1] = _mm_unpackhi_epi8(_mm_setzero_si128(), bytes);
        }
        add_group(left, pairs, fractions, gains);
        fractions = _mm_add_epi16(fractions, _mm_mullo_epi16(steps, _mm_set1_epi16(GROUP)));
    }
}

static int sample_at(const Run *run, uint32_t index)
{
    return run->is_16_bits ? ((const int16_t *)run->samples)[index]
                           : ((const int8_t *)run->samples)[index] * 256;
}

static void add(Bus *bus, const Run *run)
{
    int32_t *left = (int32_t *)bus->sums + run->first;
    if (run->is_16_bits)
        add_groups(left, run, true);
    else
        add_groups(left, run, false);

    for (int i = run->count & -GROUP; i < run->count; i++) {
        const uint32_t position = run->position + (uint32_t)i * run->step;
        const int later = (uint16_t)position >> (16 - WEIGHT_BITS);
        const int value = (sample_at(run, position >> 16) * (WEIGHT_ONE - later) +
                           sample_at(run, (position >> 16) + 1) * later) >>
                          WEIGHT_BITS;
        for (int side = LEFT; side <= RIGHT; side++)
            bus->sums[side][run->first + i] += value * run->gains[side] >> (GAIN_BITS - SUM_BITS);
    }
}

/* Spreads a jump in the output over the next millisecond or two, so that no click is heard. */
static void smooth_click(int32_t *sums, int32_t *click, int frames)
{
    int32_t rest = *click;
    for (int i = 0; i < frames && rest / CLICK_DECAY != 0; i++) {
        sums[i] += rest;
        rest -= rest / CLICK_DECAY;
    }
    *click = rest;
}

ALWAYS_INLINE __m128i take_four(int32_t *sums)
{
    const __m128i values = _mm_srai_epi32(_mm_loadu_si128((__m128i *)sums), SUM_BITS);
    _mm_storeu_si128((__m128i *)sums, _mm_setzero_si128());
    return values;
}

static void finish(Bus *bus, AudioFormat format, void *output, int frames)
{
    int32_t *left = bus->sums[LEFT], *right = bus->sums[RIGHT];
    smooth_click(left, &bus->clicks[LEFT], frames);
    smooth_click(right, &bus->clicks[RIGHT], frames);
    int i = 0;
    for (; format.channels == 2 && format.bits == 16 && i + LANES <= frames; i += LANES) {
        const __m128i lefts = take_four(left + i), rights = take_four(right + i);
        _mm_storeu_si128(
            (__m128i *)((int32_t *)output + i),
            _mm_packs_epi32(_mm_unpacklo_epi32(lefts, rights), _mm_unpackhi_epi32(lefts, rights)));
    }
    for (; i < frames; i++) {
        for (int channel = 0; channel < format.channels; channel++) {
            const int32_t sum =
                format.channels == 2 ? bus->sums[channel][i] : (left[i] + right[i]) / 2;
            const int value = audio_saturate(sum >> SUM_BITS);
            const int at = i * format.channels + channel;
            if (format.bits == 8)
                ((uint8_t *)output)[at] = (uint8_t)((value >> 8) + AUDIO_SILENCE_8_BITS);
            else
                ((int16_t *)output)[at] = (int16_t)value;
        }
        left[i] = right[i] = 0;
    }
}

const AudioLoops audio_loops_sse2 = {NULL, add, finish};
