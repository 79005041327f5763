/* Music and effects. Nothing here waits, and nothing that a game can read depends on whether the PC
 * has a sound card.
 *
 *     To play          a sound file or a module     a tune of beeps, from text such as "C D E"
 *     an effect        sound_start()                sound_play(), sound_tone()
 *     music            music_start()                sound_music()
 *
 *     const Sound *jump = sound_load("jump");
 *     music_start(sound_load("theme"), 0);
 *     sound_start(jump, (SoundStyle){0});
 *     sound_start(jump, (SoundStyle){.volume = -6, .pan = 50, .pitch = 1200});
 *
 * A scene's end stops the music and the looping effects that it started. Its other effects play to
 * their ends, and its tunes go on. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A sound file or a tracker's module, from sound_load(). Either can be music or an effect. */
typedef struct PackSound Sound;

/* One playing of a sound. Calls ignore one that has ended, and 0, which is never one. */
typedef uint32_t Playback;

enum { SOUND_MAX_EFFECTS = 16, SOUND_SILENT = -96, SOUND_PAN_MAX = 100, SOUND_PITCH_MAX = 3600 };

/* All zeros plays a sound once, as it is. A value out of range counts as the nearest in it. */
typedef struct {
    int volume; /* in decibels, from 0 down to SOUND_SILENT: -6 is half the amplitude */
    int pan;    /* from -100, the left only, to 100, the right only */
    int pitch;  /* in cents, and the speed goes with it: 1200 is an octave up */
    bool loops;
} SoundStyle;

/* Plays an effect. With SOUND_MAX_EFFECTS playing, or 128 channels of them, the oldest gives way;
 * one that loops is the last to. */
Playback sound_start(const Sound *sound, SoundStyle style);

/* These take music too, which loops whatever the style says. */
void sound_change(Playback playback, SoundStyle style);
void sound_stop(Playback playback);

/* Plays music, which repeats until it is replaced. Over `fade_ticks`, it fades in and the music
 * before it fades out. NULL is silence. */
Playback music_start(const Sound *sound, int fade_ticks);

enum { SOUND_VOLUME_MAX = 100 };

/* The player's two volumes, as sliders give them: from 0, silence, to SOUND_VOLUME_MAX, as at boot.
 * Halfway is 12 decibels down. They hold for all that is playing or will play, in every scene and
 * on top of each sound's own style. Tunes follow them, though the PC speaker is only on or off. */
void sound_set_volumes(int music, int effects);

enum { SOUND_OUTLINE_SIZE = 256 };

/* 255 is full scale. */
typedef struct {
    uint8_t peak, average;
} SoundLevel;

typedef struct {
    const char *title;         /* from the file, or "" */
    int ticks;                 /* once through */
    int loop_tick;             /* where it goes on from when it repeats */
    const SoundLevel *outline; /* its waveform, in SOUND_OUTLINE_SIZE equal parts */
    int loop_end_tick; /* where it goes back from: `ticks`, unless its file's loop ends earlier */
} SoundInfo;

SoundInfo sound_info(const Sound *sound);

/* Tunes are square waves, played by the sound card or, without one, by the PC speaker. They are in
 * the notation of QBasic's PLAY:
 *     A-G   a note; then # or + (sharp) or - (flat), a length, and dots
 *     Nn    note 1 to 84, or 0 for a rest        Pn    a rest of length n
 *     On    octave 0 to 6; O2 A is 440 Hz        < >   an octave down, up
 *     Ln    length: 1 (whole) to 64              Tn    32 to 255 quarter notes a minute
 *     MN ML MS   normal, legato, staccato        MF MB ignored
 * The text is not copied, so it must last while it plays. A mistake in it panics, with
 * its place. */

/* A beep, or a tune, once. To play a sound file, call sound_start() instead. Each replaces the
 * last, and the tune of sound_music() goes on unheard beneath it. */
void sound_tone(int hertz, int ticks);
void sound_play(const char *tune);

/* A tune that repeats until it is replaced; NULL stops it. For a file, call music_start(). */
void sound_music(const char *tune);

/* Of sounds and tunes alike. They go on unheard. */
void sound_mute(bool muted);
bool sound_is_muted(void);
