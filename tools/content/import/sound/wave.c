/* See wave.h. */
#include "tools/content/import/sound/wave.h"

#include "tools/content/import/sound/wave_file.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_HERTZ = 1000, MAX_HERTZ = 768000, CHUNK_SAMPLES = 1 << 14 };

/* libsndfile's text for this error speaks of a missing file, but here it means a broken MP3. */
enum { SFE_BAD_FILE = 7 };

/* Above this rate, the limit on length shrinks so that the memory needed does not grow. */
enum { FULL_LENGTH_HERTZ = 96000 };

bool wave_is_known(GBytes *bytes)
{
    g_auto(WaveFile) opened = {0};
    return wave_file_open(&opened, bytes) || sf_error(NULL) != SF_ERR_UNRECOGNISED_FORMAT;
}

/* libsndfile mentions only in its log that a WAV file is cut short, or that an Ogg file has a gap.
 * A WAV file that was written to a pipe claims a length of 2 GB or more, and is whole. */
static bool log_says_damaged(SNDFILE *file)
{
    enum { LOG_SIZE = 1 << 14, PIPED_LENGTH = 0x7FFF0000 };
    char log[LOG_SIZE] = "";
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);
    const char *line = strstr(log, "\ndata : ");
    char *rest = NULL;
    const long long claimed = line ? strtoll(line + strlen("\ndata : "), &rest, 10) : 0;
    return (line && claimed < PIPED_LENGTH && g_str_has_prefix(rest, " (should be")) ||
           strstr(log, "reports a hole");
}

/* libsndfile plays an Ogg file up to its last whole page, and may give no sign of the rest. By
 * RFC 3533, a page's header ends with the number of its segments, and the size of each follows. */
static bool ends_within_ogg_page(const WaveFile *file)
{
    enum { HEADER_SIZE = 27, MARK_SIZE = 4 };
    const uint8_t *bytes = (const uint8_t *)file->data;
    const size_t size = (size_t)file->size;
    size_t at = 0;
    while (at < size && memcmp(bytes + at, "OggS", MIN(size - at, MARK_SIZE)) == 0) {
        const size_t table = at + HEADER_SIZE;
        const size_t segments = table <= size ? bytes[table - 1] : 0;
        at = table + segments;
        for (size_t i = 0; i < segments && at <= size; i++)
            at += bytes[table + i];
    }
    return at > size;
}

static int16_t sample_of(float value)
{
    return (int16_t)(isnan(value) ? 0 : lrintf(CLAMP(value * 32768, INT16_MIN, INT16_MAX)));
}

static void append_frames(Wave *wave, const float *values, int frames, int channels)
{
    const int group = channels / wave->channels;
    const guint first = wave->samples->len;
    g_array_set_size(wave->samples, first + (guint)(frames * wave->channels));
    for (int i = 0; i < frames * wave->channels; i++) {
        float sum = 0;
        for (int j = 0; j < group; j++)
            sum += *values++;
        wave_samples(wave)[first + (guint)i] = sample_of(sum / (float)group);
    }
}

static bool read_frames(Job *job, const char *path, const WaveFile *opened, Wave *wave)
{
    SNDFILE *file = opened->handle;
    const SF_INFO *info = &opened->info;
    const size_t most = (size_t)SOUND_MAX_SECONDS * (size_t)MIN(wave->hertz, FULL_LENGTH_HERTZ);
    float values[CHUNK_SAMPLES];
    for (sf_count_t frames;
         (frames = sf_readf_float(file, values, CHUNK_SAMPLES / info->channels)) > 0 &&
         !sf_error(file);) {
        append_frames(wave, values, (int)frames, info->channels);
        if (wave_frames(wave) > most)
            return job_fail(job, path, "too long: the limit is %zu minutes",
                            most / (size_t)wave->hertz / 60);
    }

    /* An MP3 file need not state its length, and libsndfile then estimates one. */
    const bool knows_length =
        info->frames != SF_COUNT_MAX && (info->format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG;
    if (sf_error(file) || (knows_length && (sf_count_t)wave_frames(wave) < info->frames) ||
        log_says_damaged(file) || ends_within_ogg_page(opened))
        return job_fail(job, path, "it is damaged or cut short");
    return wave->samples->len > 0 || job_fail(job, path, "it holds no sound");
}

/* An editor's loop counts if it runs to the end, which makes what is before it an introduction. */
static size_t find_loop_start(SNDFILE *file, size_t frames)
{
    SF_INSTRUMENT marks = {0};
    sf_command(file, SFC_GET_INSTRUMENT, &marks, sizeof marks);
    const bool has_loop = marks.loop_count > 0 && marks.loops[0].mode == SF_LOOP_FORWARD &&
                          marks.loops[0].start < frames && marks.loops[0].end >= frames - 1;
    return has_loop ? marks.loops[0].start : 0;
}

bool wave_read(Job *job, const char *path, GBytes *bytes, Wave *wave)
{
    g_auto(WaveFile) opened = {0};
    SNDFILE *file = wave_file_open(&opened, bytes);
    const SF_INFO info = opened.info;
    if (!file && sf_error(NULL) == SFE_BAD_FILE)
        return job_fail(job, path, "it is damaged or cut short");
    if (!file)
        return job_fail(job, path, "it is a sound file that cannot be read: %s", sf_strerror(NULL));
    if (info.samplerate < MIN_HERTZ || info.samplerate > MAX_HERTZ)
        return job_fail(job, path, "its rate is %d Hz, and must be from %d to %d", info.samplerate,
                        MIN_HERTZ, MAX_HERTZ);
    const int encoding = info.format & SF_FORMAT_SUBMASK;
    const char *title = sf_get_string(file, SF_STR_TITLE);
    *wave = (Wave){.samples = job_array(job, sizeof(int16_t)),
                   .hertz = info.samplerate,
                   .channels = info.channels == 2 ? 2 : 1,
                   .is_8_bits = encoding == SF_FORMAT_PCM_U8 || encoding == SF_FORMAT_PCM_S8,
                   .title = job_printf(job, "%s", title ? title : "")};
    if (!read_frames(job, path, &opened, wave))
        return false;
    wave->loop_start = find_loop_start(file, wave_frames(wave));
    return true;
}
