/* Embertail, a small platform game: run, jump and swim through three levels, against the clock.
 *
 * This file is the order of events: title, play, ending, and again. The rules start in game.c, the
 * drawing in picture.c and the menus in screens.h. levels.h lists the maps. */
#include "game/demo/platformer/levels.h"
#include "game/demo/platformer/panels.h"
#include "game/demo/platformer/screens.h"
#include "game/demo/scenes.h"
#include "game/shell/shell.h"

#include <stdio.h>
#include <string.h>

/* How the next attempt begins. While the player looks through the levels, the music goes on. */
static enum { WITH_TITLE, WITH_SAME_MUSIC, WITH_PLAY } opening;

/* Plays until the level is won or lost, or the player gives up in the pause menu. */
static PauseChoice play(Attempt *attempt)
{
    PauseChoice choice = PAUSE_RESUME;
    attempt->game.state = GAME_ON;
    while (shell_running() && attempt->game.state == GAME_ON && choice == PAUSE_RESUME) {
        attempt_draw(attempt);
        attempt_next_frame(attempt);
        if (pressed_pause() && attempt->game.state == GAME_ON) {
            choice = show_pause(attempt);
            attempt->game.hero.jump_held = true; /* the key that closed the menu is no jump */
        }
    }
    return choice;
}

/* A scene of its own, so that each fresh copy of a level is released after use. */
static void run_attempt(void *argument)
{
    Attempt *attempt = argument;
    attempt_start(attempt);
    const int level = opening == WITH_PLAY ? attempt->level : show_title(attempt);
    if (level != attempt->level) {
        attempt->level = level;
        opening = WITH_SAME_MUSIC;
        return;
    }

    shell_set_in_play(true);
    opening = play(attempt) == PAUSE_RESTART ? WITH_PLAY : WITH_TITLE;
    shell_set_in_play(false);
    if (attempt->game.state != GAME_ON)
        show_ending(attempt);
    if (attempt->game.state == GAME_WON)
        attempt->level = (level + 1) % LEVEL_COUNT;
}

/* The boot option game.level=lagoon starts with that map, which helps while you edit it. */
static int first_level(void)
{
    const char *map = system_game_option("level", LEVELS[0].map);
    for (int level = 0; level < LEVEL_COUNT; level++)
        if (strcmp(LEVELS[level].map, map) == 0)
            return level;
    panic("game.level=%s: the levels are platformer, lagoon and deep", map);
}

/* A long name for the pause key leaves no room for the last part. */
static void show_hint(void)
{
    const char *pause = keyboard_name(ACTION_PAUSE);
    char hint[48];
    (void)snprintf(hint, sizeof hint, "Tab next   F1 help   %s pause%s", pause,
                   strlen(pause) > 2 ? "" : "   M mutes");
    shell_hint(hint);
}

void platformer_scene(void)
{
    Attempt attempt = {.level = first_level(), .picture = picture_load()};
    panels_load(attempt.picture.glass);
    saved_read();
    attempt.stage = shell_open_stage(options_apply());
    show_hint();
    opening = WITH_TITLE;
    while (shell_running()) {
        if (opening == WITH_TITLE)
            music_start(sound_load("title"), 0);
        scene_run_with(run_attempt, &attempt);
    }
    sound_set_volumes(SOUND_VOLUME_MAX, SOUND_VOLUME_MAX); /* for the demo's other scenes */
}
