/* Sounds: waves, and a tracker's modules. */
#include "tools/content/assets/kind.h"

#include "tools/content/assets/report.h"
#include "tools/content/sound/sound.h"
#include <math.h>
#include <string.h>

/* A song that is less like its module than this is stored as a wave. */
static const Likeness least = {.whole = 0.98, .worst_passage = 0.9};

typedef struct {
    BakedSound *sound;
    bool is_module;
    Likeness likeness;
} SoundAsset;

static bool recognises(const Source *source)
{
    return !source->document && (wave_is_known(source->bytes) || module_is_known(source->bytes));
}

/* 0 if there is no setting, or on a fault. */
static int song_of_setting(Job *job, const Source *source)
{
    static const char prefix[] = "song=";
    const char *setting = source->setting;
    guint64 song = 0;
    if (setting &&
        !(g_str_has_prefix(setting, prefix) &&
          g_ascii_string_to_unsigned(setting + strlen(prefix), 10, 1, INT_MAX, &song, NULL)))
        job_fail(job, source->path, "'%s' is not song=NUMBER, from 1, or name=NAME", setting);
    return (int)song;
}

static void bake_module(Job *job, const Source *source, SoundAsset *baked)
{
    const int song = song_of_setting(job, source);
    const SoundQuality quality = job->request->sound_quality;
    Module module;
    if (!job_ok(job) || !module_read(job, source->path, source->bytes,
                                     (ModuleChoice){song, .with_surround = true}, &module))
        return;
    baked->is_module = true;
    baked->sound = sound_from_module(&module, quality);
    baked->likeness = sound_compare(baked->sound, &module.wave);
    if (baked->likeness.whole >= least.whole &&
        baked->likeness.worst_passage >= least.worst_passage)
        return;

    /* In a wave, surround would cancel out on a PC that plays in mono. */
    sound_free(baked->sound);
    if (module_read(job, source->path, source->bytes, (ModuleChoice){song, .with_surround = false},
                    &module)) {
        wave_join_loop(&module.wave);
        baked->sound = sound_from_wave(&module.wave, quality);
    }
}

/* What is decoded is large, so it has a job of its own, which ends here. */
static void load(const Source *source, Asset *asset)
{
    const SoundQuality quality = source->job->request->sound_quality;
    SoundAsset *baked = JOB_NEW(source->job, SoundAsset, 1);
    Job decoding;
    Wave wave;
    job_start(&decoding, source->job->request);
    decoding.parent = source->job;
    if (wave_read(&decoding, source->path, source->bytes, &wave)) {
        if (source->setting)
            job_fail(&decoding, source->path, "a wave takes no setting but name=NAME");
        else
            baked->sound = sound_from_wave(&wave, quality);
    } else if (module_is_known(source->bytes)) {
        g_clear_error(&decoding.error);
        bake_module(&decoding, source, baked);
    }
    if (job_finish(&decoding, &source->job->error))
        job_own(source->job, baked->sound, sound_free);
    asset->baked = baked;
}

static void write_record(Writer *writer, const Asset *asset, PackList *record)
{
    sound_write(writer, ((const SoundAsset *)asset->baked)->sound, record);
}

static void describe_wave(const BakedSound *sound, GString *report)
{
    static const char *const encodings[] = {
        [ENCODING_8_BITS] = "8 bits", [ENCODING_16_BITS] = "16 bits", [ENCODING_ADPCM] = "ADPCM"};
    const PackClip *clip = &g_array_index(sound->clips, BakedClip, 0).record;
    const uint32_t hertz = sound->record.pitch / PACK_PITCH_UNIT;
    g_string_append_printf(report, ", %u Hz %s, %s", hertz,
                           sound->record.voice_count == 2 ? "stereo" : "mono",
                           encodings[clip->encoding]);
    if (clip->loop_start > 0 || clip->loop_end < clip->length)
        g_string_append_printf(report, ", loops from %.2f to %.2f s",
                               (double)clip->loop_start / hertz, (double)clip->loop_end / hertz);
}

static void describe(const Asset *asset, GString *report)
{
    const SoundAsset *baked = asset->baked;
    const BakedSound *sound = baked->sound;
    const bool is_song = sound->commands->len > 0;
    const long seconds = lround(sound->seconds);
    g_string_append(report, is_song ? "song of " : "wave of ");
    if (sound->seconds < 60)
        g_string_append_printf(report, "%.2f s", sound->seconds);
    else
        g_string_append_printf(report, "%ld min %ld s", seconds / 60, seconds % 60);
    g_string_append_printf(report, ", %zu KB", (sound_bytes(sound) + 1023) / 1024);
    if (is_song) {
        report_count(report, sound->record.voice_count, "voice");
        report_count(report, sound->clips->len, "sample");
        g_string_append_printf(report, " (%.3f like the module)", baked->likeness.whole);
        return;
    }
    describe_wave(sound, report);
    if (baked->is_module)
        g_string_append_printf(report,
                               " (a song would be only %.3f like the module, and %.3f at worst)",
                               baked->likeness.whole, baked->likeness.worst_passage);
}

const KindHandler kind_sound = {
    .files = (const char *const[]){"a WAV, FLAC, Ogg, Opus or MP3 sound",
                                   "a MOD, XM, S3M or IT module", NULL},
    .takes_setting = true,
    .recognises = recognises,
    .load = load,
    .write = write_record,
    .describe = describe,
};
