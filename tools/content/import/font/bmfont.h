/* AngelCode's BMFont: a list of glyphs, as text or XML, and the pictures, or pages, that they are
 * cut from. */
#pragma once

#include "tools/content/import/font/font.h"
#include "tools/content/import/tiled/node.h"

/* `document` is the file's root if it is XML, or else NULL. The binary form is known too, so that
 * its refusal can name it. */
bool bmfont_is_known(GBytes *bytes, const Node *document);

/* `colour_key` is as for image_clear_colour(). NULL on a fault. */
FontGlyphs *bmfont_read(Job *job, const char *path, GBytes *bytes, const Node *document,
                        const FontSetting *setting, uint32_t colour_key);

/* Reads the text form into the nodes that the XML form would give. NULL on a fault. */
const Node *bmfont_parse_text(Job *job, const char *path, GBytes *bytes);
