/* What the rest of the command asks of the content pipeline. */
#pragma once

#include "formats/keymap.h"

#include <glib.h>
#include <stdbool.h>

/* In a list of files, this word starts a new palette group. */
#define CONTENT_NEXT_GROUP "+"

typedef enum { SOUND_QUALITY_HIGH, SOUND_QUALITY_MEDIUM, SOUND_QUALITY_LOW } SoundQuality;

typedef struct {
    const char *const *files; /* maps, tilesets, images, QBasic files and sounds; ends with NULL */
    const char *palette_file; /* or NULL */
    const char *colour_key;   /* RRGGBB: transparent in bare images; or NULL */
    bool flat;
    SoundQuality sound_quality;

    /* A game needs its maps' logic, and one palette for each group. Without one, files are only
     * shown, one at a time: the logic is left out and each file has a palette to itself. */
    bool for_game;
    bool mixes_colours;  /* the game draws translucently, so spare indices go to likely mixes */
    bool shades_colours; /* it draws darkness, so they go to darker colours */

    const char *boot_options;
    const char *recording; /* its text, or NULL */
    const Keymap *keymap;  /* or NULL */

    /* Optional; called now and then during long work, with `fraction` from 0 to 1. */
    void (*progress)(const char *name, double fraction);

    /* Optional; gains a copy, for g_free(), of the path of every file that was read. */
    GPtrArray *files_read;

    /* Optional; gains each asset's line, for g_free() and in the pack's order, in place of the
     * report. */
    GPtrArray *asset_lines;
} ContentRequest;
