/* See wave_loop.h. */
#include "tools/content/import/sound/wave_loop.h"

#include "tools/content/import/sound/wave_tags.h"
#include <math.h>
#include <string.h>

/* An Opus file counts samples at this rate, whatever rate it is decoded at. */
enum { OPUS_HERTZ = 48000 };

/* In frames. `end` is the first that is not in the loop, or 0 for the file's end. */
typedef struct {
    double start, end;
} Loop;

/* Reads a number of samples, or a time such as 1:02.5 or 62.5, as frames. Negative if it is
 * neither. */
static double frames_of(const char *value, const SF_INFO *info)
{
    enum { SECONDS_PER_MINUTE = 60 };
    if (!g_regex_match_simple("^\\s*(\\d+:){0,2}\\d+(\\.\\d*)?\\s*$", value, G_REGEX_RAW, 0))
        return -1;
    char *end = NULL;
    double number = g_ascii_strtod(value, &end);
    while (*end == ':')
        number = number * SECONDS_PER_MINUTE + g_ascii_strtod(end + 1, &end);
    if (strpbrk(value, ":."))
        return round(number * info->samplerate);
    const bool is_opus = (info->format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS;
    return is_opus ? round(number * info->samplerate / OPUS_HERTZ) : number;
}

/* The value, if the comment's name is LOOP and then `word`, with or without _ or - between. */
static const char *loop_tag(const char *comment, const char *word)
{
    if (g_ascii_strncasecmp(comment, "LOOP", strlen("LOOP")) != 0)
        return NULL;
    comment += strlen("LOOP");
    comment += *comment == '_' || *comment == '-';
    const size_t length = strlen(word);
    return g_ascii_strncasecmp(comment, word, length) == 0 && comment[length] == '='
               ? comment + length + 1
               : NULL;
}

/* No standard has these tags. They are as RPG Maker and SDL_mixer read them. */
static Loop loop_of_tags(Job *job, const char *path, const GPtrArray *comments, const SF_INFO *info)
{
    Loop loop = {0};
    double length = 0;
    const struct {
        const char *word;
        double *frames;
    } tags[] = {{"START", &loop.start}, {"END", &loop.end}, {"LENGTH", &length}};
    for (guint i = 0; i < comments->len; i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(tags); j++) {
            const char *value = loop_tag(comments->pdata[i], tags[j].word);
            if (!value || (*tags[j].frames = frames_of(value, info)) >= 0)
                continue;
            job_note(job, path,
                     "its tag LOOP%s is neither a number of samples nor a time such as 1:02.5, so "
                     "it repeats whole",
                     tags[j].word);
            return (Loop){0};
        }
    }
    return (Loop){loop.start, length > 0 ? loop.start + length : loop.end};
}

static Loop loop_of_sampler(Job *job, const char *path, SNDFILE *file)
{
    SF_INSTRUMENT marks = {0};
    sf_command(file, SFC_GET_INSTRUMENT, &marks, sizeof marks);
    const Loop loop = {marks.loops[0].start, marks.loops[0].end};

    /* Editors write a loop of no length, or of one sample, to mean that there is none. */
    if (marks.loop_count == 0 || marks.loops[0].mode == SF_LOOP_NONE || loop.end <= loop.start + 1)
        return (Loop){0};
    if (marks.loops[0].mode != SF_LOOP_FORWARD)
        job_note(job, path, "its loop is marked to run backwards, and will run only forwards");
    return loop;
}

void wave_find_loop(Job *job, const char *path, const WaveFile *file, Wave *wave)
{
    const WaveTags tags = wave_tags_read(file);
    const Loop loop = tags.comments->len > 0 ? loop_of_tags(job, path, tags.comments, &file->info)
                                             : loop_of_sampler(job, path, file->handle);
    g_ptr_array_unref(tags.comments);

    const double frames = (double)wave_frames(wave);
    const double end = loop.end > 0 ? MIN(loop.end, frames) : frames;
    if (loop.start >= end) {
        job_note(job, path,
                 "its loop starts at %.2f s, after its end at %.2f s, so it repeats whole",
                 loop.start / wave->hertz, end / wave->hertz);
        return;
    }
    if (loop.end > frames + 1) /* programs differ by one on what an end is */
        job_note(job, path,
                 "its loop ends at %.2f s, after the sound does; was it cut or resampled after the "
                 "loop was marked?",
                 loop.end / wave->hertz);
    if (tags.has_mp3_padding && loop.end == 0)
        job_note(job, path,
                 "it has no gapless header, so the encoder's silence at each end is played too, "
                 "as a gap if it repeats; encode it with LAME, or as Ogg");
    wave->loop_start = (size_t)loop.start;
    wave->tail = (size_t)(frames - end);
}
