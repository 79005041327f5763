/* Leaving out the cells of a plane that a nearer plane is about to cover. */
#pragma once

#include "engine/draw/survey.h"

/* The plane among `nearer` that is likely to hide the most of `plane`, or NULL. */
const Plane *occlusion_choose(const Plane *plane, const Plane *nearer, int count);

/* plane_draw() on a target at `corner` in the view, less cells that lie wholly behind solid cells
 * of the plane's `cover`. These are their surveys; the second is NULL if there is no cover. */
void occlusion_draw(const Surface *target, const PlaneMoment *moment, Point corner,
                    const Survey *own, const Survey *cover);
