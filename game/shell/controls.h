/* What the keyboard and gamepad 1 have in common, so that a scene can be played with either. */
#pragma once

#include <tileboot.h>

/* Whether there is a keyboard or a gamepad. */
bool controls_exist(void);

/* Space, A or B. */
bool controls_action_down(void);
bool controls_action_pressed(void);

/* Enter or Start. */
bool controls_start_pressed(void);

/* Whichever of the two texts suits what the player has. */
const char *controls_prompt(const char *for_keyboard, const char *for_gamepad);
