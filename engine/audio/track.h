/* A track plays one sound: it obeys a song's commands, and applies a style to the voices. */
#pragma once

#include "engine/audio/voice.h"
#include <tileboot/fixed.h>

enum { FADE_FULL = 1 << 30 };

typedef struct {
    const PackSound *sound; /* NULL while it is free */
    Playback playback;
    Bus *bus;

    bool loops;
    Fixed volumes[2];      /* the style's volume and pan, and the sound's gain */
    Fixed master;          /* the player's volume, for music or for effects */
    Fixed heard[2];        /* `volumes` times `master` and `fade` */
    uint64_t step_scale;   /* a voice's step is its pitch times this, 48.16 */
    uint32_t wait_scale;   /* the mixer's frames for each of a song's, 8.24 */
    int32_t fade, fade_by; /* 0 to FADE_FULL, and its change with each frame */

    uint32_t next_command;
    uint32_t next_repeated, repeats_left; /* what is left of a COMMAND_REPEAT */
    uint32_t wait, wait_fraction;         /* frames until the next command */
    Voice *voices;                        /* as many as the sound has */
} Track;

/* The track must be free, and keeps its master volume. Give it a style before it is mixed. */
void track_start(Track *track, Bus *bus, Voice *voices, const PackSound *sound, Playback playback);
void track_set_style(Track *track, SoundStyle style, int hertz);
void track_set_master(Track *track, Fixed master);
void track_stop(Track *track);

/* A fade in starts from silence. A fade out starts from the present volume, and ends by stopping
 * the track. */
void track_fade_in(Track *track, int frames);
void track_fade_out(Track *track, int frames);

/* Obeys the commands that are due. Returns how many frames, at most `frames`, can be mixed before
 * the next command or step of a fade. */
int track_prepare(Track *track, int frames);

void track_mix(Track *track, const AudioLoops *tier, int frames);
