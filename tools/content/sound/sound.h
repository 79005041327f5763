/* tools/content/sound makes waves and modules into what the mixer plays: see formats/pack_sound.h.
 *
 * A module becomes a song (song.c, with its clips laid out by song_clip.c). compare.c then
 * plays that in the mixer itself, to see whether it sounds like the module. */
#pragma once

#include "formats/pack_sound.h"
#include "tools/content/import/sound/module.h"
#include "tools/content/pack/writer.h"

typedef struct {
    PackClip record; /* without its list */
    GBytes *data;
} BakedClip;

typedef struct {
    PackSound record; /* without its lists */
    char *title;
    SoundLevel outline[SOUND_OUTLINE_SIZE];
    GArray *clips;    /* BakedClip */
    GArray *commands; /* PackCommand */
    double seconds;
} BakedSound;

/* A sound with the wave's title, length and outline, and no clips yet. */
BakedSound *sound_new(const Wave *wave);
void sound_free(void *baked_sound); /* a GDestroyNotify */

/* `record` has its encoding, length and loop. There is one more sample than its length. */
void sound_add_clip(BakedSound *sound, const int16_t *samples, PackClip record);

/* Shortens them with repeats. `end` and `loop` are numbers of `commands`: see PackSound. */
void song_add_commands(BakedSound *song, const GArray *commands, uint32_t end, uint32_t loop);

/* This may reduce the wave. */
BakedSound *sound_from_wave(Wave *wave, SoundQuality quality);
BakedSound *sound_from_module(const Module *module, SoundQuality quality);

/* The correlation of what the mixer makes of a song with the module's own wave, at most 1. */
typedef struct {
    double whole, worst_passage;
} Likeness;

Likeness sound_compare(const BakedSound *song, const Wave *wave);

/* What it takes in the pack. */
size_t sound_bytes(const BakedSound *sound);

void sound_write(Writer *writer, const BakedSound *sound, PackList *list);
