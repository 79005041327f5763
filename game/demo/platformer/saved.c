#include "game/demo/platformer/saved.h"

#include "game/demo/platformer/levels.h"

#include <string.h>

_Static_assert((int)LEVEL_COUNT <= SAVED_LEVELS, "the save has no room for another level");

Saved saved;

Options default_options(void)
{
    return (Options){{SOUND_VOLUME_MAX, SOUND_VOLUME_MAX}, default_keys()};
}

/* A save from a changed copy of the game may hold anything. */
static bool are_usable(const Options *options)
{
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (Device device = 0; device < DEVICE_COUNT; device++) {
            const Key key = options->keys.of[action][device];
            if (!key_can_be_bound(key) || key_device(key) != device)
                return false;
        }
    }
    return options->volumes[VOLUME_MUSIC] <= SOUND_VOLUME_MAX &&
           options->volumes[VOLUME_EFFECTS] <= SOUND_VOLUME_MAX;
}

void saved_read(void)
{
    memset(&saved, 0, sizeof saved);
    save_read(&saved, sizeof saved);
    if (!are_usable(&saved.options))
        saved.options = default_options();
}

bool saved_write(void)
{
    return save_write(&saved, sizeof saved);
}
