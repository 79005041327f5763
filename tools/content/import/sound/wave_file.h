/* libsndfile, reading from memory. An MP3 file's samples come from libmpg123 itself: if the file
 * does not state its length, libsndfile guesses one from the first frame, and stops there. */
#pragma once

#include <glib.h>
#include <mpg123.h>
#include <sndfile.h>

typedef struct {
    SNDFILE *handle;
    SF_INFO info;
    mpg123_handle *mp3; /* or NULL */
    const char *data;
    sf_count_t size, position;
    int saved_stderr;
} WaveFile;

/* Returns the handle, or NULL, and then sf_error(NULL) says why. Close the file either way.
 *
 * Until then standard error goes nowhere: the MP3 decoder prints remarks there that name no file,
 * and libsndfile cannot turn them off. */
SNDFILE *wave_file_open(WaveFile *file, GBytes *bytes);

/* Returns how many frames it read: 0 at the end, and -1 if the file is damaged. */
int wave_file_read(const WaveFile *file, float *values, int frames);

void wave_file_close(WaveFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WaveFile, wave_file_close)
