/* Reads a sprite sheet from the JSON that Aseprite, TexturePacker and others export beside an
 * image. */
#pragma once

#include "tools/content/import/aseprite/aseprite.h"
#include "tools/content/import/tiled/node.h"

enum { ATLAS_DEFAULT_MILLISECONDS = 100 };

/* `parsed` is what node_parse() made of the bytes: a NODE_SPRITE_SHEET. False on a fault. */
bool atlas_read(const Node *parsed, GBytes *bytes, bool wants_indices, AsepriteSheet *sheet);
