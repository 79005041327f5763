/* Writes what the bake made as the records of formats/pack.h, or as BSAVE files. This is where
 * RGB666 colours become indices, so the palette must have been settled. writer.h lays the records
 * out. */
#pragma once

#include "tools/content/bake/baked.h"
#include "tools/content/pack/writer.h"
#include "tools/content/palette/colours.h"

/* Writes the blend indices of `count` pieces of art of one size, if they have any pixels. */
void write_soft_alpha(Writer *writer, Colours *colours, const Art *pieces, size_t count,
                      PackSoftAlpha *record);

void write_picture(Writer *writer, Colours *colours, const BakedPicture *picture,
                   PackPicture *record);
void write_picture_pixels(Colours *colours, const BakedPicture *picture, uint8_t *indices);

void write_world(Writer *writer, Colours *colours, const BakedWorld *world, PackWorld *record);

/* Adds to a world's record what only a game needs. `sheets` gives, for the Tileset of each sprite
 * object, the index of the asset that is its sheet. */
void write_logic(Writer *writer, const BakedWorld *world, GHashTable *sheets, PackWorld *record);

/* False on a fault. The caller unrefs the files. */
bool write_bsave(Job *job, const char *place, Colours *colours, const BakedPicture *picture,
                 GBytes **picture_file, GBytes **palette_file);
