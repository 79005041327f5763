/* Sounds: waves, and a tracker's modules. */
#include "tools/content/assets/kind.h"

#include "tools/content/assets/report.h"
#include "tools/content/sound/sound.h"
#include <math.h>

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

static void bake_module(Job *job, const Source *source, SoundAsset *baked)
{
    const SoundQuality quality = job->request->sound_quality;
    Module module;
    if (!module_read(job, source->path, source->bytes, true, &module))
        return;
    baked->is_module = true;
    baked->sound = sound_from_module(&module, quality);
    baked->likeness = sound_compare(baked->sound, &module.wave);
    if (baked->likeness.whole >= least.whole &&
        baked->likeness.worst_passage >= least.worst_passage)
        return;

    /* In a wave, surround would cancel out on a PC that plays in mono. */
    sound_free(baked->sound);
    if (module_read(job, source->path, source->bytes, false, &module)) {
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
    if (wave_read(&decoding, source->path, source->bytes, &wave)) {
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
    g_string_append_printf(report, ", %u Hz %s, %s", sound->record.pitch / PACK_PITCH_UNIT,
                           sound->record.voice_count == 2 ? "stereo" : "mono",
                           encodings[g_array_index(sound->clips, BakedClip, 0).record.encoding]);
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
    .recognises = recognises,
    .load = load,
    .write = write_record,
    .describe = describe,
};
