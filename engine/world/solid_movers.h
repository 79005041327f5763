/* Movers that stop other boxes. The world has a copy of each, and no pointer to it, so a game may
 * move its Movers about in memory.
 *
 * A solid mover cannot find its riders, since the world knows only the solid ones. Instead it notes
 * where it was before its last step, and each rider catches up at the start of its own. */
#pragma once

#include "engine/world/world.h"

/* Carries and pushes the mover, for the steps that solid movers have taken since its own last one.
 * Returns the world's copy of it, which stops nothing until the next call; or NULL. */
SolidMover *solid_movers_before_step(const World *world, Mover *mover);

void solid_movers_after_step(SolidMover *own, const Mover *mover);
