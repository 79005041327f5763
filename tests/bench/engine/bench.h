/* The engine beside its peers. A workload is one frame's drawing, which each contender does its own
 * way into the same memory. */
#pragma once

#define ALLEGRO_NO_MAIN
#define ALLEGRO_NO_FIX_ALIASES
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL2/SDL.h>
#include <allegro.h>

/* Not all of <tileboot.h>: Allegro has a `screen` and KEY_ names of its own. */
#include <tileboot/bands.h>
#include <tileboot/fixed.h>
#include <tileboot/memory.h>
#include <tileboot/put.h>
#include <tileboot/quad.h>
#include <tileboot/random.h>
#include <tileboot/shapes.h>
#include <tileboot/system.h>

/* Some pixels, as each library wants them. */
typedef struct {
    Surface ours;
    BITMAP *allegro;
    SDL_Surface *sdl;
} Picture;

/* A picture with colour 0 transparent, run-length encoded for the peers: their fastest form. */
typedef struct {
    Sprite ours;
    RLE_SPRITE *allegro;
    SDL_Surface *sdl;
} Cutout;

Picture picture_new(Size size, int bits_per_pixel);

/* Noise in colours 1 to 255. */
Picture picture_solid(Size size);

/* The same within a blob that covers about 59% of it, and 0 outside. */
Picture picture_blob(Size size);

Cutout cutout_of(const Picture *picture);

/* SDL's fastest correct blit: unchecked, unless it needs clipping. */
void sdl_put(SDL_Surface *target, SDL_Surface *source, Point at);

/* From one generator with a fixed seed. */
int any(int lowest, int highest);

/* Workloads made of random things have this many sets of them, so that frames differ. */
enum { SETS = 16 };

#define SCREEN_SIZE ((Size){320, 200})

typedef void Draw(const Picture *target, const void *data, int frame);

typedef struct {
    const char *name;
    Draw *draw;
} Peer;

enum { PEERS_MAX = 2 };

typedef struct {
    const char *name;
    Size size;          /* of the target; the screen's if left out */
    int bits_per_pixel; /* 8 if left out */
    const void *data;
    Draw *ours;
    Peer peers[PEERS_MAX];
    bool pixels_differ; /* by design: the peers round in their own way, or do a different job */
    double goal;        /* the least ratio that is wanted; twice the peer if left out */
    bool has_no_goal;
} Workload;

/* Checks that the pixels agree, times it, and reports it. */
void measure(Workload workload);

/* A table for blending, which this also makes Allegro's. */
const uint8_t *blend_table_in_use(void);

void measure_tiles(void);
void measure_sprites(void);
void measure_soft_planes(void);
void measure_styles(void);
void measure_lights(void);
void measure_shapes(void);
void measure_text(void);
void measure_typefaces(void);
void measure_colours(void);
