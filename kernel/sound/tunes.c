/* The calls that play tunes: two voices for one square wave. Through a card, notes change at their
 * exact times. On the speaker they change with ticks, but their times add up exactly. */
#include "drivers/sound/speaker.h"
#include "engine/audio/tone.h"
#include "engine/base/rate.h"
#include "kernel/cpu/cpu.h"
#include "kernel/sound/output.h"
#include "kernel/sound/source.h"
#include "kernel/sound/tune.h"

#include <tileboot/system.h>

/* In microseconds, as are all times here. */
enum { SECOND = 1000000 };

enum { TONE_HERTZ_MAX = 32767, TONE_TICKS_PER_NOTE = 1000 };

typedef struct {
    bool playing, repeats;
    bool is_new; /* the speaker has not yet had it */
    Tune tune;
    int tone_ticks; /* what sound_tone() has left after this note */
    Note note;
    int elapsed; /* of the note */
} TuneVoice;

static TuneVoice music, effect;

static int tick_length(void)
{
    return (SECOND + tick_rate / 2) / tick_rate;
}

/* A mistake here ends the tune: the game has changed its text since start_tune() read it. */
static bool take_note(TuneVoice *voice)
{
    if (voice->tone_ticks > 0) {
        const int ticks = int_min(voice->tone_ticks, TONE_TICKS_PER_NOTE);
        voice->tone_ticks -= ticks;
        voice->note.microseconds = ticks * tick_length();
        return true;
    }
    Complaint complaint;
    TuneStatus status = tune_next(&voice->tune, &voice->note, &complaint);
    if (status == TUNE_END && voice->repeats) {
        voice->tune = tune_open(voice->tune.text);
        status = tune_next(&voice->tune, &voice->note, &complaint);
    }
    return status == TUNE_NOTE;
}

static void advance_voice(TuneVoice *voice, int time)
{
    if (voice->playing)
        voice->elapsed += time;
    while (voice->playing && voice->elapsed >= voice->note.microseconds) {
        voice->elapsed -= voice->note.microseconds;
        voice->playing = take_note(voice);
    }
}

static Fixed gain_of(const TuneVoice *voice)
{
    return voice == &music ? sound_gains().music : sound_gains().effects;
}

/* An effect that the player has silenced leaves no hole in the music. */
static const TuneVoice *heard_voice(void)
{
    return effect.playing && (gain_of(&effect) > 0 || !music.playing) ? &effect : &music;
}

/* A gap shorter than a tick is stretched to one, or repeated notes would run together. */
static int speaker_pitch(const TuneVoice *voice)
{
    const Note *note = &voice->note;
    const int gap =
        note->silent_microseconds > 0 ? int_max(note->silent_microseconds, tick_length()) : 0;
    const bool in_gap =
        voice->elapsed >= tick_length() && note->microseconds - voice->elapsed <= gap;
    return voice->playing && !in_gap ? note->centihertz : 0;
}

static void advance_speaker(int ticks)
{
    advance_voice(&effect, effect.is_new ? 0 : ticks * tick_length());
    advance_voice(&music, music.is_new ? 0 : ticks * tick_length());
    effect.is_new = music.is_new = false;
    const TuneVoice *voice = heard_voice();
    speaker_set(sound_is_muted() || gain_of(voice) == 0 ? 0 : speaker_pitch(voice));
}

/* Goes in pieces of a tick at most, in each of which the pitch holds. */
static void render(void *output, int frames)
{
    static Tone tone;
    static int spare; /* less than a microsecond, times the rate */
    const AudioFormat format = output_format();
    for (int done = 0; done < frames && heard_voice()->playing;) {
        const TuneVoice *voice = heard_voice();
        const int left = voice->note.microseconds - voice->elapsed;
        const int sounding = left - voice->note.silent_microseconds;
        const int time = int_min(sounding > 0 ? sounding : left, tick_length());
        const int count = int_min(time * format.hertz / SECOND + 1, frames - done);
        tone.centihertz = sounding > 0 ? voice->note.centihertz : 0;
        tone.gain = gain_of(voice);
        tone_add(&tone, format, (uint8_t *)output + audio_bytes(format, done), count);
        done += count;

        spare += count * SECOND;
        advance_voice(&effect, spare / format.hertz);
        advance_voice(&music, spare / format.hertz);
        spare %= format.hertz;
    }
}

static const SoundSource source SOUND_SOURCE(2) = {output_open, render, advance_speaker};

static void replace(TuneVoice *voice, TuneVoice next)
{
    optional_keep(&source);
    next.is_new = true;
    next.playing = take_note(&next) && (next.repeats || !sound_is_hushed());
    const bool were_enabled = cpu_mask_interrupts();
    *voice = next;
    cpu_restore_interrupts(were_enabled);
}

/* A mistake should show at once, and not minutes into the game. */
static void start_tune(TuneVoice *voice, const char *text, bool repeats)
{
    const Tune tune = tune_open(text ? text : "");
    Tune rehearsal = tune;
    Note note;
    Complaint complaint;
    for (TuneStatus status; (status = tune_next(&rehearsal, &note, &complaint)) != TUNE_END;)
        if (status == TUNE_BAD)
            panic("a mistake in a tune, %s", complaint.text);
    replace(voice, (TuneVoice){.tune = tune, .repeats = repeats});
}

void sound_tone(int hertz, int ticks)
{
    const Note note = {.centihertz = int_clamp(hertz, 0, TONE_HERTZ_MAX) * 100};
    replace(&effect, (TuneVoice){.tune = tune_open(""), .tone_ticks = ticks, .note = note});
}

void sound_play(const char *tune)
{
    start_tune(&effect, tune, false);
}

void sound_music(const char *tune)
{
    start_tune(&music, tune, true);
}
