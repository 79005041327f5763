#include "game/demo/platformer/attempt.h"

#include "game/demo/platformer/levels.h"
#include "game/demo/platformer/saved.h"
#include "game/shell/shell.h"

void attempt_start(Attempt *attempt)
{
    World *world = world_load(LEVELS[attempt->level].map);
    game_start(&attempt->game, world);
    attempt->camera = camera_new(&attempt->game.hero);
    picture_open(&attempt->picture, attempt->stage, world);
    picture_tick(&attempt->picture, attempt->camera.centre);
}

const Surface *attempt_draw(const Attempt *attempt)
{
    picture_draw(&attempt->picture, &attempt->game);
    return &attempt->picture.field;
}

static Controls read_controls(void)
{
    const Keys *keys = &saved.options.keys;
    return (Controls){.run = action_down(keys, ACTION_RIGHT) - action_down(keys, ACTION_LEFT),
                      .jump = action_down(keys, ACTION_JUMP)};
}

int attempt_next_frame(Attempt *attempt)
{
    const int ticks = shell_present();
    const Controls controls = read_controls();
    for (int i = 0; i < ticks; i++) {
        game_step(&attempt->game, controls);
        camera_follow(&attempt->camera, &attempt->game.hero);
        picture_tick(&attempt->picture, attempt->camera.centre);
    }
    return ticks;
}
