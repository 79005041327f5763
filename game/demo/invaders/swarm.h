/* The invaders in their ranks. They move as one, so one point says where they all are. */
#pragma once

#include <tileboot.h>

enum {
    SWARM_COLUMNS = 9,
    SWARM_ROWS = 5,
    SWARM_SIZE = SWARM_COLUMNS * SWARM_ROWS,
    INVADER_WIDTH = 2 * GLYPH_SIZE,
    INVADER_HEIGHT = GLYPH_SIZE,
    COLUMN_PITCH = 3 * GLYPH_SIZE,
    ROW_PITCH = 2 * GLYPH_SIZE,
};

typedef enum { KIND_MOTH, KIND_WALKER, KIND_JELLY, KIND_COUNT } Kind;

typedef struct {
    Kind kind;
    Point place; /* from the swarm's corner */
    bool alive;
    int burst_ticks; /* left of its explosion */
} Invader;

typedef struct {
    Invader invaders[SWARM_SIZE]; /* row by row, from the top */
    int alive;
    Point corner;
    Rect extent;  /* the box round those alive, relative to `corner` */
    int heading;  /* -1 or 1 */
    int drop;     /* pixels still to come down before going on across */
    int steps;    /* pixels marched */
    Fixed stride; /* the fraction of a pixel that it has yet to move */
    Fixed pace;   /* pixels a tick, while all are alive */
} Swarm;

/* Each wave starts lower and faster than the last. */
void swarm_muster(Swarm *swarm, int wave);

/* One tick: a pixel at most. The fewer are left, the faster they go. */
void swarm_march(Swarm *swarm);
void swarm_fade_bursts(Swarm *swarm);

Rect swarm_box(const Swarm *swarm, const Invader *invader);

/* The box round all that are alive. */
Rect swarm_bounds(const Swarm *swarm);

/* The living invader at `point`, or NULL. */
Invader *swarm_invader_at(Swarm *swarm, Point point);
void swarm_kill(Swarm *swarm, Invader *invader);

/* Of the invaders with none below them, the one nearest to `x`; NULL when all are dead. */
const Invader *swarm_bomber_near(const Swarm *swarm, int x);
