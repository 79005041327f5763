/* Plays recordings into the input. There may be two at once:
 *
 * - The replay, from --replay or input_replay().
 * - The past: all the input of the run that `make watch` has just stopped. That includes what the
 *   game's own replays did, so until the past is over they only keep time. */
#pragma once

#include <stdbool.h>

void replay_start(const char *recording);

/* Whether the replay has events still to come. */
bool replay_is_playing(void);

/* Applies the replay's events for this frame to the state, or passes over them. */
void replay_play(int frame, bool is_applied);

void replay_start_past(const char *recording);
void replay_play_past(int frame);
