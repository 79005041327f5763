/* A data file's record in the pack. */
#pragma once

#include "formats/pack.h"

typedef struct {
    PackList path;  /* text: as it was given to the build, but never absolute */
    PackList bytes; /* uint8_t: the file's, and then a 0 */
} PackData;
