/* Entering a name: typed on a keyboard, or dialled a letter at a time on a gamepad. */
#pragma once

/* Applies this frame's keys to `name`, which has room for NAME_SIZE bytes. */
void name_edit(char *name);
