/* The room that each asset takes, and what to tell someone who has too little. */
#pragma once

#include "formats/pack.h"

/* As the asset lies in the pack. */
size_t largest_packed_bytes(const Pack *pack, uint32_t index);

/* Such as "the map town (310 KB), the sound rain (95 KB)": the three assets with the most `bytes`,
 * which has a figure for each. The caller frees it. */
char *largest_by(const Pack *pack, const size_t *bytes);

/* Sentences, each after a space, that name the assets that take most room once compressed, and the
 * option that makes sounds smaller if there are any. The caller frees them. */
char *largest_assets(const Pack *pack);
