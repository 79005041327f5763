/* Which Unicode character each of a font file's glyphs is. */
#pragma once

#include "tools/content/job/job.h"

#include <ft2build.h>
#include FT_FREETYPE_H

typedef struct {
    uint32_t code, number;
} MappedGlyph;

/* A list of MappedGlyph, with no code twice and none that is 0. */
GArray *charset_list(Job *job, const char *place, FT_Face face);

/* The Unicode for a code of the character set that iconv so names; 0 if it has no such code. */
uint32_t charset_convert(const char *charset, uint32_t code);
