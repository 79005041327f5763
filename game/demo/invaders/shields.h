/* The shields. Their picture is also their state: a pixel that is not 0 stops a shot. */
#pragma once

#include <tileboot.h>

enum { SHIELD_COUNT = 4, SHIELDS_TOP = 152 };

typedef struct {
    Surface pictures[SHIELD_COUNT];
} Shields;

Shields shields_new(void);
void shields_repair(const Shields *shields);

/* Whether there is shield at `point`. If so, a ragged hole is blown in it. */
bool shields_absorb(const Shields *shields, Point point, Random *dice);

void shields_erase(const Shields *shields, Rect area);
void shields_draw(const Surface *stage, const Shields *shields);
