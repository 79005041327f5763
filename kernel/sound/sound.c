/* Decides when sound is made. */
#include "kernel/sound/sound.h"

#include "drivers/sound/speaker.h"
#include "kernel/cpu/cpu.h"
#include "kernel/cpu/interrupts.h"
#include "kernel/cpu/registers.h"
#include "kernel/sound/output.h"
#include "kernel/sound/source.h"
#include "kernel/time/clock.h"

#include <stdatomic.h>

enum {
    LONGEST_WAIT = CLOCK_HERTZ / 55, /* for the slowest retrace that frames are paced by */
    HUNG_AFTER = 5 * CLOCK_HERTZ,    /* with no frame */
};

static const SoundSource before_sources SOUND_SOURCE(0), after_sources SOUND_SOURCE(9);
static const SoundSource *first_source, *sources_end;

static AudioGains gains = {FIXED_ONE, FIXED_ONE};
static bool is_muted, is_hushed, is_hung;
static Time frame_shown, mixed;
static Time late;      /* from then on, an interrupt does the frame's job */
static int late_ticks; /* those that interrupts have advanced by, since frame_shown */

/* Keeps catch_up() out, and other interrupts not. */
static atomic_bool is_busy;

static void render(void *output, int frames)
{
    audio_silence(output_format(), output, frames);
    if (is_hung || is_hushed)
        return;
    for (const SoundSource *source = first_source; source < sources_end; source++)
        source->render(output, frames);
    if (is_muted)
        audio_silence(output_format(), output, frames);
}

static void mix(void)
{
    output_top_up(render);
}

static void advance(int ticks)
{
    for (const SoundSource *source = first_source; source < sources_end; source++)
        if (source->advance && !is_hushed)
            source->advance(ticks);
}

static void catch_up(void)
{
    if (is_busy || clock_since(late) < 0)
        return;
    const Time now = clock_now();
    late = now + clock_tick() / 2;
    is_hung = is_hung || now - frame_shown > HUNG_AFTER;
    if (output_has_card()) {
        if (cpu_features()->sse2)
            cpu_call_keeping_sse2(mix);
        else
            mix();
    } else if (is_hung) {
        speaker_set(0);
    } else {
        const int ticks = (int)((now - frame_shown) / clock_tick());
        advance(ticks - late_ticks);
        late_ticks = ticks;
    }
}

void sound_init(const SoundSetup *setup)
{
    first_source = optional_bound(&before_sources + 1);
    sources_end = optional_bound(&after_sources);
    for (const SoundSource *source = first_source; source < sources_end; source++)
        source->open(setup);
    if (setup->choice == SOUND_OFF)
        sources_end = first_source;
    frame_shown = late = clock_now();
    if (first_source < sources_end)
        interrupts_set_follow_up(catch_up);
}

void sound_mix(void)
{
    if (first_source == sources_end)
        return;
    is_busy = true;
    mix();
    mixed = clock_now();
    late = mixed + LONGEST_WAIT;
    is_busy = false;
}

void sound_advance(int ticks)
{
    if (first_source == sources_end)
        return;
    is_busy = true;
    frame_shown = clock_now();
    late = (output_has_card() ? mixed : frame_shown) + clock_tick();
    if (!output_has_card())
        advance(is_hung ? 0 : int_max(ticks - late_ticks, 0));
    late_ticks = 0;
    is_hung = false;
    is_busy = false;
}

void sound_hush(bool hushed)
{
    is_hushed = hushed;
}

bool sound_is_hushed(void)
{
    return is_hushed;
}

void sound_silence(void)
{
    speaker_set(0);
    output_silence();
}

/* The ear hears ratios, so a slider that set the amplitude itself would do little until its last
 * quarter. The square spreads the change along it, and still ends in silence. */
static Fixed gain_of_volume(int volume)
{
    volume = int_clamp(volume, 0, SOUND_VOLUME_MAX);
    return volume * volume * FIXED_ONE / (SOUND_VOLUME_MAX * SOUND_VOLUME_MAX);
}

void sound_set_volumes(int music, int effects)
{
    gains = (AudioGains){gain_of_volume(music), gain_of_volume(effects)};
}

AudioGains sound_gains(void)
{
    return gains;
}

void sound_mute(bool muted)
{
    is_muted = muted;
}

bool sound_is_muted(void)
{
    return is_muted;
}
