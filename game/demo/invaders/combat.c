/* The fight: the cannon and its shot, the bombs, the saucer, and what each of them hits. */
#include "game/demo/invaders/game.h"

enum { CANNON_SPEED = 2, SHOT_SPEED = 4, EXTRA_LIFE_SCORE = 2000 };

static const int POINTS[KIND_COUNT] = {[KIND_MOTH] = 30, [KIND_WALKER] = 20, [KIND_JELLY] = 10};

static const char SHOT_SOUND[] = "T255 L64 ML O4 B G E C O3 A";
static const char KILL_SOUND[] = "T255 L64 ML O2 G C F O1 A D G O0 B E";
static const char SAUCER_SOUND[] = "T220 L32 ML O3 E G B G E G B G E G B G";
static const char PRIZE_SOUND[] = "T220 L32 O3 C E G O4 C E G O5 C8";

static void add_score(Game *game, int points)
{
    if ((game->score + points) / EXTRA_LIFE_SCORE > game->score / EXTRA_LIFE_SCORE) {
        game->lives = int_min(game->lives + 1, LIVES_MAX);
        sound_play(PRIZE_SOUND);
    }
    game->score += points;
    game->best = int_max(game->best, game->score);
    log_print("invaders: score %d", game->score);
}

static int cannon_centre(const Game *game)
{
    return rect_centre(sprite_box(&game->art->cannon, game->cannon)).x;
}

static void send_saucer_away(Game *game)
{
    game->saucer.heading = 0;
    game->saucer.away_ticks = random_between(&game->dice, 12, 22) * TICKS_PER_SECOND;
}

static void fly_saucer(Game *game)
{
    Saucer *saucer = &game->saucer;
    if (saucer->heading != 0) {
        saucer->x += saucer->heading;
        if (saucer->x < -SAUCER_WIDTH || saucer->x > STAGE_WIDTH)
            send_saucer_away(game);
    } else if (--saucer->away_ticks == 0) {
        saucer->heading = random_between(&game->dice, 0, 1) ? 1 : -1;
        saucer->x = saucer->heading > 0 ? -SAUCER_WIDTH : STAGE_WIDTH;
        sound_play(SAUCER_SOUND);
    }
    if (saucer->prize_ticks > 0)
        saucer->prize_ticks--;
}

static bool hit_saucer(Game *game, Rect shot)
{
    Saucer *saucer = &game->saucer;
    Rect box = {saucer->x, LANE_TOP, SAUCER_WIDTH, GLYPH_SIZE};
    if (saucer->heading == 0 || !rect_overlaps(shot, box))
        return false;

    saucer->prize = 50 * random_between(&game->dice, 2, 6);
    saucer->prize_ticks = TICKS_PER_SECOND;
    send_saucer_away(game);
    sparks_throw(&game->sparks, rect_centre(box), COLOUR_LIGHT_RED, 40);
    sound_play(PRIZE_SOUND);
    add_score(game, saucer->prize);
    return true;
}

static bool hit_invader(Game *game, Point tip)
{
    Invader *invader = swarm_invader_at(&game->swarm, tip);
    if (!invader)
        return false;

    swarm_kill(&game->swarm, invader);
    sparks_throw(&game->sparks, rect_centre(swarm_box(&game->swarm, invader)),
                 INK_INVADERS + invader->kind, 16);
    sound_play(KILL_SOUND);
    add_score(game, POINTS[invader->kind]);
    return true;
}

static bool hit_bomb(Game *game, Rect shot)
{
    for (Missile *bomb = game->bombs; bomb < game->bombs + BOMBS_MAX; bomb++)
        if (bomb->flying && rect_overlaps(shot, sprite_box(game->art->bombs, bomb->at))) {
            bomb->flying = false;
            sparks_throw(&game->sparks, bomb->at, COLOUR_WHITE, 6);
            return true;
        }
    return false;
}

static bool hit_shield(Game *game, Point tip)
{
    if (!shields_absorb(&game->shields, tip, &game->dice))
        return false;
    sparks_throw(&game->sparks, tip, INK_SHIELD, 5);
    return true;
}

/* Moves a pixel at a time, so that it cannot pass through a thin piece of shield. */
static void fly_shot(Game *game)
{
    Missile *shot = &game->shot;
    for (int i = 0; i < SHOT_SPEED && shot->flying; i++) {
        shot->at.y--;
        Rect box = sprite_box(&game->art->shot, shot->at);
        shot->flying = shot->at.y >= LANE_TOP && !hit_shield(game, shot->at) &&
                       !hit_invader(game, shot->at) && !hit_bomb(game, box) &&
                       !hit_saucer(game, box);
    }
}

static void work_cannon(Game *game, int direction, bool fire)
{
    int rightmost = STAGE_WIDTH - game->art->cannon.image.width;
    game->cannon.x = int_clamp(game->cannon.x + direction * CANNON_SPEED, 0, rightmost);
    if (fire && !game->shot.flying) {
        game->shot = (Missile){true, {cannon_centre(game), CANNON_TOP - 2}};
        sound_play(SHOT_SOUND);
    }
}

/* One bomb in three is aimed. */
static void drop_bomb(Game *game, Missile *bomb)
{
    bool aimed = random_between(&game->dice, 0, 2) == 0;
    int target = aimed ? cannon_centre(game) : random_between(&game->dice, 0, STAGE_WIDTH - 1);
    const Invader *bomber = swarm_bomber_near(&game->swarm, target);
    if (bomber)
        *bomb = (Missile){true, rect_centre(swarm_box(&game->swarm, bomber))};

    int longest_wait = int_max(30, 100 - 12 * game->wave);
    game->bomb_ticks = random_between(&game->dice, longest_wait / 3, longest_wait);
}

/* Returns whether it has hit the cannon. */
static bool fly_bomb(Game *game, Missile *bomb)
{
    const Sprite *sprite = game->art->bombs;
    bomb->at.y++;
    Point tip = point_add(bomb->at, (Point){sprite->image.width / 2, sprite->image.height - 1});
    if (tip.y >= GROUND_TOP)
        sparks_throw(&game->sparks, tip, COLOUR_LIGHT_RED, 4);
    bomb->flying = tip.y < GROUND_TOP && !hit_shield(game, tip);
    return sprite_touches(sprite, bomb->at, FLIP_NONE, &game->art->cannon, game->cannon, FLIP_NONE);
}

static bool work_bombs(Game *game)
{
    int speed = game->clock % 8 < game->wave ? 2 : 1; /* an eighth faster with each wave */
    game->bomb_ticks--;
    for (Missile *bomb = game->bombs; bomb < game->bombs + BOMBS_MAX; bomb++) {
        if (!bomb->flying && game->bomb_ticks <= 0)
            drop_bomb(game, bomb);
        for (int i = 0; i < speed && bomb->flying; i++)
            if (fly_bomb(game, bomb))
                return true;
    }
    return false;
}

static void trample_shields(Game *game)
{
    const Rect swarm = swarm_bounds(&game->swarm);
    if (swarm.y + swarm.height <= SHIELDS_TOP)
        return;
    for (int i = 0; i < SWARM_SIZE; i++)
        if (game->swarm.invaders[i].alive)
            shields_erase(&game->shields, swarm_box(&game->swarm, &game->swarm.invaders[i]));
}

bool combat_step(Game *game, int direction, bool fire)
{
    swarm_march(&game->swarm);
    trample_shields(game);
    fly_saucer(game);
    work_cannon(game, direction, fire);
    fly_shot(game);
    return work_bombs(game);
}

void combat_cease_fire(Game *game)
{
    game->shot.flying = false;
    for (int i = 0; i < BOMBS_MAX; i++)
        game->bombs[i].flying = false;
    game->bomb_ticks = TICKS_PER_SECOND;
    game->saucer.prize_ticks = 0;
    send_saucer_away(game);
}
