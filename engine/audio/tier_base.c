/* The inner loops for a 486, where a multiplication takes up to 42 cycles. */
#include "engine/audio/loops.h"
#include "engine/base/compiler.h"

/* The rows of the volume table are spaced like floating-point numbers, 16 to each doubling, so a
 * quiet voice is as exact as a loud one: within 3%. */
enum { ROWS_PER_DOUBLING = 16, SMALLEST_GAIN_BITS = 3, GROUP = 8 };

static int gain_of_row(int row)
{
    const int doublings = row < ROWS_PER_DOUBLING ? 0 : row / ROWS_PER_DOUBLING - 1;
    return (row - doublings * ROWS_PER_DOUBLING) << (doublings + SMALLEST_GAIN_BITS);
}

static int row_of_gain(int gain)
{
    int row = 0;
    int halves = gain >> (SMALLEST_GAIN_BITS - 1);
    for (; halves >= 4 * ROWS_PER_DOUBLING; halves /= 2)
        row += ROWS_PER_DOUBLING;
    return row + (halves + 1) / 2;
}

static void prepare(Bus *bus)
{
    for (int row = 0; row < VOLUME_ROWS; row++) {
        const int gain = gain_of_row(row);
        for (int sample = INT8_MIN; sample <= INT8_MAX; sample++)
            bus->volumes[row][(uint8_t)sample] = (int16_t)(sample * gain >> (GAIN_BITS - 8));
    }
}

/* A position in the samples, or a step. The fraction fills its word, so that its carry moves the
 * whole part, and nothing needs shifting. */
typedef struct {
    uintptr_t whole; /* of a position: the sample's address, divided by its size */
    uint32_t fraction;
} Position;

/* Returns the high byte of the sample at `at`, and moves on. */
ALWAYS_INLINE uint8_t next_byte(Position *at, Position step, size_t sample_size)
{
    const uint8_t byte = *(const uint8_t *)(at->whole * sample_size + sample_size - 1);
    at->whole += step.whole + __builtin_add_overflow(at->fraction, step.fraction, &at->fraction);
    __asm__("" : "+r"(at->whole), "+r"(at->fraction)); /* or GCC keeps eight of each, in memory */
    return byte;
}

ALWAYS_INLINE void add_bytes(int32_t *sums, const int16_t *volumes, size_t sample_size,
                             const Run *run)
{
    const Position step = {run->step >> 16, run->step << 16};
    Position at = {(uintptr_t)run->samples / sample_size + (run->position >> 16),
                   run->position << 16};
    const int32_t *end = sums + run->count;
    for (int odd = run->count % GROUP; odd > 0; odd--)
        *sums++ += volumes[next_byte(&at, step, sample_size)];
    for (; sums < end; sums += GROUP) {
        UNROLL(8)
        for (int i = 0; i < GROUP; i++)
            sums[i] += volumes[next_byte(&at, step, sample_size)];
    }
}

/* Of a 16-bit sample, only the high byte is used. */
static void add(Bus *bus, const Run *run)
{
    const int16_t *volumes = bus->volumes[row_of_gain((run->gains[LEFT] + run->gains[RIGHT]) / 2)];
    int32_t *sums = bus->sums[0] + run->first;
    __asm__("" : "+r"(volumes)); /* or GCC adds the row's offset at each look-up */
    if (run->is_16_bits)
        add_bytes(sums, volumes, sizeof(int16_t), run);
    else
        add_bytes(sums, volumes, sizeof(int8_t), run);
}

ALWAYS_INLINE void write_frames(int32_t *sums, void *output, int frames, int channels, int bits)
{
    UNROLL(4)
    for (int i = 0; i < frames; i++) {
        int32_t value = sums[i];
        if (RARELY(value != (int16_t)value))
            value = audio_saturate(value);
        sums[i] = 0;
        for (int channel = 0; channel < channels; channel++) {
            if (bits == 8)
                ((uint8_t *)output)[i * channels + channel] =
                    (uint8_t)((value >> 8) + AUDIO_SILENCE_8_BITS);
            else
                ((int16_t *)output)[i * channels + channel] = (int16_t)value;
        }
    }
}

static void finish(Bus *bus, AudioFormat format, void *output, int frames)
{
    if (format.bits == 8 && format.channels == 1)
        write_frames(bus->sums[0], output, frames, 1, 8);
    else if (format.bits == 8)
        write_frames(bus->sums[0], output, frames, 2, 8);
    else if (format.channels == 1)
        write_frames(bus->sums[0], output, frames, 1, 16);
    else
        write_frames(bus->sums[0], output, frames, 2, 16);
}

const AudioLoops audio_loops_base = {prepare, add, finish};
