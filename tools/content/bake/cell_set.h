/* The distinct cells of one plane. Each stack is blended into pixels, and stacks that give the
 * same pixels share an id. */
#pragma once

#include "tools/content/bake/bake.h"

typedef struct {
    bool on_background; /* nothing is behind this plane, so it can be solid */
    bool keeps_blanks;  /* a stack that shows nothing still gets an id */
    int pass;           /* see Stack */
} CellOptions;

typedef struct CellSet CellSet;

CellSet *cell_set_new(const Stacks *stacks, CellOptions options);
void cell_set_free(CellSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellSet, cell_set_free)

/* Blends those of the stack's stamps that are in the set's pass, and gives the result a provisional
 * id, or 0 if it shows nothing. Returns false if the ids have run out, or on a fault. */
bool cell_set_add(CellSet *set, uint32_t stack, uint16_t *id);

/* Moves the cells into the plane. Returns a table from provisional ids to final ones, which
 * lasts until the set is freed. */
const uint16_t *cell_set_finish(CellSet *set, BakedPlane *plane);
