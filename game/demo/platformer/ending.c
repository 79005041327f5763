/* What follows an attempt that is won or lost. */
#include "game/demo/platformer/name.h"
#include "game/demo/platformer/panels.h"
#include "game/demo/platformer/screens.h"
#include "game/demo/platformer/sounds.h"
#include "game/shell/shell.h"

#include <stdio.h>

/* Long enough that a late press of the jump key does not skip the banner. */
enum { PATIENCE_TICKS = 2 * TICKS_PER_SECOND };

enum { PROMPT_Y = 152, BLINK_TICKS = 20, SHAKE_PIXELS = 4, SHAKE_TICKS = 30 };

static void show_banner(Attempt *attempt, const char *name)
{
    int patience = PATIENCE_TICKS;
    do {
        const Surface *field = attempt_draw(attempt);
        picture_draw_banner(&attempt->picture, name);
        if (patience == 0)
            draw_words(field, (Point){field->width / 2, PROMPT_Y}, ALIGN_CENTRE, INK_PLAIN,
                       controls_prompt("Press Space", "Press A"));
        patience = int_approach(patience, 0, attempt_next_frame(attempt));
    } while (shell_running() && (patience > 0 || !pressed_confirm()));
}

static void name_if_nameless(BestTime *time)
{
    if (*time->name == '\0')
        (void)snprintf(time->name, sizeof time->name, "Fox");
}

/* A best time is saved at once, in case the PC goes off before it has its name. Returns NULL if the
 * time is not one of the best. */
static BestTime *keep_time(const Attempt *attempt)
{
    BestTime *time = times_insert(attempt->level, attempt->game.ticks);
    if (time) {
        name_if_nameless(time);
        saved_write();
        *time->name = '\0';
    }
    return time;
}

static void ask_for_name(Attempt *attempt, BestTime *time)
{
    shell_set_typing(true);
    do {
        const bool with_cursor = attempt->picture.ticks / BLINK_TICKS % 2 == 0;
        draw_times(attempt_draw(attempt), attempt->level, time, with_cursor,
                   controls_prompt("A best time! Type your name,\nand press Enter",
                                   "A adds a letter, B erases\nUp, Down turn it; Start ends"));
        attempt_next_frame(attempt);
        name_edit(time->name);
    } while (shell_running() && !controls_start_pressed() && !key_pressed(KEY_PAD_ENTER));
    shell_set_typing(false);
}

/* Returns what to tell the player. */
static const char *save_time(const Attempt *attempt, BestTime *time)
{
    name_if_nameless(time);
    draw_times(attempt_draw(attempt), attempt->level, time, false, "Saving...");
    shell_present();
    const bool is_saved = saved_write();
    log_print("platformer: %s by %s, %s", time_text(time->ticks), time->name,
              is_saved ? "saved" : "not saved");
    return is_saved ? "Saved" : "Kept until you switch off";
}

/* `time` is a new best one, or NULL. Its name is saved even if the scene ends on the way. */
static void show_times(Attempt *attempt, BestTime *time)
{
    if (time && shell_running())
        ask_for_name(attempt, time);
    shell_set_in_play(false);

    char footer[64];
    (void)snprintf(footer, sizeof footer, "%s%s\nPress %s",
                   time ? save_time(attempt, time) : "You took ",
                   time ? "" : time_text(attempt->game.ticks), controls_prompt("Space", "A"));
    while (shell_running()) {
        draw_times(attempt_draw(attempt), attempt->level, time, false, footer);
        attempt_next_frame(attempt);
        if (pressed_confirm())
            return;
    }
}

void show_ending(Attempt *attempt)
{
    const Game *game = &attempt->game;
    const char *outcome = game->state == GAME_WON ? "won" : "lost";
    log_print("platformer: %s, coins %d/%d, hearts %d", outcome, game->coins, game->coins_in_all,
              game->hearts);
    music_start(NULL, 0);
    BestTime *time = game->state == GAME_WON ? keep_time(attempt) : NULL;
    shell_set_in_play(time != NULL); /* the demo does not move on before it has the name */
    const Playback jingle = play_effect(outcome);
    if (game->state == GAME_LOST)
        view_shake(attempt->picture.view, SHAKE_PIXELS, SHAKE_TICKS);
    show_banner(attempt, outcome);
    if (game->state == GAME_WON)
        show_times(attempt, time);
    sound_stop(jingle); /* or it would go on over the next music */
}
