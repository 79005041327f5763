#include "game/shell/place.h"

#include <stdlib.h>

static bool is_kept, has_camera;
static int entry_now = -1;
static Point camera_now;

bool place_is_kept(void)
{
    return is_kept;
}

int place_first_entry(int count, int fallback)
{
    const char *text = system_game_option("place", NULL);
    is_kept = text != NULL;
    if (!is_kept)
        return fallback;
    char *rest = NULL;
    const int entry = (int)strtol(text, &rest, 10);
    if (rest == text || entry < 0 || entry >= count)
        return fallback;
    entry_now = entry;
    has_camera = *rest == ',';
    if (has_camera) {
        camera_now.x = (int)strtol(rest + 1, &rest, 10);
        camera_now.y = (int)strtol(rest + (*rest == ','), NULL, 10);
    }
    return entry;
}

Point place_first_camera(Point fallback)
{
    return has_camera ? camera_now : fallback;
}

void place_note_entry(int entry)
{
    if (!is_kept || entry == entry_now)
        return;
    entry_now = entry;
    has_camera = false;
    log_print("place: %d", entry);
}

void place_note_camera(Point camera)
{
    if (!is_kept || (has_camera && camera.x == camera_now.x && camera.y == camera_now.y))
        return;
    camera_now = camera;
    has_camera = true;
    log_print("place: %d,%d,%d", entry_now, camera.x, camera.y);
}
