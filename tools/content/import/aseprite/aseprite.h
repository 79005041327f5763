/* Reads a sprite sheet's frames and tags from Aseprite's own file. atlas/atlas.h reads the same
 * from JSON. */
#pragma once

#include "tools/content/import/image/image.h"

typedef struct {
    const char *name;
    ImageFile *page; /* the image that holds it */
    Rect area;       /* in the page: what is left after any trimming, with its upright size */
    bool is_turned;  /* the page has it a quarter turn clockwise, from the same corner */
    Size size;       /* before trimming */
    Point offset;    /* of `area` within `size` */
    int milliseconds;
} AsepriteFrame;

typedef struct {
    const char *name;
    int from, to;    /* frames, both included; or places in `list` */
    const int *list; /* the frames, if they do not follow each other; else NULL */
    bool is_reverse; /* it starts at `to` */
    bool bounces;    /* each pass goes back the way that the last one came */
    int passes;      /* 0 for no end */
} AsepriteTag;

/* A tag's direction, as Aseprite numbers them. */
enum { ASEPRITE_REVERSE = 1, ASEPRITE_PING_PONG = 2 };

typedef struct {
    GArray *frames; /* AsepriteFrame: 1 to PACK_MAX_ID */
    GArray *tags;   /* AsepriteTag */
} AsepriteSheet;

/* Whether it is an .aseprite or .ase file. */
bool aseprite_is_file(GBytes *bytes);

/* NULL on a fault. `wants_indices` is as for image_decode(). */
ImageFile *aseprite_first_frame(Job *job, const char *place, GBytes *bytes, bool wants_indices);

/* False on a fault. */
bool aseprite_read_file(Job *job, const char *place, GBytes *bytes, bool wants_indices,
                        AsepriteSheet *sheet);
