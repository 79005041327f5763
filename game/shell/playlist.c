#include "game/shell/playlist.h"

#include "game/shell/overlay.h"
#include "game/shell/place.h"
#include "game/shell/shell.h"

#include <string.h>

/* A scene with one of its assets. Tab steps from one entry to the next. */
typedef struct {
    const Scene *scene;
    const char *asset;
} Entry;

static Entry *entries;
static int count, current;

/* The asset for the `index`th time that a scene is played; NULL past the last. */
static const char *scene_asset(const Scene *scene, int index)
{
    if (!scene->play)
        return NULL;
    if (scene->asset == EACH_FILE)
        return asset_name(scene->kind, index);
    return index == 0 ? scene->asset : NULL;
}

/* Returns how many entries there are, and stores them in `list` unless that is NULL. */
static int list_entries(const Scene *scenes, Entry *list)
{
    int length = 0;
    for (const Scene *scene = scenes; scene->name; scene++) {
        for (int i = 0; scene_asset(scene, i); i++, length++) {
            if (list)
                list[length] = (Entry){scene, scene_asset(scene, i)};
        }
    }
    return length;
}

static int find_entry(const char *name)
{
    for (int i = 0; i < count; i++)
        if (strcmp(entries[i].scene->name, name) == 0)
            return i;

    char offered[128] = "";
    for (int i = 0; i < count; i++) {
        if (i > 0 && strcmp(entries[i].scene->name, entries[i - 1].scene->name) == 0)
            continue;
        strcat(offered, i > 0 ? ", " : "");
        strcat(offered, entries[i].scene->name);
    }
    panic("no scene \"%s\" in this image; it has: %s", name, offered);
}

static void open_entries(const Scene *scenes)
{
    count = list_entries(scenes, NULL);
    if (count == 0)
        panic("this image has no map or picture to show");
    entries = memory_alloc((size_t)count * sizeof *entries);
    list_entries(scenes, entries);
}

static ShellExit play_current(bool ends_when_idle)
{
    const Scene *scene = entries[current].scene;
    log_print("scene: %s %s, %u bytes free", scene->name, playlist_asset(),
              (unsigned)memory_available());
    return shell_run(scene->play, count > 1, ends_when_idle);
}

void playlist_play_one(const Scene *scenes, const char *name)
{
    open_entries(scenes);
    current = find_entry(name);
    play_current(false);
}

void playlist_play(const Scene *scenes, bool rewinds_when_idle)
{
    open_entries(scenes);
    const char *chosen = system_options()->scene;
    current = place_first_entry(count, chosen ? find_entry(chosen) : 0);
    for (;;) {
        place_note_entry(current);
        ShellExit exit = play_current(rewinds_when_idle && !chosen && current != 0);
        if (exit == SHELL_QUIT)
            return;
        int step = exit == SHELL_PREVIOUS ? -1 : 1;
        current = exit == SHELL_IDLE ? 0 : (current + step + count) % count;
    }
}

const char *playlist_asset(void)
{
    return entries[current].asset;
}

void playlist_hint(Size size)
{
    bool scrolls = size.width > screen()->width || size.height > screen()->height;
    bool is_users_file = entries[current].scene->asset == EACH_FILE;
    if (count == 1)
        overlay_hint(NULL, scrolls ? "Arrows scroll   F1 help   Esc quits" : "F1 help   Esc quits");
    else
        overlay_hint(is_users_file || !scrolls ? playlist_asset() : NULL,
                     scrolls ? "Arrows scroll   Tab next   F1 help" : "Tab next   F1 help");
}
