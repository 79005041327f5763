/* The user's files as a list of assets: each is loaded, described and written to the pack.
 *
 * The files that do this know no kind of asset. They go through the table in kind.h, and each
 * kind_*.c calls the importers, the bake and the pack's writers for its own kind. */
#pragma once

#include "tools/content/palette/colours.h"
#include <tileboot/assets.h>

typedef struct {
    AssetKind kind;
    const char *name, *path;
    const void *baked; /* what its kind made of the file */
    guint group;       /* the index of its palette group */
    Colours *colours;  /* of its palette group; NULL if its kind has no colours */
    bool is_private;   /* only other assets use it, and a game cannot load it by name */
    bool has_glyphs;   /* it is private to a font, and not to a map's objects */
    bool is_repeat;    /* an earlier palette group has the same file */
    bool yields_name;  /* it goes by its path if another asset has its name */
} Asset;

typedef struct {
    Job *job;
    GPtrArray *list;       /* Asset */
    GPtrArray *palettes;   /* Colours, one for each palette group: at least one */
    Colours *open_palette; /* of the group that is being loaded; NULL until an asset needs it */
} Assets;

/* Loads the files of the job's request. With `as_sprites`, images keep their transparency. NULL on
 * a fault. */
Assets *assets_load(Job *job, bool as_sprites);

/* Appends a loaded asset to the list, and to the palette group that is being loaded. */
Asset *assets_add(Assets *assets, Asset loaded);

/* A path as the pack may hold it. An absolute one would publish the maker's folders, so it is cut
 * down to its part in the current folder, or else to the file's name. */
const char *assets_public_path(const char *path);

/* NULL on a fault. */
GBytes *assets_write_pack(const Assets *assets);

/* Appends a line for each asset. Call it after writing, which finds out what was reduced. */
void assets_report(const Assets *assets, GString *report);
