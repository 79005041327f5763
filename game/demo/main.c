/* The demo: the program that boots when the command is given no files. Each of its own scenes has a
 * file or a folder here, and assets.mk lists its assets. */
#include "game/demo/scenes.h"
#include "game/shell/file_scenes.h"
#include "game/shell/playlist.h"

#include <string.h>

static void world_scene(void)
{
    music_start(sound_load("harbour"), 0);
    map_scene();
}

const Scene tileboot_scenes[] = {
    {"world", world_scene, .asset = "world"},
    {"classic", classic_scene, .asset = "classic"},
    {"effects", effects_scene, .asset = ""},
    {"invaders", invaders_scene, .asset = ""},
    {"platformer", platformer_scene, .asset = "platformer"},
    {"viewer", picture_scene, .asset = "actors"},
    {"sprites", NULL, .asset = ""},
    {"benchmark", NULL, .asset = ""},
    {0},
};

void game_main(void)
{
    const char *scene = system_options()->scene;
    if (scene && strcmp(scene, "benchmark") == 0)
        benchmark_play();
    else if (scene && strcmp(scene, "sprites") == 0)
        playlist_play(sprites_playlist, false);
    else
        playlist_play(tileboot_scenes, true);
}
