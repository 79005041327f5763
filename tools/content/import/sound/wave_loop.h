/* Where a sound file says that it loops: in a WAV or AIFF file's sampler data, or in its tags. */
#pragma once

#include "tools/content/import/sound/wave.h"
#include "tools/content/import/sound/wave_file.h"

/* Sets the loop of a wave that has its samples. A loop that cannot be kept to gets a note. */
void wave_find_loop(Job *job, const char *path, const WaveFile *file, Wave *wave);
