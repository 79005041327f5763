/* One attempt at a level: its rules, its camera and its picture, moving together. */
#pragma once

#include "game/demo/platformer/camera.h"
#include "game/demo/platformer/picture.h"

typedef struct {
    const Surface *stage;
    int level;
    Game game;
    Camera camera;
    Picture picture;
} Attempt;

/* Loads a fresh copy of the level, which lasts until the scene ends. */
void attempt_start(Attempt *attempt);

/* Draws the level, and returns the part of the stage that shows it, to draw more on. */
const Surface *attempt_draw(const Attempt *attempt);

/* Shows the frame, then moves everything on. Returns the ticks that passed. */
int attempt_next_frame(Attempt *attempt);
