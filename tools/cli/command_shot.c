/* tileboot shot: boot with no window, then save the screen, check it, or both. */
#include "tools/cli/commands.h"
#include "tools/cli/saves.h"
#include "tools/emulator/difference.h"
#include "tools/host/failure.h"
#include "tools/host/files.h"

#include <stdio.h>

/* A new palette does not move a blend by more of the DAC's steps than this. */
enum { TOLERANCE_MAX = 16 };

static void check_arguments(const Arguments *arguments)
{
    if (!arguments->output && !arguments->expect)
        fail("shot needs -o OUT.png");
    if (!arguments->expect && (arguments->difference || arguments->tolerance != 0))
        fail("--difference and --tolerance need --expect");
    if (arguments->tolerance < 0 || arguments->tolerance > TOLERANCE_MAX)
        fail("the tolerance is %d, but must be from 0 to %d of the DAC's steps",
             arguments->tolerance, TOLERANCE_MAX);
}

static void check_output(const char *path, GPtrArray *inputs)
{
    if (!path)
        return;
    if (!files_have_extension(path, ".png"))
        fail("%s: the name of a screenshot must end in .png", path);
    files_check_output(path, inputs);
}

static Disk prepare(const Arguments *arguments, uint8_t blend_marker)
{
    ImageRequest request = arguments->image;
    request.blend_marker = blend_marker;
    Disk disk = disk_prepare(&request);
    saves_start_afresh(arguments, &disk);
    return disk;
}

/* Plays it again with every blend in one marker colour: the pixels that change are the blends. A
 * second marker finds those that had the first one's colour already. */
static void find_blends(const Arguments *arguments, Difference *difference)
{
    for (uint8_t marker = 1; marker <= 2 && difference->unexplained > 0; marker++) {
        Disk disk = prepare(arguments, marker);
        const Screenshot marked = screenshot_take(&arguments->qemu, &disk, false);
        difference_find_blends(difference, &marked);
        g_free(marked.rgb);
    }
}

static _Noreturn void fail_for(const Arguments *arguments, const Difference *difference)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "the screen differs from %s in %d pixels, the first at %d,%d",
                    arguments->expect, difference->pixels, difference->first.x,
                    difference->first.y);
    if (difference->unexplained == 0)
        g_string_append_printf(
            text,
            "\nOnly blends moved, by up to %1$d of the DAC's 64 steps, as they may when art "
            "changes the palette.\n"
            "To let that pass, put TOLERANCE := %1$d in the Makefile, or give --tolerance %1$d.",
            difference->most_steps);
    if (arguments->difference) {
        difference_save(difference, arguments->difference);
        g_string_append_printf(text, "\n%s shows where.", arguments->difference);
    }
    fail("%s", text->str);
}

/* A finished image cannot be built again, so its blends cannot be found. */
static void check_screen(const Arguments *arguments, const Screenshot *actual, bool can_build)
{
    const Screenshot expected = screenshot_load(arguments->expect);
    if (expected.size.width != actual->size.width || expected.size.height != actual->size.height)
        fail("the screen is %dx%d, but %s is %dx%d", actual->size.width, actual->size.height,
             arguments->expect, expected.size.width, expected.size.height);

    Difference difference = difference_between(actual, &expected);
    g_free(expected.rgb);
    if (can_build && difference.most_steps <= TOLERANCE_MAX)
        find_blends(arguments, &difference);
    if (difference.unexplained > 0 || difference.most_steps > arguments->tolerance)
        fail_for(arguments, &difference);
    printf("The screen matches %s", arguments->expect);
    if (difference.pixels > 0)
        printf(", but for %d blended pixels within the tolerance", difference.pixels);
    putchar('\n');
}

void command_shot(const Arguments *arguments)
{
    check_arguments(arguments);
    Disk disk = prepare(arguments, 0);
    const bool can_build = disk.kernel_path != NULL;
    if (arguments->tolerance > 0 && !can_build)
        fail("%s: --tolerance needs the files that the image was built from", disk.name);
    if (arguments->expect)
        g_ptr_array_add(disk.inputs, arguments->expect);
    check_output(arguments->output, disk.inputs);
    check_output(arguments->difference, disk.inputs);

    const Screenshot screenshot = screenshot_take(&arguments->qemu, &disk, true);
    if (arguments->output) {
        screenshot_save(&screenshot, arguments->output);
        printf("%s%s: %dx%d, frame %d\n", disk.report, arguments->output, screenshot.size.width,
               screenshot.size.height, disk.settings.hold);
    }
    if (arguments->expect)
        check_screen(arguments, &screenshot, can_build);
}
