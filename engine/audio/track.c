#include "engine/audio/track.h"

#include "engine/base/platform.h"
#include "engine/base/rate.h"
#include <tileboot/geometry.h>

enum { FADE_STEP_FRAMES = 256 };
enum { WAIT_BITS = 24, CENTS_PER_OCTAVE = 1200, MILLIBELS_PER_DOUBLING = 602 };

/* 2 to the power of `numerator` / `denominator`, within 0.02%, and exact for whole powers. */
static Fixed power_of_2(int numerator, int denominator)
{
    enum { LINEAR = 45600, SQUARE = 14752, CUBE = FIXED_ONE - LINEAR - SQUARE };
    const Fixed exponent = numerator * FIXED_ONE / denominator;
    const Fixed x = exponent & (FIXED_ONE - 1);
    const Fixed mantissa =
        FIXED_ONE + fixed_multiply(x, LINEAR + fixed_multiply(x, SQUARE + fixed_multiply(x, CUBE)));
    const int whole = fixed_to_int(exponent);
    return whole < 0 ? mantissa >> -whole : mantissa << whole;
}

static void set_pitch(const Track *track, Voice *voice, uint32_t pitch)
{
    const uint64_t step = pitch * track->step_scale >> 16;
    voice->pitch = pitch;
    voice->step = step < VOICE_MIN_STEP   ? VOICE_MIN_STEP
                  : step > VOICE_MAX_STEP ? VOICE_MAX_STEP
                                          : step;
}

static void set_levels(const Track *track, Voice *voice, uint32_t levels)
{
    voice_leave(voice, track->bus);
    voice->levels = levels;
    for (int side = LEFT; side <= RIGHT; side++, levels >>= PACK_LEVEL_BITS) {
        const int level = (int)(levels & PACK_FULL_LEVEL);
        voice->gains[side] = (level + (level == PACK_FULL_LEVEL)) * track->heard[side] >>
                             (PACK_LEVEL_BITS + FIXED_SHIFT - GAIN_BITS);
    }
    if (voice->levels & PACK_SURROUND && track->bus->is_stereo)
        voice->gains[RIGHT] = -voice->gains[RIGHT];
    voice_enter(voice, track->bus);
}

static void apply_volumes(Track *track)
{
    const Fixed gain = fixed_multiply(track->master, track->fade / (FADE_FULL / FIXED_ONE));
    for (int side = LEFT; side <= RIGHT; side++)
        track->heard[side] = fixed_multiply(track->volumes[side], gain);
    for (uint32_t i = 0; i < track->sound->voice_count; i++)
        set_levels(track, &track->voices[i], track->voices[i].levels);
}

static bool is_song(const Track *track)
{
    return track->sound->commands.count > 0;
}

void track_start(Track *track, Bus *bus, Voice *voices, const PackSound *sound, Playback playback)
{
    *track =
        (Track){sound, playback, bus, .master = track->master, .fade = FADE_FULL, .voices = voices};
    memset(voices, 0, sound->voice_count * sizeof *voices);
    const uint32_t last = sound->voice_count - 1;
    for (uint32_t i = 0; i <= last && !is_song(track); i++) {
        Voice *voice = &track->voices[i];
        voice_start(voice, (const PackClip *)pack_items(&sound->clips) + i);
        voice->pitch = sound->pitch;
        voice->levels =
            (i == 0 ? PACK_FULL_LEVEL : 0) | (i == last ? PACK_FULL_LEVEL << PACK_LEVEL_BITS : 0);
    }
}

void track_set_style(Track *track, SoundStyle style, int hertz)
{
    const int decibels = int_clamp(style.volume, SOUND_SILENT, 0);
    const int pan = int_clamp(style.pan, -SOUND_PAN_MAX, SOUND_PAN_MAX);
    const Fixed volume = fixed_multiply(power_of_2(decibels * 100, MILLIBELS_PER_DOUBLING),
                                        (Fixed)track->sound->gain);
    const uint32_t speed = (uint32_t)power_of_2(
        int_clamp(style.pitch, -SOUND_PITCH_MAX, SOUND_PITCH_MAX), CENTS_PER_OCTAVE);
    track->loops = style.loops;
    track->volumes[LEFT] = volume * (SOUND_PAN_MAX - int_max(pan, 0)) / SOUND_PAN_MAX;
    track->volumes[RIGHT] = volume * (SOUND_PAN_MAX + int_min(pan, 0)) / SOUND_PAN_MAX;
    track->step_scale = ((uint64_t)speed << 32) / (uint32_t)(hertz * PACK_PITCH_UNIT);
    track->wait_scale =
        (uint32_t)(((uint64_t)hertz << (WAIT_BITS + FIXED_SHIFT)) / PACK_SONG_HERTZ / speed);
    for (uint32_t i = 0; i < track->sound->voice_count; i++)
        set_pitch(track, &track->voices[i], track->voices[i].pitch);
    apply_volumes(track);
}

void track_set_master(Track *track, Fixed master)
{
    const bool is_changed = master != track->master;
    track->master = master;
    if (is_changed && track->sound)
        apply_volumes(track);
}

void track_stop(Track *track)
{
    for (uint32_t i = 0; track->sound && i < track->sound->voice_count; i++)
        voice_leave(&track->voices[i], track->bus);
    track->sound = NULL;
}

void track_fade_in(Track *track, int frames)
{
    if (frames > 0) {
        track->fade = 0;
        track->fade_by = FADE_FULL / frames;
        apply_volumes(track);
    }
}

void track_fade_out(Track *track, int frames)
{
    if (frames > 0)
        track->fade_by = -int_max(track->fade / frames, 1);
    else
        track_stop(track);
}

static void obey(Track *track, PackCommand command)
{
    Voice *voice = &track->voices[command.kind == COMMAND_REPEAT ? 0 : command.voice];
    switch ((CommandKind)command.kind) {
    case COMMAND_WAIT: {
        const uint64_t time = (uint64_t)command.value * track->wait_scale + track->wait_fraction;
        track->wait = (uint32_t)(time >> WAIT_BITS);
        track->wait_fraction = time % (1 << WAIT_BITS);
        break;
    }
    case COMMAND_START:
        voice_leave(voice, track->bus);
        voice_start(voice, (const PackClip *)pack_items(&track->sound->clips) + command.value);
        break;
    case COMMAND_SEEK:
        voice_leave(voice, track->bus);
        voice_seek(voice, command.value);
        voice_enter(voice, track->bus);
        break;
    case COMMAND_PITCH:
        set_pitch(track, voice, command.value);
        break;
    case COMMAND_LEVELS:
        set_levels(track, voice, command.value);
        break;
    case COMMAND_STOP:
        voice_leave(voice, track->bus);
        voice->clip = NULL;
        break;
    case COMMAND_REPEAT:
        track->next_repeated = command.value;
        track->repeats_left = command.voice;
        break;
    }
}

int track_prepare(Track *track, int frames)
{
    const PackSound *sound = track->sound;
    if (track->fade_by != 0)
        frames = int_min(frames, FADE_STEP_FRAMES);
    if (!is_song(track))
        return frames;
    const PackCommand *commands = pack_items(&sound->commands);
    while (track->wait == 0) {
        if (track->repeats_left > 0) {
            track->repeats_left--;
            obey(track, commands[track->next_repeated++]);
            continue;
        }
        if (!track->loops && track->next_command >= sound->end_command) {
            track_stop(track);
            return frames;
        }
        if (track->next_command == sound->commands.count)
            track->next_command = sound->loop_command;
        obey(track, commands[track->next_command++]);
    }
    return int_min(frames, (int)track->wait);
}

static void advance_fade(Track *track, int frames)
{
    const int64_t fade = track->fade + (int64_t)track->fade_by * frames;
    if (fade <= 0) {
        track_stop(track);
        return;
    }
    track->fade = fade < FADE_FULL ? (int32_t)fade : FADE_FULL;
    if (track->fade == FADE_FULL)
        track->fade_by = 0;
    apply_volumes(track);
}

void track_mix(Track *track, const AudioLoops *tier, int frames)
{
    const bool song = is_song(track);
    for (uint32_t i = 0; i < track->sound->voice_count; i++)
        if (track->voices[i].clip)
            voice_mix(&track->voices[i], tier, track->bus, frames, song || track->loops);
    if (song)
        track->wait -= (uint32_t)frames;
    if (!song && !track->voices[0].clip)
        track_stop(track);
    else if (track->fade_by != 0)
        advance_fade(track, frames);
}

SoundInfo sound_info(const Sound *sound)
{
    const uint32_t tick = subticks_per_tick();
    return (SoundInfo){pack_text(&sound->title), (int)((sound->subticks + tick - 1) / tick),
                       (int)(sound->loop_subtick / tick), pack_items(&sound->outline),
                       (int)((sound->loop_end_subtick + tick - 1) / tick)};
}
