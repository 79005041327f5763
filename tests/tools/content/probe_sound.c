/* See probe_sound.h. */
#include "tests/tools/content/probe_sound.h"

#include "engine/audio/mixer.h"
#include <glib.h>
#include <tileboot/frame.h>

static void save_playing(const Sound *sound, const char *path, Tier tier, int ticks)
{
    static Mixer mixer;
    const AudioFormat format = {PACK_SONG_HERTZ, 2, 16};
    const int frames =
        (int)((int64_t)(ticks ? ticks : sound_info(sound).ticks) * format.hertz / TICKS_PER_SECOND);
    g_autofree char *output = g_malloc(audio_bytes(format, frames));
    mixer_open(&mixer, format, tier);
    mixer_start(&mixer, sound, (SoundStyle){.loops = ticks > 0});
    mixer_render(&mixer, output, frames);
    g_assert(g_file_set_contents_full(path, output, (gssize)audio_bytes(format, frames),
                                      G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

json_t *describe_sound(const Sound *sound, uint32_t number, int ticks)
{
    g_autofree char *base = g_strdup_printf("%u.base", number);
    g_autofree char *sse2 = g_strdup_printf("%u.sse2", number);
    save_playing(sound, base, TIER_BASE, ticks);
    save_playing(sound, sse2, TIER_SSE2, ticks);
    const SoundInfo info = sound_info(sound);
    json_t *outline = json_array();
    for (int i = 0; i < SOUND_OUTLINE_SIZE; i++)
        json_array_append_new(outline,
                              json_pack("[ii]", info.outline[i].peak, info.outline[i].average));
    return json_pack("{ss si si si si so}", "title", info.title, "ticks", info.ticks, "loop_tick",
                     info.loop_tick, "loop_end_tick", info.loop_end_tick, "voices",
                     sound->voice_count, "outline", outline);
}
