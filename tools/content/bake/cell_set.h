/* The cells of one plane: stacks composited, with those that look alike kept once. */
#pragma once

#include "tools/content/bake/bake.h"

typedef struct {
    bool on_background; /* nothing is behind this plane, so it can be solid and keep soft alpha */
    bool keeps_blanks;  /* a stack that shows nothing still gets an id */
    int level;
} CellOptions;

typedef struct CellSet CellSet;

CellSet *cell_set_new(const Stacks *stacks, CellOptions options);
void cell_set_free(CellSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellSet, cell_set_free)

/* Gives a provisional id for the part of a stack that is at the set's level; 0 if it is empty.
 * False if the ids have run out, or on a fault. */
bool cell_set_add(CellSet *set, uint32_t stack, uint16_t *id);

/* Moves the cells into the plane. Returns the final id for each provisional one, until the set
 * is freed. */
const uint16_t *cell_set_finish(CellSet *set, BakedPlane *plane);
