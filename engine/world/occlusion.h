/* Occlusion culling: leaving out the cells of a plane that a nearer plane is about to hide. Each
 * plane is tested against only one other, its occluder. */
#pragma once

#include "engine/world/visibility.h"

/* The plane among the `count` from `nearer` that is likely to hide the most of `plane`, or NULL. */
const Plane *occlusion_choose(const Plane *plane, const Plane *nearer, int count);

/* As plane_draw(), on a target at `corner` in the view. It skips the empty cells, and those that
 * lie wholly behind solid cells of the occluder. `occluder` is NULL if the plane has none. */
void occlusion_draw(const Surface *target, const PlaneMoment *moment, Point corner,
                    const VisibilityMask *own, const VisibilityMask *occluder);
