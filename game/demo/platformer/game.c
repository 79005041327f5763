/* What happens when the fox meets things. */
#include "game/demo/platformer/game.h"

#include "game/demo/platformer/sounds.h"

#include <string.h>

enum { MUSIC_FADE_TICKS = TICKS_PER_SECOND / 2, WAVE_HEIGHT = 5 };

static bool is_a(const Tile *tile, const char *class_name)
{
    return tile && strcmp(tile->class_name, class_name) == 0;
}

static int count_coins(const Game *game)
{
    const Rect cells =
        world_cells_under(game->world, rect_at((Point){0, 0}, world_size(game->world)));
    int count = 0;
    for (int row = 0; row < cells.height; row++)
        for (int column = 0; column < cells.width; column++)
            count += is_a(layer_tile(game->items, (Point){column, row}), "coin");
    return count;
}

void game_start(Game *game, World *world)
{
    const Point start = feet_of(world_object(world, "hero")->box);
    *game = (Game){
        .world = world,
        .items = world_layer(world, "Items"),
        .water = world_layer(world, "Water"),
        .gate = world_object(world, "gate")->box,
        .hero = hero_new(start),
        .checkpoint = start,
        .hearts = HEARTS_MAX,
    };
    game->coins_in_all = count_coins(game);

    for (const Object *object = NULL; (object = world_next_object(world, "enemy", object));) {
        if (game->enemy_count == ENEMIES_MAX)
            panic("the level has more than %d enemies", ENEMIES_MAX);
        game->enemies[game->enemy_count++] = enemy_new(object);
    }
    for (const Object *object = NULL; (object = world_next_object(world, "lift", object));) {
        if (game->lift_count == LIFTS_MAX)
            panic("the level has more than %d lifts", LIFTS_MAX);
        game->lifts[game->lift_count++] = lift_new(object, world);
    }
}

static void add_spark(Game *game, const char *name, Point feet)
{
    game->sparks[game->next_spark] = (Spark){name, feet, SPARK_TICKS};
    game->next_spark = (game->next_spark + 1) % SPARKS_MAX;
}

static void lose_heart(Game *game)
{
    hero_recoil(&game->hero);
    play_effect("hurt");
    if (--game->hearts == 0)
        game->state = GAME_LOST;
}

static void hurt(Game *game)
{
    if (game->hero.safe == 0)
        lose_heart(game);
}

static void drown(Game *game)
{
    add_spark(game, "puff", feet_of(game->hero.body.box));
    lose_heart(game);
    if (game->state == GAME_ON)
        game->hero.body = hero_new(game->checkpoint).body;
}

static void use_item(Game *game, Point cell, const Tile *remains, const char *sound)
{
    layer_set_tile(game->items, cell, remains);
    add_spark(game, "glint", feet_of(world_cell_box(game->world, cell)));
    play_effect(sound);
}

static void touch_item(Game *game, Point cell)
{
    const Tile *tile = layer_tile(game->items, cell);
    const Point base = feet_of(world_cell_box(game->world, cell));
    const Mover *body = &game->hero.body;
    const Rect low_part = box_standing_at(base, (Size){10, 8});
    const bool stepped_on = body->speed.y >= 0 && rect_overlaps(body->box, low_part);

    if (is_a(tile, "coin")) {
        game->coins++;
        use_item(game, cell, NULL, "coin");
    } else if (is_a(tile, "heart") && game->hearts < HEARTS_MAX) {
        game->hearts++;
        use_item(game, cell, NULL, "heart");
    } else if (is_a(tile, "beacon")) {
        game->checkpoint = base;
        use_item(game, cell, world_tile(game->world, "lit_beacon"), "beacon");
    } else if (is_a(tile, "spring") && stepped_on) {
        hero_spring(&game->hero);
        add_spark(game, "puff", base);
        play_effect("spring");
    } else if (is_a(tile, "spikes") && stepped_on) {
        hurt(game);
    }
}

static void touch_items(Game *game)
{
    const Rect cells = world_cells_under(game->world, game->hero.body.box);
    for (int row = cells.y; row < cells.y + cells.height; row++)
        for (int column = cells.x; column < cells.x + cells.width; column++)
            touch_item(game, (Point){column, row});
}

static void touch_enemies(Game *game)
{
    Hero *hero = &game->hero;
    for (int i = 0; i < game->enemy_count; i++) {
        Enemy *enemy = &game->enemies[i];
        if (!rect_overlaps(hero->body.box, enemy_box(enemy)))
            continue;
        if (enemy->spiky || hero->on_ground || hero->body.speed.y <= 0) {
            hurt(game);
        } else {
            hero_bounce(hero);
            add_spark(game, "puff", enemy->feet);
            play_effect("stomp");
            *enemy = game->enemies[--game->enemy_count];
        }
        return;
    }
}

static void choose_music(Game *game)
{
    for (const Object *area = NULL; (area = world_next_object(game->world, "music", area));) {
        if (area != game->music && rect_overlaps(area->box, game->hero.body.box)) {
            game->music = area;
            music_start(sound_load(property_text(area->properties, "song", "")), MUSIC_FADE_TICKS);
        }
    }
}

static void splash(Game *game, Point cell)
{
    const Rect box = game->hero.body.box;
    const int surface_row = game->hero.swimming ? cell.y + 1 : cell.y;
    const int surface = world_cell_box(game->world, (Point){cell.x, surface_row}).y;
    add_spark(game, "splash", (Point){rect_centre(box).x, surface + WAVE_HEIGHT});
    play_effect("splash");
    hero_set_swimming(&game->hero, !game->hero.swimming);
}

static void meet_things(Game *game)
{
    const Rect box = game->hero.body.box;
    const Point cell = world_cell_at(game->world, rect_centre(box));
    const Tile *water = layer_tile(game->water, cell);
    if (is_a(water, "pool") != game->hero.swimming)
        splash(game, cell);

    if (rect_overlaps(box, game->gate)) {
        game->state = GAME_WON;
    } else if (water && !game->hero.swimming) {
        drown(game);
    } else {
        touch_items(game);
        touch_enemies(game);
    }
}

void game_step(Game *game, Controls controls)
{
    for (int i = 0; i < SPARKS_MAX; i++)
        game->sparks[i].ticks_left = int_approach(game->sparks[i].ticks_left, 0, 1);
    for (int i = 0; i < game->enemy_count; i++)
        enemy_step(&game->enemies[i]);
    for (int i = 0; i < game->lift_count; i++)
        lift_step(&game->lifts[i], game->world);

    hero_step(&game->hero, game->world, game->state == GAME_ON ? controls : (Controls){0});
    if (game->state == GAME_ON) {
        game->ticks++;
        choose_music(game);
        meet_things(game);
    }
}
