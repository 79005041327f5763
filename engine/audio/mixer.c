#include "engine/audio/mixer.h"

#include "engine/base/platform.h"
#include "engine/base/rate.h"

enum { LONGEST_FADE_SECONDS = 600 };

void mixer_open(Mixer *mixer, AudioFormat format, Tier tier)
{
    memset(mixer, 0, sizeof *mixer);
    mixer->format = format;
    mixer->tier = tier == TIER_SSE2 ? &audio_loops_sse2 : &audio_loops_base;
    mixer->bus.is_stereo = tier == TIER_SSE2 && format.channels == 2;
    if (mixer->tier->prepare)
        mixer->tier->prepare(&mixer->bus);
    mixer_set_gains(mixer, (AudioGains){FIXED_ONE, FIXED_ONE});
}

void mixer_render(Mixer *mixer, void *output, int frames)
{
    while (frames > 0) {
        Track *playing[MIXER_TRACKS];
        int count = 0;
        int block = int_min(frames, BLOCK_FRAMES);
        for (Track *track = mixer->tracks; track < mixer->tracks + MIXER_TRACKS; track++) {
            if (track->sound) {
                block = track_prepare(track, block);
                playing[count++] = track;
            }
        }
        for (int i = 0; i < count; i++)
            if (playing[i]->sound)
                track_mix(playing[i], mixer->tier, block);
        mixer->tier->finish(&mixer->bus, mixer->format, output, block);
        output = (char *)output + audio_bytes(mixer->format, block);
        frames -= block;
    }
}

/* Which track to stop when there are too few: one that does not loop, and of those the oldest. */
static bool gives_way_before(const Track *track, const Track *other)
{
    return track->loops != other->loops ? other->loops : track->playback < other->playback;
}

static void stop_one_of(Track *tracks, int count)
{
    Track *chosen = NULL;
    for (Track *track = tracks; track < tracks + count; track++)
        if (track->sound && (!chosen || gives_way_before(track, chosen)))
            chosen = track;
    if (chosen)
        track_stop(chosen);
}

static Track *free_one_of(Track *tracks, int count)
{
    for (;; stop_one_of(tracks, count))
        for (Track *track = tracks; track < tracks + count; track++)
            if (!track->sound)
                return track;
}

/* Finds `count` consecutive free voices, stopping effects until there are that many. */
static Voice *free_effect_voices(Mixer *mixer, uint32_t count)
{
    Track *effects = mixer->tracks + MIXER_MUSIC_TRACKS;
    for (;; stop_one_of(effects, SOUND_MAX_EFFECTS)) {
        bool is_used[MIXER_EFFECT_VOICES] = {false};
        for (const Track *track = effects; track < effects + SOUND_MAX_EFFECTS; track++)
            if (track->sound)
                memset(is_used + (track->voices - mixer->effect_voices), true,
                       track->sound->voice_count);
        for (uint32_t i = 0, in_a_row = 0; i < MIXER_EFFECT_VOICES; i++) {
            in_a_row = is_used[i] ? 0 : in_a_row + 1;
            if (in_a_row == count)
                return &mixer->effect_voices[i + 1 - count];
        }
    }
}

Playback mixer_start(Mixer *mixer, const Sound *sound, SoundStyle style)
{
    if (!sound)
        return 0;
    Track *track = free_one_of(mixer->tracks + MIXER_MUSIC_TRACKS, SOUND_MAX_EFFECTS);
    track_start(track, &mixer->bus, free_effect_voices(mixer, sound->voice_count), sound,
                ++mixer->latest);
    track_set_style(track, style, mixer->format.hertz);
    return track->playback;
}

Playback mixer_start_music(Mixer *mixer, const Sound *sound, int fade_ticks)
{
    const int frames = int_clamp(fade_ticks, 0, LONGEST_FADE_SECONDS * tick_rate) *
                       (mixer->format.hertz / tick_rate);
    for (int i = 0; i < MIXER_MUSIC_TRACKS; i++)
        track_fade_out(&mixer->tracks[i], frames);
    if (!sound)
        return 0;
    Track *track = free_one_of(mixer->tracks, MIXER_MUSIC_TRACKS);
    track_start(track, &mixer->bus, mixer->music_voices[track - mixer->tracks], sound,
                ++mixer->latest);
    track_set_style(track, (SoundStyle){.loops = true}, mixer->format.hertz);
    track_fade_in(track, frames);
    return track->playback;
}

void mixer_change(Mixer *mixer, Playback playback, SoundStyle style)
{
    for (int i = 0; i < MIXER_TRACKS; i++) {
        Track *track = &mixer->tracks[i];
        if (track->sound && track->playback == playback) {
            style.loops |= i < MIXER_MUSIC_TRACKS;
            track_set_style(track, style, mixer->format.hertz);
        }
    }
}

void mixer_stop(Mixer *mixer, Playback playback)
{
    for (int i = 0; i < MIXER_TRACKS; i++)
        if (mixer->tracks[i].playback == playback)
            track_stop(&mixer->tracks[i]);
}

void mixer_set_gains(Mixer *mixer, AudioGains gains)
{
    for (int i = 0; i < MIXER_TRACKS; i++)
        track_set_master(&mixer->tracks[i], i < MIXER_MUSIC_TRACKS ? gains.music : gains.effects);
}

void mixer_stop_loops_after(Mixer *mixer, Playback latest)
{
    for (int i = 0; i < MIXER_TRACKS; i++)
        if (mixer->tracks[i].playback > latest && mixer->tracks[i].loops)
            track_stop(&mixer->tracks[i]);
}
