/* The rules: one attempt at a level, with no drawing and no keys.
 *
 * In each map the fox starts at the object "hero" and wins at "gate". Objects of the class "enemy"
 * patrol, those of the class "lift" carry the fox, and the tiles of the dynamic layer "Items" act
 * by their class. On the layer "Water", the fox swims in tiles of the class "pool", and drowns in
 * any other. Entering a rectangle of the class "music" starts its property "song". */
#pragma once

#include "game/demo/platformer/enemy.h"
#include "game/demo/platformer/hero.h"
#include "game/demo/platformer/lift.h"

enum { HEARTS_MAX = 3, ENEMIES_MAX = 64, LIFTS_MAX = 8, SPARKS_MAX = 8, SPARK_TICKS = 19 };

typedef enum { GAME_READY, GAME_ON, GAME_WON, GAME_LOST } GameState;

/* A short animation from actors.tsx, where something has just happened. */
typedef struct {
    const char *name;
    Point feet;
    int ticks_left;
} Spark;

typedef struct {
    World *world;
    Layer *items;
    const Layer *water;
    Rect gate;

    Hero hero;
    Point checkpoint;
    const Object *music;
    Enemy enemies[ENEMIES_MAX];
    int enemy_count;
    Lift lifts[LIFTS_MAX];
    int lift_count;
    Spark sparks[SPARKS_MAX];
    int next_spark;

    GameState state;
    int hearts, coins, coins_in_all;
    int ticks; /* of play */
} Game;

void game_start(Game *game, World *world);

/* The level always moves, but things happen to the fox only in the state GAME_ON. */
void game_step(Game *game, Controls controls);
