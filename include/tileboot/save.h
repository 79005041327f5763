/* One block of bytes that outlasts the power, on the floppy, stick or disk that the PC booted from.
 *
 *     Progress progress = {.level = 1};
 *     save_read(&progress, sizeof progress);
 *     ...
 *     save_write(&progress, sizeof progress);
 *
 * A game that calls neither has no save area in its image, and no code that writes to a disk. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { SAVE_SIZE_MAX = 32 * 1024 };

/* Copies as much of the last save as fits in `capacity`, and leaves the rest of `data` untouched.
 * Returns the save's whole size, which may be more than `capacity`, or 0 if there is none. It never
 * waits. */
size_t save_read(void *data, size_t capacity);

/* Replaces the save, and returns true once it is safely on the medium. A loss of power meanwhile
 * leaves the old save or the new one. It takes a second or more on a floppy, so call it between
 * levels, not in every frame.
 *
 * On a CD, on a medium that is locked or gone, or if another run or browser tab has saved since
 * this one started, it returns false and logs why; save_read() then has the data until the PC is
 * switched off. More than SAVE_SIZE_MAX bytes are refused outright. */
bool save_write(const void *data, size_t size);
