/* The calls that play sound files. Without a card the mixer still numbers their playbacks, so a
 * game cannot tell. */
#include "engine/audio/mixer.h"
#include "kernel/cpu/cpu.h"
#include "kernel/memory/memory.h"
#include "kernel/sound/output.h"
#include "kernel/sound/source.h"

/* On the heap, since static data must fit beside the boot loader, which is tight on a small PC. */
static Mixer *mixer;

static uint32_t note_latest(void)
{
    return mixer->latest;
}

/* The effects that go on need nothing of the scene's: sounds lie in the pack, and the mixer was
 * allocated before any scene. */
static void stop_loops_after(uint32_t latest)
{
    const bool were_enabled = cpu_mask_interrupts();
    mixer_stop_loops_after(mixer, latest);
    cpu_restore_interrupts(were_enabled);
}

static void open_mixer(const SoundSetup *setup)
{
    static const SceneWatcher watcher = {.begin = note_latest, .end = stop_loops_after};
    output_open(setup);
    mixer = memory_alloc(sizeof *mixer);
    mixer_open(mixer, output_format(), output_tier());
    scene_set_watcher(&watcher);
}

static void render(void *output, int frames)
{
    mixer_set_gains(mixer, sound_gains());
    mixer_render(mixer, output, frames);
}

/* It comes first, because it overwrites the output. */
static const SoundSource source SOUND_SOURCE(1) = {.open = open_mixer, .render = render};

Playback sound_start(const Sound *sound, SoundStyle style)
{
    optional_keep(&source);
    const bool were_enabled = cpu_mask_interrupts();
    const Playback playback = mixer_start(mixer, sound, style);
    if (sound_is_hushed() && !style.loops)
        mixer_stop(mixer, playback);
    cpu_restore_interrupts(were_enabled);
    return playback;
}

Playback music_start(const Sound *sound, int fade_ticks)
{
    optional_keep(&source);
    const bool were_enabled = cpu_mask_interrupts();
    const Playback playback = mixer_start_music(mixer, sound, sound_is_hushed() ? 0 : fade_ticks);
    cpu_restore_interrupts(were_enabled);
    return playback;
}

void sound_change(Playback playback, SoundStyle style)
{
    optional_keep(&source);
    const bool were_enabled = cpu_mask_interrupts();
    mixer_change(mixer, playback, style);
    cpu_restore_interrupts(were_enabled);
}

void sound_stop(Playback playback)
{
    optional_keep(&source);
    const bool were_enabled = cpu_mask_interrupts();
    mixer_stop(mixer, playback);
    cpu_restore_interrupts(were_enabled);
}
