/* The bake turns a map's layers into planes, which the engine can draw with plain copies.
 * docs/architecture.md has a glossary, and follows one small map through these stages:
 *
 *     world.c       gathers neighbouring layers that move together
 *     placements.c  turns each layer into a list of stamps at positions
 *     islands.c     parts what lies far apart
 *     merge.c       decides which layers share a plane, and the size of its cells
 *     stacks.c      finds which stamps overlap each cell of the plane, and where
 *     cells.c       blends each distinct stack into pixels, once, and makes the plane
 *     logic.c       keeps what a game needs: see logic.h
 *
 * This header is for those files. Other folders use baked.h. */
#pragma once

#include "tools/content/bake/baked.h"
#include "tools/content/bake/stamp.h"

typedef struct {
    Job *job;
    const char *name, *place;
    const TiledMap *map;
    BakedWorld *world;
    GHashTable *stamps;
    GHashTable *timing_numbers; /* by Timing: its index in the world's timings */
    int progress;
} Bake;

/* Moves the progress bar. Call it twice for each layer: when it has its placements, and when it has
 * been merged. */
void bake_advance_progress(Bake *bake);

/* A stamp at a position. */
typedef struct {
    const Stamp *stamp;
    Point at; /* the anchor, in the world's pixels */
} Placement;

/* All that one layer shows. */
typedef struct {
    const TiledLayer *layer;
    GArray *list; /* Placement, from the back */
    Rect bounds;
    bool soft;                /* some stamp has soft alpha */
    uint64_t pixels;          /* of all the placements */
    uint64_t distinct_pixels; /* of its tiles, each counted once */
} Placements;

/* An image layer is repeated across `repeat_over`, or drawn once if that is empty. The caller
 * unrefs the list. */
Placements placements_of_layer(Bake *bake, const TiledLayer *layer, Rect repeat_over);
void placements_add(Placements *placements, Placement placement);
Placement placement_of_tile(Bake *bake, const TiledLayer *layer, const TiledTile *tile,
                            uint32_t flags, Point cell);

static inline Rect placement_box(Placement placement)
{
    const Rect box = placement.stamp->box;
    return (Rect){placement.at.x + box.x, placement.at.y + box.y, box.width, box.height};
}

/* The stamps that overlap a cell, as a linked list from the top one down. Two cells have the same
 * stack if the same stamps overlap them in the same places. Each distinct stack has a number, and 0
 * is the empty stack.
 *
 *     stack 3 (a tree's top) --+
 *                              +--> stack 1 (grass) --> stack 0
 *     stack 2 (its trunk) -----+
 */
typedef struct Stack {
    const Stamp *stamp;
    Point at;       /* from the cell's corner */
    uint32_t below; /* the number of the stack under the stamp */

    uint32_t number;

    /* Animated stamps can be blended only if their timings combine. Where they do not, the upper
     * stamp is left for the next pass, which makes a plane in front. */
    int pass;
    const Timing *timing; /* combined, of the stamps in this pass; NULL if none is animated */
} Stack;

/* Where a plane's cells lie. */
typedef struct {
    Point origin;
    Size cell;
    int columns, rows;
} PlaneGeometry;

/* The stack in each cell of a plane that is being made. */
typedef struct {
    Bake *bake;
    PlaneGeometry geometry;
    uint32_t *grid;    /* a stack's number for each cell */
    GPtrArray *all;    /* Stack, by number */
    GHashTable *known; /* the same, by content */
    int last_pass;
} Stacks;

/* NULL on a fault. */
Stacks *stacks_new(Bake *bake, PlaneGeometry geometry);
void stacks_free(Stacks *stacks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stacks, stacks_free)

/* Puts a stamp on top of the stack `below`, and returns the number of the result. The placement is
 * measured from the cell's corner. */
uint32_t stacks_push(Stacks *stacks, uint32_t below, Placement placement);

/* Pushes each placement onto every cell that it overlaps. Stops, and returns false, once there are
 * `most_stacks` distinct stacks. */
bool stacks_add(Stacks *stacks, const Placements *placements, size_t most_stacks);

/* How many pixels the plane would have to store, at most. */
uint64_t stacks_cost(const Stacks *stacks);

static inline size_t geometry_cell_count(PlaneGeometry geometry)
{
    return (size_t)geometry.columns * (size_t)geometry.rows;
}

static inline const Stack *stacks_at(const Stacks *stacks, uint32_t number)
{
    return stacks->all->pdata[number];
}

typedef struct {
    Vector parallax;
    uint32_t flags;   /* PACK_PLANE_... */
    guint back_plane; /* the rearmost plane in this part of the world */
} PlaneStyle;

/* Adds a plane to the world for each pass, and more where there are too many distinct cells for
 * one. A plane that would show nothing is left out. */
void cells_add_planes(const Stacks *stacks, PlaneStyle style);

/* Adds exactly one plane, with its empty edges kept, for a layer that a game can change. `extras`
 * has `count` stacks that the game may show later. Each gets a cell too, whose id goes in `ids`. */
void cells_add_dynamic_plane(const Stacks *stacks, PlaneStyle style, const uint32_t *extras,
                             uint16_t *ids, size_t count);

/* Each adds planes to the world. Every layer must have a placement. */
void islands_merge(Bake *bake, const Placements *layers, size_t count, PlaneStyle style);
void merge_layers(Bake *bake, const Placements *layers, size_t count, PlaneStyle style);
void merge_repeating_image(Bake *bake, const Placements *image, PlaneStyle style);

/* Makes the world's logic. */
void logic_collect(Bake *bake);
bool logic_is_dynamic(const TiledLayer *layer);
void logic_bake_dynamic(Bake *bake, const TiledLayer *layer, PlaneStyle style);
