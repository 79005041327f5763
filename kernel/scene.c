/* A scene gives back what it took: its memory, and its caller's palette group and colours. */
#include "kernel/assets.h"
#include "kernel/memory/memory.h"
#include "kernel/video/screen.h"

void scene_run_with(void (*scene)(void *argument), void *argument)
{
    const PaletteGroup group = assets_palette_group();
    const Palette colours = *screen_palette();
    memory_run_scene(scene, argument);
    assets_restore_palette_group(group);
    screen_restore_palette(&colours);
}

static void call_without_argument(void *scene)
{
    (*(void (**)(void))scene)();
}

void scene_run(void (*scene)(void))
{
    scene_run_with(call_without_argument, &scene);
}
