/* See wave.h. */
#include "tools/content/import/sound/wave.h"

#include "tools/content/import/sound/wave_loop.h"
#include "tools/content/job/text.h"
#include <math.h>
#include <string.h>

enum { MIN_HERTZ = 1000, MAX_HERTZ = 768000, CHUNK_SAMPLES = 1 << 14 };

/* libsndfile's text for this error speaks of a missing file, but here it means a broken MP3. */
enum { SFE_BAD_FILE = 7 };

/* Above this rate, the limit on length shrinks so that the memory needed does not grow. */
enum { FULL_LENGTH_HERTZ = 96000 };

bool wave_is_known(GBytes *bytes)
{
    if (bytes_have(bytes, 0, "\xFF\xFE")) /* UTF-16's mark, which libsndfile takes for MPEG's */
        return false;
    g_auto(WaveFile) opened = {0};
    return wave_file_open(&opened, bytes) || sf_error(NULL) != SF_ERR_UNRECOGNISED_FORMAT;
}

/* libsndfile mentions only in its log that an Ogg file has a gap, or that a file of plain samples
 * is cut short: there it gives the size that the header claims, and the size that it should be. A
 * file that was written to a pipe claims about 2 GB or more, and is whole. */
static bool log_says_damaged(SNDFILE *file)
{
    enum { LOG_SIZE = 1 << 14, PIPED_SIZE = 0x7F000000, PADDING = 1 };
    char log[LOG_SIZE] = "";
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);

    /* In turn: WAV and CAF, AIFF, 8SVX, AU, W64 and RF64. */
    g_autoptr(GRegex) sizes =
        g_regex_new("^ *(?:data|SSND|BODY|Data Size|riff|Riff size) *: (\\d+) \\(should be (\\d+)",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(sizes, log, 0);
    const bool has_sizes = g_strv_length(parts) > 2;
    const guint64 claimed = has_sizes ? g_ascii_strtoull(parts[1], NULL, 10) : 0;
    const guint64 held = has_sizes ? g_ascii_strtoull(parts[2], NULL, 10) : 0;
    return (claimed > held + PADDING && claimed < PIPED_SIZE) || strstr(log, "reports a hole");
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
    const SF_INFO *info = &opened->info;
    const size_t most = (size_t)SOUND_MAX_SECONDS * (size_t)MIN(wave->hertz, FULL_LENGTH_HERTZ);
    float values[CHUNK_SAMPLES];
    int frames;
    while ((frames = wave_file_read(opened, values, CHUNK_SAMPLES / info->channels)) > 0) {
        append_frames(wave, values, frames, info->channels);
        if (wave_frames(wave) > most)
            return job_fail(job, path, "too long: the limit is %zu minutes",
                            most / (size_t)wave->hertz / 60);
    }

    const bool knows_length = info->frames != SF_COUNT_MAX && !opened->mp3;
    if (frames < 0 || (knows_length && (sf_count_t)wave_frames(wave) < info->frames) ||
        log_says_damaged(opened->handle) || ends_within_ogg_page(opened))
        return job_fail(job, path, "it is damaged or cut short");
    return wave->samples->len > 0 || job_fail(job, path, "it holds no sound");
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
    wave_find_loop(job, path, &opened, wave);
    return true;
}
