/* mixer PACK MODULE...: times the mixer beside libxmp. The pack has the same modules, in order.
 *
 * Each tier is set against libxmp at its own rate, channels and interpolation. They take turns at
 * playing the whole song, a tick's frames at a time, and the best turn of each counts. */
#include "engine/audio/mixer.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tileboot/frame.h>
#include <tileboot/system.h>
#include <time.h>
#include <xmp.h>

enum { ROUNDS = 7, GOAL = 2, MOST_PACK_BYTES = 1 << 28 };

static int16_t output[2 * PACK_SONG_HERTZ / TICKS_PER_SECOND];

static double now_in_microseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
}

/* Both return microseconds a tick. */

static double time_ours(const Sound *sound, Tier tier)
{
    static Mixer mixer;
    mixer_open(&mixer, mixer_best_format(tier), tier);
    mixer_start_music(&mixer, sound, 0);
    const double start = now_in_microseconds();
    for (uint32_t tick = 0; tick < (uint32_t)sound_info(sound).ticks; tick++)
        mixer_render(&mixer, output, mixer.format.hertz / TICKS_PER_SECOND);
    return (now_in_microseconds() - start) / sound_info(sound).ticks;
}

static double time_libxmp(const char *path, uint32_t ticks, Tier tier)
{
    const AudioFormat format = mixer_best_format(tier);
    xmp_context player = xmp_create_context();
    if (xmp_load_module(player, path) != 0 ||
        xmp_start_player(player, format.hertz, format.channels == 1 ? XMP_FORMAT_MONO : 0) != 0)
        panic("libxmp cannot play %s", path);
    xmp_set_player(player, XMP_PLAYER_INTERP,
                   tier == TIER_SSE2 ? XMP_INTERP_LINEAR : XMP_INTERP_NEAREST);
    const double start = now_in_microseconds();
    for (uint32_t tick = 0; tick < ticks; tick++)
        xmp_play_buffer(player, output, (int)audio_bytes(format, format.hertz / TICKS_PER_SECOND),
                        0);
    const double time = now_in_microseconds() - start;
    xmp_free_context(player);
    return time / ticks;
}

static void measure(const PackAsset *asset, const char *path)
{
    const Sound *sound = pack_items(&asset->record);
    printf("%-24.24s", pack_text(&asset->name));
    for (Tier tier = TIER_BASE; tier <= TIER_SSE2; tier++) {
        double ours = INFINITY, theirs = INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            ours = fmin(ours, time_ours(sound, tier));
            theirs = fmin(theirs, time_libxmp(path, (uint32_t)sound_info(sound).ticks, tier));
        }
        printf(" | %7.2f %7.2f %6.2f %-6s", theirs, ours, theirs / ours,
               theirs / ours < GOAL ? "MISSED" : "");
    }
    printf("\n");
}

int main(int argc, char **argv)
{
    static uint32_t words[MOST_PACK_BYTES / sizeof(uint32_t)];
    const Pack *pack = (const Pack *)words;
    FILE *file = argc > 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || pack_check(words, fread(words, 1, sizeof words, file)) ||
        pack->assets.count != (uint32_t)argc - 2)
        panic("usage: %s PACK MODULE...", argv[0]);

    printf("%-24s | %7s %7s %6s %6s | %7s %7s %6s\n", "microseconds a tick", "libxmp", "base",
           "ratio", "", "libxmp", "sse2", "ratio");
    for (uint32_t i = 0; i < pack->assets.count; i++)
        measure((const PackAsset *)pack_items(&pack->assets) + i, argv[2 + i]);
    return fclose(file) != 0;
}
