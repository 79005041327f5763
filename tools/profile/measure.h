/* tools/profile: where a game's time goes. measure.h replays it in QEMU, which counts instructions;
 * shares.h charges them to the game's lines; estimate.h turns them into frames a second on a 486.
 *
 * A game is replayed up to three times. Twice its work is counted, once with each of a VGA's
 * displays. Then it is sampled, which adds work of its own. */
#pragma once

#include "formats/profile.h"
#include "tools/emulator/qemu.h"

/* One replay's counts. The means and the worst are of the frames that are played: see below. */
typedef struct {
    GArray *frames; /* ProfileFrame, from frame 1 */
    GArray *played; /* the same, less those that were loading */
    double work, mixing, video_writes, pixels;
    uint32_t worst_frame, longest_load; /* frame numbers; the second may be 0, for none */
    uint32_t median_work;
} Counts;

typedef struct {
    Counts scrolling; /* with the display that a slow bus gets, if the game has a choice */
    Counts plain;     /* in mode 13h; all zero if the game cannot have that */
    GArray *samples;  /* ProfileSample, of the first replay's frames */
    uint32_t interval, worst_interval; /* instructions that a sample stands for */
} Measurement;

/* The disk's kernel must have the profiler. Prints the game's log once, and fails on a panic or a
 * hang. `video` is the game's own boot option. */
Measurement measure_game(const QemuOptions *options, const Disk *disk, VideoChoice video);

/* False for a frame that was loading: the first two, and any that took memory and over twice the
 * usual work. Those say nothing about how a game plays. */
bool counts_is_played(const Counts *counts, uint32_t frame);

static inline const ProfileFrame *counts_frame(const Counts *counts, uint32_t frame)
{
    return &g_array_index(counts->frames, ProfileFrame, frame - 1);
}
