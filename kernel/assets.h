/* The kernel's side of <tileboot/assets.h>. */
#pragma once

#include <tileboot/assets.h>

/* The group that assets are loaded from. */
typedef struct {
    uint32_t index;         /* into the pack's palettes */
    bool game_sets_palette; /* so loading from this group leaves screen_palette() alone */
} PaletteGroup;

PaletteGroup assets_palette_group(void);
void assets_restore_palette_group(PaletteGroup earlier);
