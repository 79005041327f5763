/* What a sound file's headers say that libsndfile does not pass on. */
#pragma once

#include "tools/content/import/sound/wave_file.h"

typedef struct {
    GPtrArray *comments;      /* NAME=VALUE, from Ogg's or FLAC's comments or ID3's user texts */
    gboolean has_mp3_padding; /* an MP3 file does not say how much silence its encoder added */
} WaveTags;

/* The caller unrefs `comments`. A damaged header gives those that come before the damage. */
WaveTags wave_tags_read(const WaveFile *file);
