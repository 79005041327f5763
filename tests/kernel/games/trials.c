/* Does to the kernel what the boot option `scene` names. */
#include "kernel/cpu/cpu.h"
#include "kernel/time/clock.h"

#include <stdio.h>
#include <string.h>
#include <tileboot.h>

static volatile int zero;

static void divide(void)
{
    log_print("%d", 7 / zero);
}

static void read_null(void)
{
    log_print("%d", *(const int *)(uintptr_t)zero);
}

static void use_fpu(void)
{
    __asm__ volatile(".byte 0xD9, 0xE8"); /* fld1 */
}

static void protection(void)
{
    __asm__ volatile("mov %0, %%ds" : : "r"(0x1234));
}

static void recurse(void)
{
    volatile char frame[200];
    frame[0] = 1;
    if (zero == 0)
        recurse();
    zero = frame[0];
}

static void exhaust(void)
{
    memory_alloc(memory_available() + 1000 * 1024);
}

static void bad_tune(void)
{
    sound_music("CDEFGABCDEFGAB H");
}

static void long_message(void)
{
    char words[200] = "";
    for (int i = 0; i < 20; i++)
        strcat(words, "syllable ");
    panic("%s\nend", words);
}

static void stray_interrupts(void)
{
    __asm__ volatile("int $2; int $0x27; int $0x2F; int $0x25; int $0xFF");
    for (int frame = 0; frame < 5; frame++)
        frame_present();
}

static void use_all_memory(void)
{
    for (size_t size; (size = memory_available()) > 0;) {
        uint8_t *block = memory_alloc(size);
        if ((uintptr_t)block % 16 != 0 || block[0] != 0 || memcmp(block, block + 1, size - 1) != 0)
            panic("a block is not aligned and zeroed");
        memset(block, 0xFF, size);
    }
    frame_present();
}

static void scenes(void)
{
    char *kept = strcpy(memory_alloc(5), "kept");
    const size_t before = memory_available();
    scene_run(use_all_memory);
    scene_run(use_all_memory);
    log_print("%s, lost %d", kept, (int)(before - memory_available()));
}

static void arithmetic(void)
{
    const int64_t big = -1234567890123456789 + zero;
    char text[8] = "?";
    const int length = snprintf(text + 1, (size_t)zero, "%d", 12345);
    log_print("%lld %lld %llx %s%d|%-4s|%03d", big / (1000000007 + zero),
              big % (98765432101 + zero), (uint64_t)big / (3U + (unsigned)zero), text, length, "ab",
              7);
}

static void slow_frames(void)
{
    for (int tenths = 5; tenths < 100; tenths *= 4) {
        frame_present();
        const uint32_t missed = frame_stats().missed;
        for (const Time start = clock_now(); clock_now() - start < clock_tick() * tenths / 10;)
            continue;
        const int ticks = frame_present();
        log_print("slow: %d ticks, %u missed, load %d", ticks,
                  (unsigned)(frame_stats().missed - missed), frame_stats().load_percent);
    }
}

/* Longer than half of the time in which the clock wraps. */
static void long_frame(void)
{
    frame_present();
    for (int tick = 0; tick < 11 * 60 * TICKS_PER_SECOND; tick++)
        cpu_sleep();
    const Time start = clock_now();
    const int ticks = frame_present();
    log_print("long: %d ticks, after waiting %d", ticks, (int)(clock_since(start) / clock_tick()));
}

/* Longer than the ACPI timer takes to wrap, twice over. */
static void unwatched_clock(void)
{
    frame_present();
    const Time start = clock_now();
    for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++)
        cpu_sleep();
    log_print("unwatched: %d ticks", (int)((clock_since(start) + clock_tick() / 2) / clock_tick()));
}

static void wait_ticks(int ticks)
{
    while (ticks > 0)
        ticks -= frame_present();
}

static void sounds(void)
{
    wait_ticks(7);
    sound_music("T120 L4 ML O2 A >A");
    wait_ticks(84);
    sound_tone(2000, 14);
    wait_ticks(42);
    sound_mute(true);
    sound_tone(3000, 14);
    wait_ticks(14);
    sound_mute(false);
    sound_music(NULL);
    sound_play("MS O3 E E");
    wait_ticks(70);
    sound_tone(1500, 35);
    wait_ticks(42);
}

void game_main(void)
{
#define TRIAL(function)                                                                            \
    if (strcmp(system_options()->scene, #function) == 0)                                           \
    function()
    TRIAL(divide);
    TRIAL(read_null);
    TRIAL(use_fpu);
    TRIAL(protection);
    TRIAL(recurse);
    TRIAL(exhaust);
    TRIAL(bad_tune);
    TRIAL(long_message);
    TRIAL(stray_interrupts);
    TRIAL(scenes);
    TRIAL(arithmetic);
    TRIAL(slow_frames);
    TRIAL(long_frame);
    TRIAL(unwatched_clock);
    TRIAL(sounds);
    log_print("done");
}
