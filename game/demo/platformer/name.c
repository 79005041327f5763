#include "game/demo/platformer/name.h"

#include "game/demo/platformer/times.h"

#include <string.h>

static const char DIAL[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-. ";

enum { DIAL_LENGTH = sizeof DIAL - 1, REPEAT_DELAY = 24, REPEAT_TICKS = 6 };

static void append(char *name, const char *text)
{
    typing_append(name, NAME_LENGTH, text);
}

/* Turns the last letter along the dial. */
static void turn(char *name, int steps)
{
    const char *last = *name ? strchr(DIAL, name[strlen(name) - 1]) : NULL;
    typing_erase_last(name);
    append(name, last ? &DIAL[(last - DIAL + steps + DIAL_LENGTH) % DIAL_LENGTH] : DIAL);
}

/* Up or down: once when it is pressed, and then again and again while it is held. */
static int read_dial(int ticks)
{
    static int wait;
    const int steps = key_down(KEY_GAMEPAD_DOWN) - key_down(KEY_GAMEPAD_UP);
    const bool is_new = key_pressed(KEY_GAMEPAD_DOWN) || key_pressed(KEY_GAMEPAD_UP);
    wait = int_approach(wait, 0, ticks);
    if (!is_new && wait > 0)
        return 0;
    wait = is_new ? REPEAT_DELAY : REPEAT_TICKS;
    return steps;
}

void name_edit(char *name, int ticks)
{
    for (const char *typed = input_typed_text(); *typed != '\0'; typed++) {
        if (*typed == '\b')
            typing_erase_last(name);
        else if (typing_starts_character(*typed) && *typed != '\n' && (*typed != ' ' || *name))
            append(name, typed);
    }

    const int steps = read_dial(ticks);
    if (steps != 0)
        turn(name, steps);
    if (key_pressed(KEY_GAMEPAD_A) || key_pressed(KEY_GAMEPAD_RIGHT))
        append(name, DIAL);
    if (key_pressed(KEY_GAMEPAD_B) || key_pressed(KEY_GAMEPAD_LEFT))
        typing_erase_last(name);
}
