/* Trials of the sound card, picked by scene=. Link with --wrap for each __wrap_ function. */
#include "drivers/pc/port.h"
#include "drivers/pc/rtc.h"
#include "drivers/sound/card.h"
#include "kernel/cpu/cpu.h"
#include "kernel/cpu/interrupts.h"
#include "kernel/time/task.h"

#include <string.h>
#include <tileboot.h>

static const SoundCard *card;
static CardBuffer card_buffer;
static Time card_started; /* where an emulator's recording begins */

const SoundCard *__real_card_start_any(const Services *, CardBus, CardFormat, CardBuffer *);
const SoundCard *__wrap_card_start_any(const Services *, CardBus, CardFormat, CardBuffer *);

/* The last wait is for the card's first move. */
static bool note_wait(Condition *is_met, void *context, Time timeout)
{
    card_started = clock_now();
    return task_wait_until(is_met, context, timeout);
}

const SoundCard *__wrap_card_start_any(const Services *given, CardBus bus, CardFormat wanted,
                                       CardBuffer *buffer)
{
    static Services services;
    services = *given;
    services.wait_until = note_wait;
    card = __real_card_start_any(&services, bus, wanted, buffer);
    card_buffer = *buffer;
    return card;
}

uint32_t __real_isa_dma_remaining(int channel);
uint32_t __wrap_isa_dma_remaining(int channel);

static int dma_channel = -1;

/* QEMU runs ISA DMA when its host has time, whatever the emulated time is, and also when a channel
 * is unmasked. This makes a busy host harmless. */
static void run_dma(void)
{
    port_write8(dma_channel < 4 ? 0x0A : 0xD4, (uint8_t)(dma_channel % 4));
}

uint32_t __wrap_isa_dma_remaining(int channel)
{
    static InterruptHandler each_tick = {.handle = run_dma};
    const bool is_first = dma_channel < 0;
    dma_channel = channel;
    if (is_first)
        interrupts_attach(IRQ_PIT, &each_tick);
    run_dma();
    return __real_isa_dma_remaining(channel);
}

static void mark(const char *name)
{
    const uint64_t time = clock_now() - card_started;
    log_print("mark: %s %u", name, (unsigned)(time * 1000000 / CLOCK_HERTZ));
}

static void wait_ticks(int ticks)
{
    while (ticks > 0)
        ticks -= frame_present();
}

static void stall(Time time)
{
    const Time start = clock_now();
    while (clock_now() - start < time)
        for (volatile int i = 0; i < 100; i++)
            continue;
}

static void files(void)
{
    wait_ticks(14);
    for (int i = 0; asset_name(ASSET_SOUND, i); i++) {
        const Sound *sound = sound_load(asset_name(ASSET_SOUND, i));
        mark(asset_name(ASSET_SOUND, i));
        const Playback playback = sound_start(sound, (SoundStyle){0});
        stall(clock_tick() / 8 * (Time)(i % 8));
        wait_ticks(int_min(sound_info(sound).ticks, 3 * TICKS_PER_SECOND));
        sound_stop(playback);
        wait_ticks(10);
    }
}

static Time effect_started;
static bool is_awaited;

/* A sine may pass through 0, but not for two frames. */
static bool watch_for_effect(void)
{
    if (!is_awaited)
        return false;
    const bool were_enabled = cpu_mask_interrupts();
    const uint32_t position = card->position();
    cpu_restore_interrupts(were_enabled);
    const int16_t *samples = card_buffer.samples;
    for (uint32_t back = 1; back <= 2 && is_awaited; back++)
        is_awaited = !samples[(position - back) % card_buffer.frames * card_buffer.format.channels];
    if (!is_awaited)
        log_print("delay: %u", (unsigned)(clock_now() - effect_started) * 100 / 358);
    for (volatile int i = 0; i < 200; i++)
        continue;
    return true;
}

/* Effects that start early and late in their frames, and in frames that are themselves late. */
static void delay(void)
{
    static BackgroundWork watching = {.poll = watch_for_effect};
    background_add(&watching);
    for (int i = 0; i < 24; i++) {
        wait_ticks(8 + i % 3);
        stall(clock_tick() / 4 * (Time)(i % 4));
        effect_started = clock_now();
        is_awaited = true;
        const Playback playback = sound_start(sound_load("steady"), (SoundStyle){0});
        while (is_awaited && clock_since(effect_started) < (int)clock_tick() / 2 * (i / 4))
            watch_for_effect();
        while (is_awaited)
            frame_present();
        sound_stop(playback);
    }
}

/* As drawing does, this counts on the SSE2 registers meanwhile. */
static void load_for(Time time)
{
    enum { PATTERN = 0x12345678 };
    uint32_t kept = PATTERN;
    if (cpu_features()->sse2)
        __asm__ volatile(".arch pentium4; movd %0, %%xmm0; .arch i486" : : "r"(kept));
    stall(time);
    if (cpu_features()->sse2)
        __asm__ volatile(".arch pentium4; movd %%xmm0, %0; .arch i486" : "=r"(kept));
    if (kept != PATTERN)
        panic("an interrupt changed an SSE2 register");
}

/* Frames that are early, nearly late, late, and as long as a load. */
static void rough(void)
{
    int seconds = 0;
    for (const char *digit = system_game_option("seconds", ""); *digit; digit++)
        seconds = seconds * 10 + *digit - '0';
    music_start(sound_load("steady"), 0);
    mark("start");
    const Time start = clock_now();
    for (uint32_t frame = 1; clock_now() - start < (Time)seconds * CLOCK_HERTZ; frame++) {
        const uint32_t scattered = frame * 2654435761U >> 16;
        if (frame % 1000 == 50)
            load_for(CLOCK_HERTZ);
        else if (frame / 40 % 2)
            stall(scattered % (3 * clock_tick()));
        frame_present();
    }
    mark("end");
}

static void inner_scene(void)
{
    sound_start(sound_load("high"), (SoundStyle){.loops = true});
    mark("both");
    wait_ticks(21);
}

static void closing_scene(void)
{
    music_start(sound_load("steady"), 0);
    sound_start(sound_load("long_high"), (SoundStyle){0});
}

static void spoiling_scene(void)
{
    memset(memory_alloc(100000), 0x55, 100000);
}

static void closing(void)
{
    scene_run(closing_scene);
    scene_run(spoiling_scene);
    mark("closed");
    wait_ticks(42);
    mark("over");
    wait_ticks(21);
}

static void try_volumes(const char *name, int music, int effects)
{
    sound_set_volumes(music, effects);
    mark(name);
    wait_ticks(21);
}

static void volumes(void)
{
    if (system_game_option("tunes", NULL)) {
        sound_music("T32 ML O2 B1");
        sound_tone(2000, 1000);
    } else {
        music_start(sound_load("steady"), 0);
        sound_start(sound_load("high"), (SoundStyle){.loops = true});
    }
    try_volumes("full", 1000, SOUND_VOLUME_MAX);
    try_volumes("lower", 50, 80);
    try_volumes("music", 50, -1);
    try_volumes("none", 0, 0);
    wait_ticks(7);
}

static void life(void)
{
    sound_start(sound_load("steady"), (SoundStyle){.loops = true});
    scene_run(inner_scene);
    mark("outer");
    wait_ticks(21);
    sound_mute(true);
    mark("muted");
    wait_ticks(21);
    sound_mute(false);
    mark("loading");
    stall(4700 * CLOCK_MILLISECOND);
    mark("still_loading");
    stall(400 * CLOCK_MILLISECOND);
    mark("hung");
    stall(400 * CLOCK_MILLISECOND);
    mark("back");
    wait_ticks(21);
    mark("panic");
    panic("on purpose");
}

/* Frames of many lengths that fit in a tick. The RTC offers a chance to mix at every moment. */
static void retrace(void)
{
    static InterruptHandler often = {.handle = rtc_acknowledge};
    rtc_start();
    interrupts_attach(IRQ_RTC, &often);
    for (int i = 0; i < 4; i++)
        sound_start(sound_load("steady"), (SoundStyle){.loops = true});
    music_start(sound_load("song"), 0);
    wait_ticks(10);
    const uint32_t missed_before = frame_stats().missed;
    for (int frame = 0; frame < 140; frame++) {
        stall(frame % 3 ? clock_tick() / 100 * (Time)(frame % 60) : 0);
        frame_present();
    }
    log_print("missed: %u", (unsigned)(frame_stats().missed - missed_before));
}

static void song(void)
{
    music_start(sound_load("song"), 0);
    surface_clear(screen(), COLOUR_WHITE);
    wait_ticks(60 * TICKS_PER_SECOND);
}

/* Draws all that a game can learn from the calls. */
static void pixels(void)
{
    for (int frame = 0;; frame++) {
        const Playback playback = sound_start(sound_load("high"), (SoundStyle){.pitch = frame});
        surface_clear(screen(), (int)(playback + (uint32_t)frame_present()) % 256);
    }
}

void game_main(void)
{
#define TRIAL(function)                                                                            \
    if (strcmp(system_options()->scene, #function) == 0)                                           \
    function()
    TRIAL(files);
    TRIAL(delay);
    TRIAL(rough);
    TRIAL(closing);
    TRIAL(volumes);
    TRIAL(life);
    TRIAL(retrace);
    TRIAL(song);
    TRIAL(pixels);
}
