/* The debris of explosions. It is only for show, and touches nothing. */
#pragma once

#include <tileboot.h>

enum { SPARKS_MAX = 128 };

typedef struct {
    Point at, speed; /* in Fixed pixels */
    int ticks_left;
    uint8_t colour;
} Spark;

typedef struct {
    Spark sparks[SPARKS_MAX];
    int count;
    Random dice;
} Sparks;

void sparks_throw(Sparks *sparks, Point from, uint8_t colour, int count);
void sparks_step(Sparks *sparks);
void sparks_draw(const Surface *target, const Sparks *sparks);
