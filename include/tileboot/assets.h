/* The files that were built into the image, each known by its name less folder and extension.
 *
 * Loading an asset also sets screen_palette() to the palette that it was built with, so assets from
 * different palette groups cannot be on the screen together. A file that is listed in several
 * groups is loaded from the group of the last asset, or else from the first that has it. What is
 * loaded lasts until the scene ends. A wrong name panics with the names that exist. To lead from
 * one map to another, give an object a string property with the bare name: a file property holds a
 * path. */
#pragma once

#include <stddef.h>
#include <tileboot/palette.h>
#include <tileboot/sound.h>
#include <tileboot/text_box.h>
#include <tileboot/world.h>

typedef enum {
    ASSET_WORLD,    /* a Tiled map */
    ASSET_PICTURE,  /* an image, a Tiled tileset, a sprite sheet or a QBasic file */
    ASSET_SOUND,    /* a recording or a tracker's module */
    ASSET_DATA,     /* any file in the Makefile's DATA */
    ASSET_TYPEFACE, /* a font file, or a picture of glyphs */
} AssetKind;

/* The name of the `index`th asset of a kind, in the order given to the build; NULL past the end. */
const char *asset_name(AssetKind kind, int index);

/* Makes the asset's palette group the one to load from, and returns its palette. Loading then
 * leaves screen_palette() to the game, until an asset of another group is loaded. If a scene has
 * just faded out and ended, screen_palette() stays as that scene left it.
 *
 * Without this call, loading in a frame in which the game has changed screen_palette() takes effect
 * on the screen a frame later. So a fade that sets it in every frame does not flash. */
const Palette *asset_choose_palette(AssetKind kind, const char *name);

/* Each call gives the map afresh, without the changes made to an earlier copy. */
World *world_load(const char *name);

/* A picture, three ways: as frames, as one sprite, and as a copy that may be drawn on. */
const Sheet *sheet_load(const char *name);
const Sprite *sprite_load(const char *name);
Surface surface_load(const char *name);

/* The picture's own pixels, which take no memory and must never be drawn on. */
Surface surface_borrow(const char *name);

/* It takes no memory, and leaves the palette alone. */
const Sound *sound_load(const char *name);

/* A font, for text_box(). ASSETS gives its size, as in story.ttf@12. It leaves the palette alone,
 * unless it is a picture of glyphs in several colours. */
const Typeface *typeface_load(const char *name);

/* A file of the Makefile's DATA, byte for byte, on a multiple of 4 bytes. A 0 follows it, so text
 * is a C string. Sets `size`, unless that is NULL, to the file's. It takes no memory, and lasts for
 * good. The name may also have its extension, or be the whole path as DATA has it. */
const void *data_load(const char *name, size_t *size);
