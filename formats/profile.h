/* What a game's profiler (kernel/profiler.c) tells the command. It sends records of one kind to a
 * debugging port, which QEMU copies into a file. Work is counted in instructions. */
#pragma once

#include <stdint.h>

enum {
    PROFILE_PORT = 0xE9,
    PROFILE_ICOUNT_SHIFT = 3, /* QEMU gives each instruction 2 to this power nanoseconds */
};

/* Without this game option, the profiler sends a ProfileFrame for each frame. With it, it sends
 * ProfileSamples. Its value is "INTERVAL,FRAME,INTERVAL": the instructions between samples, and
 * then one frame that has an interval of its own. */
#define PROFILE_SAMPLING "tileboot_sampling"
enum { PROFILE_INTERVAL_MIN = 1500, PROFILE_INTERVAL_MAX = 1000000 };

typedef struct {
    uint32_t work;         /* all but the mixing of sound */
    uint32_t mixing;       /* which goes by the clock, and so comes unevenly */
    uint32_t video_writes; /* of up to 16 bits, which is what an ISA card takes at once */
    uint32_t pixels;       /* in the rows from the first that was drawn in to the last */
    uint16_t tick_rate;
    uint8_t is_paged; /* it went to the scrolling display */
    uint8_t has_loaded;
} ProfileFrame;

typedef struct {
    uint32_t frame;        /* from 1 */
    uint32_t address;      /* of the instruction that was next */
    uint32_t game_address; /* the same, or within the game's call that led there; 0 if unknown */
    uint32_t is_mixing;
} ProfileSample;
