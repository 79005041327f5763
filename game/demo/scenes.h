/* The demo's own scenes. Each plays until the shell tells it to return; main.c orders them. */
#pragma once

#include "game/shell/playlist.h"

void classic_scene(void);
void effects_scene(void);
void invaders_scene(void);
void platformer_scene(void);

/* Scene `sprites` has a playlist to itself, so that Tab does not stop at it. */
extern const Scene sprites_playlist[];

/* Times the other scenes. */
void benchmark_play(void);
