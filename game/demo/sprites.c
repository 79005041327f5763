/* Scene `sprites`: the work of an ordinary game, for the benchmarks to time. A flat map scrolls
 * behind 30 sprites of 16x16 and a line of proportional text, to music.
 *
 * The boot option game.sprites=N changes the number of sprites. */
#include "game/demo/scenes.h"
#include "game/shell/shell.h"

#include <stdio.h>
#include <stdlib.h>

enum { GHOST_SIZE = 16, GHOSTS_MAX = 1000, TICKS_PER_POSE = 12 };

/* A point that bounces about between (0, 0) and `limit`. */
typedef struct {
    Point at, speed, limit;
} Drifter;

static void drift(Drifter *drifter)
{
    const Point next = point_add(drifter->at, drifter->speed);
    if (next.x < 0 || next.x > drifter->limit.x)
        drifter->speed.x = -drifter->speed.x;
    if (next.y < 0 || next.y > drifter->limit.y)
        drifter->speed.y = -drifter->speed.y;
    drifter->at = point_add(drifter->at, drifter->speed);
}

/* The ghosts keep to the screen, so that every frame draws them all. */
static Drifter *ghosts_new(int count)
{
    const Point limit = {STAGE_WIDTH - GHOST_SIZE, STAGE_HEIGHT - GHOST_SIZE};
    Drifter *ghosts = memory_alloc((size_t)count * sizeof *ghosts);
    Random dice = {1};
    for (int i = 0; i < count; i++) {
        const int x = random_between(&dice, 0, limit.x), y = random_between(&dice, 0, limit.y);
        ghosts[i] = (Drifter){{x, y}, {i % 2 ? 2 : -1, i % 3 ? 1 : -2}, limit};
    }
    return ghosts;
}

static void sprites_scene(void)
{
    World *world = world_load("mine");
    const Sheet *poses = sheet_load("ghosts");
    const TextStyle style = {.typeface = typeface_load("ember"), .colour = COLOUR_WHITE};
    const Surface *stage = shell_open_stage("");
    View *view = view_open(world, surface_size(stage));

    const Size map = world_size(world);
    Drifter camera = {.speed = {1, 1},
                      .limit = {map.width - STAGE_WIDTH, map.height - STAGE_HEIGHT}};
    const int count = int_clamp(atoi(system_game_option("sprites", "30")), 0, GHOSTS_MAX);
    Drifter *ghosts = ghosts_new(count);

    music_start(sound_load("meadow"), 0);
    for (int tick = 0; shell_running();) {
        view_move_to(view, camera.at);
        view_draw(stage, view);
        for (int i = 0; i < count; i++) {
            const Sprite *pose = sheet_frame(poses, (tick / TICKS_PER_POSE + i) % 2);
            sprite_draw(stage, pose, ghosts[i].at, FLIP_NONE);
        }
        char line[48];
        (void)snprintf(line, sizeof line, "Ghosts %d   Score %06d", count, tick);
        text_box(stage, (Rect){8, 4, 0, 0}, line, style);

        for (int ticks = shell_present(); ticks > 0; ticks--, tick++) {
            drift(&camera);
            for (int i = 0; i < count; i++)
                drift(&ghosts[i]);
        }
    }
}

const Scene sprites_playlist[] = {{"sprites", sprites_scene, .asset = "mine"}, {0}};
