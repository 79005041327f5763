/* A source is one of the things that make sound: the mixer, or the tunes.
 *
 * A game links a source, and the drivers behind it, only if it uses one of its calls, each of which
 * must call optional_keep(). */
#pragma once

#include "engine/audio/audio.h"
#include "kernel/memory/optional.h"
#include "kernel/sound/sound.h"

/* Interrupts call the last two, so a public call masks them while it changes a source. */
typedef struct {
    void (*open)(const SoundSetup *setup);

    /* With a card. `output` holds what the sources before it have made. */
    void (*render)(void *output, int frames);

    /* Without one. Optional. */
    void (*advance)(int ticks);
} SoundSource;

/* What sound_set_volumes() last asked for. */
AudioGains sound_gains(void);

/* `order` is from 1 to 8. */
#define SOUND_SOURCE(order) OPTIONAL(sound, order)
