/* A speck is a single pixel that was written on the back buffer, such as a star or a spark. The
 * journal keeps them apart from its areas, since they are many and can be put back one by one. */
#pragma once

#include <stdint.h>
#include <tileboot/geometry.h>

/* Its offset on the back buffer, above a byte with the colour that it had before. */
typedef uint32_t Speck;

enum { SPECK_SHIFT = 8 };

/* Specks are numbered from the first that was ever written. */
typedef struct {
    uint32_t first, count;
} SpeckRun;

/* Specks that lie side by side in the journal. */
typedef struct {
    const Speck *first, *end;
} SpeckStretch;

/* The shortest run that holds both. The first may be empty. */
static inline SpeckRun speck_runs_join(SpeckRun a, SpeckRun b)
{
    if (a.count == 0)
        return b;
    const int lead = (int32_t)(b.first - a.first);
    const int first = int_min(lead, 0), end = int_max((int)a.count, lead + (int)b.count);
    return (SpeckRun){a.first + (uint32_t)first, (uint32_t)(end - first)};
}
