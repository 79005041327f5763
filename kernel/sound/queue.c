#include "kernel/sound/queue.h"

#include "kernel/time/clock.h"

#include <tileboot/geometry.h>

enum {
    LONGEST_TICKS = 2, /* between top-ups */
    MARGIN = 9 * CLOCK_MILLISECOND,
    BURST_MEMORY = 256, /* in top-ups */
    COARSE = 64,        /* counts of the clock, in which a second of frames does not overflow */
};

static int frames_in(const CardQueue *queue, Time time)
{
    const Time coarse = (time < CLOCK_HERTZ ? time : CLOCK_HERTZ) / COARSE;
    return (int)(coarse * (uint32_t)queue->hertz / (CLOCK_HERTZ / COARSE));
}

CardQueue queue_open(int size, int hertz, uint32_t position, Time now)
{
    return (CardQueue){.size = size, .hertz = hertz, .position = (int)position, .seen = now};
}

/* A real card fetches steadily. An emulated one fetches in bursts, as large as its host likes. */
void queue_observe(CardQueue *queue, uint32_t position, Time now)
{
    const int fetched = ((int)position - queue->position) & (queue->size - 1);
    const int expected = frames_in(queue, now - queue->seen);
    const int nearly_a_lap = queue->size - queue->size / 8;
    if (expected >= nearly_a_lap) {
        queue->length = 0;
    } else if (fetched >= nearly_a_lap && expected < queue->size / 2) {
        return; /* a misreading, a little behind the one before */
    } else {
        const int remembered = queue->burst - (queue->burst + BURST_MEMORY - 1) / BURST_MEMORY;
        queue->burst = int_max(remembered, fetched - expected);
        queue->length = int_max(queue->length - fetched, 0);
    }
    queue->position = (int)position;
    queue->seen = now;
}

QueueSpan queue_extend(CardQueue *queue)
{
    const int margin = int_max(frames_in(queue, MARGIN), queue->burst);
    const int wanted =
        int_min(frames_in(queue, LONGEST_TICKS * clock_tick()) + margin, queue->size * 3 / 4);
    const int first = (queue->position + queue->length) & (queue->size - 1);
    const int count = int_clamp(wanted - queue->length, 0, queue->size - first);
    queue->length += count;
    return (QueueSpan){first, count};
}
