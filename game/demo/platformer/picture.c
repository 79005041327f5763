/* Drawing the game. Nothing here changes it. */
#include "game/demo/platformer/picture.h"

enum { BANNER_Y = 10, BLINK_TICKS = 4 };

/* The angle at which the fox leans when it swims a pixel a tick. */
enum { LEAN_PER_SPEED = 80 };

Picture picture_load(void)
{
    Picture picture = {
        .actors = sheet_load("actors"),
        .banners = sheet_load("banners"),
        .bar = bar_load(),
    };
    picture.glass = translucency_new(screen_palette(), FIXED(0.7));
    return picture;
}

void picture_open(Picture *picture, const Surface *stage, World *world)
{
    const Size field = {stage->width, stage->height - BAR_HEIGHT};
    picture->stage = stage;
    picture->field = surface_window(stage, rect_at((Point){0, BAR_HEIGHT}, field));
    picture->view = view_open(world, field);
}

void picture_tick(Picture *picture, Point centre)
{
    picture->ticks++;
    view_tick(picture->view);
    view_centre_on(picture->view, centre);
}

static const Sprite *named(const Sheet *sheet, const char *name, uint32_t ticks)
{
    return sheet_animate(sheet, sheet_find(sheet, name), ticks);
}

/* The art faces right; `facing` is 1 or -1. */
static Flip flip_for(int facing)
{
    return facing < 0 ? FLIP_X : FLIP_NONE;
}

static void draw_standing(const Picture *picture, const Sprite *sprite, Point feet, int facing)
{
    const Point corner = rect_corner(box_standing_at(feet, surface_size(&sprite->image)));
    sprite_draw(&picture->field, sprite, view_to_screen(picture->view, corner), flip_for(facing));
}

/* The same with a style, which turns the sprite about its middle. */
static void draw_styled(const Picture *picture, const Sprite *sprite, Point feet, SpriteStyle style)
{
    style.pivot = rect_centre(surface_bounds(&sprite->image));
    const Point middle = {feet.x, feet.y - style.pivot.y};
    sprite_draw_styled(&picture->field, sprite, view_to_screen(picture->view, middle), style);
}

static void draw_enemies(const Picture *picture, const Game *game)
{
    const int middle = view_camera(picture->view).x + picture->field.width / 2;
    for (int i = 0; i < game->enemy_count; i++) {
        const Enemy *enemy = &game->enemies[i];
        if (int_abs(enemy->feet.x - middle) > picture->field.width)
            continue; /* far out of sight */
        const Sprite *sprite =
            sheet_animate(enemy->object->sheet, enemy->object->frame, picture->ticks);
        if (enemy->faint)
            draw_styled(
                picture, sprite, enemy->feet,
                (SpriteStyle){.flip = flip_for(enemy->facing), .translucency = picture->glass});
        else
            draw_standing(picture, sprite, enemy->feet, enemy->facing);
    }
}

static void draw_lifts(const Picture *picture, const Game *game)
{
    for (const Lift *lift = game->lifts; lift < game->lifts + game->lift_count; lift++) {
        const Sprite *sprite =
            sheet_animate(lift->object->sheet, lift->object->frame, picture->ticks);
        draw_standing(picture, sprite, feet_of(lift->body.box), 1);
    }
}

static void draw_hero(const Picture *picture, const Game *game)
{
    const Hero *hero = &game->hero;
    const char *pose = game->state == GAME_WON    ? "cheer"
                       : game->state == GAME_LOST ? "hurt"
                                                  : hero_pose(hero);
    const Sprite *sprite = named(picture->actors, pose, picture->ticks);
    const Point feet = feet_of(hero->body.box);
    if (hero->safe / BLINK_TICKS % 2 != 0)
        return;
    if (hero->swimming && !hero->on_ground) {
        const int lean = fixed_multiply(hero->body.speed.x, LEAN_PER_SPEED);
        draw_styled(picture, sprite, feet,
                    (SpriteStyle){.flip = flip_for(hero->facing), .angle = lean});
    } else {
        draw_standing(picture, sprite, feet, hero->facing);
    }
}

static void draw_sparks(const Picture *picture, const Game *game)
{
    for (const Spark *spark = game->sparks; spark < game->sparks + SPARKS_MAX; spark++) {
        if (spark->ticks_left == 0)
            continue;
        const uint32_t age = (uint32_t)(SPARK_TICKS - spark->ticks_left);
        const Sprite *sprite = named(picture->actors, spark->name, age);
        draw_standing(picture, sprite, spark->feet, 1);
    }
}

void picture_draw(const Picture *picture, const Game *game)
{
    view_draw_background(&picture->field, picture->view);
    draw_lifts(picture, game);
    draw_enemies(picture, game);
    draw_hero(picture, game);
    view_draw_foreground(&picture->field, picture->view);
    draw_sparks(picture, game);
    bar_draw(&picture->bar, picture->stage, game);
}

void picture_draw_banner(const Picture *picture, const char *name)
{
    const Surface *field = &picture->field;
    const Sprite *banner = named(picture->banners, name, 0);
    sprite_draw(field, banner, (Point){(field->width - banner->image.width) / 2, BANNER_Y},
                FLIP_NONE);
}
