/* The mixer: music and effects, added up into a sound card's frames.
 *
 * Open it, start sounds, and call mixer_render() whenever the card needs more. It allocates nothing
 * and never panics, so an interrupt handler may render, if no other call is under way. In the SSE2
 * tier mixer_render(), and no other call, uses the SSE registers and needs a stack aligned to 16
 * bytes. */
#pragma once

#include "engine/audio/track.h"
#include <tileboot/surface.h>

/* Music has two tracks, so that one piece can fade out while the next fades in. */
enum { MIXER_MUSIC_TRACKS = 2, MIXER_TRACKS = MIXER_MUSIC_TRACKS + SOUND_MAX_EFFECTS };

/* Each music track has as many voices as a song can use. The effects share a pool of twice that
 * many. */
enum { MIXER_EFFECT_VOICES = 2 * PACK_MAX_VOICES };

/* About 80 KB, so not for the stack. */
typedef struct {
    AudioFormat format;
    const AudioLoops *tier;
    Playback latest; /* the last handle given out; the first is 1 */
    Bus bus;
    Track tracks[MIXER_TRACKS];
    Voice music_voices[MIXER_MUSIC_TRACKS][PACK_MAX_VOICES], effect_voices[MIXER_EFFECT_VOICES];
} Mixer;

/* What to ask of a card that offers a choice. The base tier mixes in mono, whatever the format. */
static inline AudioFormat mixer_best_format(Tier tier)
{
    return tier == TIER_SSE2 ? (AudioFormat){44100, 2, 16} : (AudioFormat){22050, 1, 16};
}

void mixer_open(Mixer *mixer, AudioFormat format, Tier tier);

/* Overwrites `frames` frames, which may be any number. */
void mixer_render(Mixer *mixer, void *output, int frames);

/* These do what sound_start(), sound_change(), sound_stop() and music_start() promise. */
Playback mixer_start(Mixer *mixer, const Sound *sound, SoundStyle style);
void mixer_change(Mixer *mixer, Playback playback, SoundStyle style);
void mixer_stop(Mixer *mixer, Playback playback);
Playback mixer_start_music(Mixer *mixer, const Sound *sound, int fade_ticks);

/* For the sounds that are playing, and those to come. Both start at FIXED_ONE. */
void mixer_set_gains(Mixer *mixer, AudioGains gains);

/* Stops the music and looping effects that began after the playback `latest`: a scene's end. */
void mixer_stop_loops_after(Mixer *mixer, Playback latest);
