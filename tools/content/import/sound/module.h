/* A tracker's module, as libxmp plays it: what each channel does in each step, and how it sounds.
 * A step is what trackers call a tick. */
#pragma once

#include "tools/content/import/sound/wave.h"
#include <xmp.h>

enum { MODULE_FULL_VOLUME = 128, MODULE_CENTRE = 128, MODULE_PERIOD_UNIT = 4096 };

typedef struct {
    uint32_t period;   /* see MODULE_PERIOD_UNIT; 428 plays a sample at the rate of C4 */
    uint32_t position; /* in the sample, at the step's start */
    uint8_t sample, volume, pan;
    bool is_surround; /* in the centre, with the right side inverted */
} ChannelState;

typedef struct {
    uint32_t start, frames; /* at PACK_SONG_HERTZ */
    int order, row, step_of_row;
} ModuleStep;

typedef struct {
    const struct xmp_module *contents;
    GArray *steps;   /* ModuleStep: once through, and then some seconds of the repeat */
    GArray *states;  /* ChannelState: each channel's, for each step */
    guint end_step;  /* the first step of the repeat */
    guint loop_step; /* the earlier one that it repeats */
    Wave wave;       /* once through, in stereo */
} Module;

static inline const ModuleStep *module_step(const Module *module, guint step)
{
    return &g_array_index(module->steps, ModuleStep, step);
}

static inline const ChannelState *module_state(const Module *module, guint step, int channel)
{
    return &g_array_index(module->states, ChannelState,
                          step * (guint)module->contents->chn + (guint)channel);
}

bool module_is_known(GBytes *bytes);

typedef struct {
    int song;           /* from 1; or 0 for the first, with a note if there are others */
    bool with_surround; /* without it, such channels are plainly in the centre */
} ModuleChoice;

/* False on a fault. */
bool module_read(Job *job, const char *path, GBytes *bytes, ModuleChoice choice, Module *module);
