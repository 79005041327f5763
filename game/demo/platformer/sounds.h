/* The game's sounds are the .xm and .wav files in game/assets/platformer/. */
#pragma once

#include <tileboot.h>

static inline Playback play_effect(const char *name)
{
    return sound_start(sound_load(name), (SoundStyle){.volume = -6});
}
