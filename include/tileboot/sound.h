/* The PC speaker. Nothing here waits: sound goes on as frames are presented.
 *
 * Tunes are in the notation of QBasic's PLAY:
 *     A-G   a note; then # or + (sharp) or - (flat), a length, and dots
 *     Nn    note 1 to 84, or 0 for a rest        Pn    a rest of length n
 *     On    octave 0 to 6; O2 A is 440 Hz        < >   an octave down, up
 *     Ln    length: 1 (whole) to 64              Tn    32 to 255 quarter notes a minute
 *     MN ML MS   normal, legato, staccato        MF MB ignored
 * The text is not copied, so it must last while it plays. A mistake in it panics, with
 * its place. */
#pragma once

#include <stdbool.h>

/* Effects: each replaces the last, and the music goes on unheard beneath it. */
void sound_tone(int hertz, int ticks);
void sound_play(const char *tune);

/* Repeats until it is replaced. NULL stops it. */
void sound_music(const char *tune);

void sound_mute(bool muted);
bool sound_is_muted(void);
