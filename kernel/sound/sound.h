/* kernel/sound plays a game's sounds (playbacks.c) and tunes (tunes.c), by its own clock, through a
 * card (output.h) or the PC speaker. This header is the kernel's side of <tileboot/sound.h>.
 *
 * Each frame's work ends by mixing what the card has used up. If the game is late, an interrupt
 * does that instead, but never while a frame waits for the retrace. */
#pragma once

#include "drivers/drivers.h"
#include "formats/options.h"

#include <tileboot/sound.h>

typedef struct {
    SoundChoice choice;
    const Services *services;
} SoundSetup;

/* Looks for a card, if the game has any call that makes a sound. */
void sound_init(const SoundSetup *setup);

/* Call just before the wait for a frame's turn. */
void sound_mix(void);

/* Call once the frame is shown, with the ticks since the one before. */
void sound_advance(int ticks);

/* For frames that are hurried through. Meanwhile nothing is heard, music stands still, and effects
 * and fades are over as soon as they start, or they would all be heard afterwards. */
void sound_hush(bool hushed);
bool sound_is_hushed(void);

/* At once. Call with interrupts masked: sound goes on once they are not. */
void sound_silence(void);
