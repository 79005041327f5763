#include "game/demo/platformer/name.h"

#include "game/demo/platformer/times.h"

#include <string.h>

static const char DIAL[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-. ";

enum { DIAL_LENGTH = sizeof DIAL - 1 };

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

void name_edit(char *name)
{
    for (const char *typed = input_typed_text(); *typed != '\0'; typed++) {
        if (*typed == '\b')
            typing_erase_last(name);
        else if (typing_starts_character(*typed) && *typed != '\n' && (*typed != ' ' || *name))
            append(name, typed);
    }

    const int steps = key_repeated(KEY_GAMEPAD_DOWN) - key_repeated(KEY_GAMEPAD_UP);
    if (steps != 0)
        turn(name, steps);
    if (key_pressed(KEY_GAMEPAD_A) || key_pressed(KEY_GAMEPAD_RIGHT))
        append(name, DIAL);
    if (key_pressed(KEY_GAMEPAD_B) || key_pressed(KEY_GAMEPAD_LEFT))
        typing_erase_last(name);
}
