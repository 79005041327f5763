/* Chooses the glazes of a palette group, and numbers them from 1 so that a byte can hold one.
 *
 * The order of calls: glazes_count(), then glazes_settle(), then glazes_map(). */
#pragma once

#include "tools/content/palette/blending.h"

enum { GLAZES_MAX = UINT8_MAX };

typedef struct {
    Shade shade;
    uint64_t pixels;
    uint64_t roaming_pixels; /* those of them that a game may put over anything */
} Glaze;

typedef struct {
    Job *job;
    const Blending *blending;
    GArray *wanted;      /* Glaze */
    GHashTable *numbers; /* by Shade: 1 + its place in `wanted`, and once settled in `chosen` */
    Glaze chosen[GLAZES_MAX];
    guint count;
} Glazes;

Glazes *glazes_new(Job *job);
void glazes_count(Glazes *glazes, Art art, bool roams);
void glazes_settle(Glazes *glazes);

guint glazes_number_of(const Glazes *glazes, Shade shade);

/* 0 for a pixel that is not a glaze. */
void glazes_map(const Glazes *glazes, Art art, uint8_t *numbers);
