/* Single pixels that fly outwards and fall, in fixed point. */
#include "game/demo/invaders/sparks.h"

enum { GRAVITY = FIXED_ONE / 32, SHORTEST_LIFE = 15, LONGEST_LIFE = 45 };

void sparks_throw(Sparks *sparks, Point from, uint8_t colour, int count)
{
    for (int i = 0; i < count && sparks->count < SPARKS_MAX; i++) {
        int angle = random_between(&sparks->dice, 0, ANGLE_TURN);
        Fixed speed = random_between(&sparks->dice, FIXED_ONE / 4, FIXED_ONE * 3 / 2);
        sparks->sparks[sparks->count++] = (Spark){
            .at = point_scale(from, FIXED_ONE),
            .speed = {fixed_multiply(fixed_cos(angle), speed),
                      fixed_multiply(fixed_sin(angle), speed) - FIXED_ONE / 2},
            .ticks_left = random_between(&sparks->dice, SHORTEST_LIFE, LONGEST_LIFE),
            .colour = colour,
        };
    }
}

void sparks_step(Sparks *sparks)
{
    for (int i = sparks->count - 1; i >= 0; i--) {
        Spark *spark = &sparks->sparks[i];
        spark->speed.y += GRAVITY;
        spark->at = point_add(spark->at, spark->speed);
        if (--spark->ticks_left == 0)
            *spark = sparks->sparks[--sparks->count];
    }
}

void sparks_draw(const Surface *target, const Sparks *sparks)
{
    for (const Spark *spark = sparks->sparks; spark < sparks->sparks + sparks->count; spark++)
        surface_write(target, (Point){fixed_to_int(spark->at.x), fixed_to_int(spark->at.y)},
                      spark->colour);
}
