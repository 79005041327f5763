/* All that the game keeps in its save.
 *
 * A shorter save leaves the rest as it was, so one from before the options still opens: it has
 * just the first three levels' times. To keep that so, add new things only at the end. */
#pragma once

#include "game/demo/platformer/keys.h"
#include "game/demo/platformer/times.h"

/* Room for more levels, so that adding one does not move the options. */
enum { SAVED_LEVELS = 8 };

typedef enum { VOLUME_MUSIC, VOLUME_EFFECTS, VOLUME_COUNT } Volume;

typedef struct {
    uint8_t volumes[VOLUME_COUNT];
    Keys keys;
} Options;

typedef struct {
    BestTime times[SAVED_LEVELS][TIMES_KEPT];
    Options options;
} Saved;

extern Saved saved;

Options default_options(void);

void saved_read(void);

/* False if the PC cannot save, as when it was booted from a CD. */
bool saved_write(void);
