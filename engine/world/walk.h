/* The horizontal part of a move. The box sweeps in a straight line until it is beside a slope.
 * There it goes a pixel at a time, rising or dipping by up to STEEPEST with each.
 *
 *                             +---+
 *                       .-->  |box|
 *     +---+          .-'      +---+
 *     |box| -------'     ###########
 *     +---+           ##############
 *     ##############################
 *          one sweep | pixel by pixel
 */
#pragma once

#include "engine/world/sweep.h"

enum {
    STEEPEST = 2, /* pixels up or down for one across */
    GROUND = SHAPE_SOLID | SHAPE_PLATFORM,
};

typedef struct {
    Edges box;
    Heading heading; /* left or right */
    bool is_pulled;  /* the move also goes down, so the box keeps to the ground */
    Nearby nearby;
} Walk;

/* The area in which a slope can change the box's height: the box, and a few rows under its feet. */
static inline Edges walk_room(Edges box, bool is_pulled)
{
    box.top = int_min(box.top, box.bottom - STEEPEST);
    box.bottom += is_pulled ? STEEPEST + 1 : 1;
    return box;
}

/* Goes up to `distance`, or until the box is blocked. The walk's `nearby` must cover walk_room()
 * along the whole way. */
FAST_CALL void walk_across(Walk *walk, int distance);
