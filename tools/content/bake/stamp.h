/* A stamp is a tile's pixels after flipping, scaling, turning, tinting and fading. It is made once,
 * and everything that a map shows is some stamp at a whole-pixel position. */
#pragma once

#include "tools/content/bake/timing.h"
#include "tools/content/import/tiled/map.h"
#include <pixman.h>

/* All that decides a stamp's pixels. It is compared as bytes, so it must have no padding. */
typedef struct {
    const TiledTile *tile;
    Vector anchor; /* the point that the tile turns about, within its pixel: 0 to 1 */
    Vector corner; /* the top left of the tile's box, from the anchor */
    Vector size;
    double degrees, opacity;
    uint32_t tint;
    uint32_t flags; /* GID_FLAGS */
    uint16_t hexagonal, animates;
    uint32_t mode; /* BlendMode */
} Pose;

typedef struct {
    pixman_image_t *image; /* NULL if it shows nothing */
    Rect box;              /* from the anchor's pixel */
} StampStep;

typedef struct {
    Rect box;             /* around all its steps; empty if it shows nothing */
    bool opaque;          /* all over the box, at every step */
    bool soft;            /* it has pixels that are neither clear nor opaque, or a blend mode */
    const Timing *timing; /* NULL if it has one step */
    StampStep *steps;

    /* With a blend mode, opacity applies to the blended result, and so is not in the pixels. */
    BlendMode mode;
    double opacity;
} Stamp;

/* `known` holds the stamps made so far, with GBytes as keys. On a fault, the result shows
 * nothing. */
const Stamp *stamp_for(Job *job, GHashTable *known, const Node *layer, const Pose *pose);

/* Draws one of the stamp's steps, with its anchor at `at`, by the stamp's blend mode. The target's
 * rows must have no gaps between them. A mode needs the colour below, so this returns false, and
 * draws nothing, if the stamp has one and the target is not opaque. */
bool stamp_draw(const Stamp *stamp, StampStep step, pixman_image_t *target, Point at);

typedef struct pixman_f_transform Transform;

/* Maps the pixels of `tile` to positions measured from the anchor's pixel. `tile` is the pose's
 * own, or a step of its animation. */
Transform stamp_transform(const Pose *pose, const TiledTile *tile);

/* Part of an image as a pixman image, which shares its pixels. The caller unrefs it. */
pixman_image_t *stamp_wrap_image(const Image *image, Rect area);
