#include "tools/cli/arguments.h"

#include "tools/cli/file_lists.h"
#include "tools/host/failure.h"
#include "tools/host/printer.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const command_names[] = {
    [COMMAND_RUN] = "run",         [COMMAND_BUILD] = "build", [COMMAND_SHOT] = "shot",
    [COMMAND_SAVES] = "saves",     [COMMAND_NEW] = "new",     [COMMAND_SDK] = "sdk",
    [COMMAND_EXPLAIN] = "explain", [COMMAND_WATCH] = "watch", [COMMAND_PROFILE] = "profile",
};

static const char summary[] =
    "Boot a PC straight into a Tiled map, a picture or a game of your own.\n"
    "\n"
    "Commands:\n"
    "  run   [FILE...]              build an image and boot it in QEMU\n"
    "  build [FILE...] -o OUT.iso   an image for a CD or a USB stick\n"
    "                  -o OUT.img   a 1.44 MB floppy\n"
    "                  -o OUT.html  one web page that plays in a browser\n"
    "                  -o OUT.bsv   a picture for QBasic's BLOAD, and OUT.pal\n"
    "  shot  [FILE...] -o OUT.png   boot with no window and save the screen\n"
    "  new   DIR                    start a game of your own\n"
    "  saves IMAGE -o OUT.sav       copy the saves out of an image or a stick\n"
    "  explain GAME.elf ADDRESS...  the lines of source behind a panic's addresses\n"
    "  watch -- make run            what a game's `make watch` runs\n"
    "  profile                      what a game's `make profile` runs\n"
    "  sdk                          print the SDK's folder, for a Makefile\n"
    "\n"
    "A FILE is a Tiled map or tileset, an image, a QBasic file, a sound or a\n"
    "tracker's module. With none, the image is the demo. run and shot also take a\n"
    "finished .iso or .img. hero.png@16x24 cuts a picture into frames, and an\n"
    "Aseprite file or an atlas in JSON is a sheet too. A TTF, OTF, BDF or PCF font\n"
    "takes its size in pixels, as in story.ttf@12.";

static const char epilogue[] =
    "Boot options:\n"
    "  scene=NAME  at=X,Y  hud=off  video=auto|13h|scroll  size=800x600  hold=FRAME\n"
    "  usb=auto|on|off  sound=auto|speaker|off  keymap=de  game.NAME=VALUE\n"
    "\n"
    "Examples:\n"
    "  tileboot run island.tmx\n"
    "  tileboot run --watch island.tmx\n"
    "  tileboot run island.tmx song.xm\n"
    "  tileboot run SHEET.PUT --palette GAME.PAL\n"
    "  tileboot run --machine 486 --boot scene=invaders --record keys.txt\n"
    "  tileboot build island.tmx --flat -o island.img\n"
    "  tileboot build picture.png -o picture.bsv\n"
    "  tileboot shot island.tmx --boot 'at=320,200 hud=off' -o island.png\n"
    "  tileboot new mygame && cd mygame && make run\n"
    "\n"
    "See also: man tileboot";

static Command command_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(command_names); i++) {
        if (g_str_equal(name, command_names[i]))
            return (Command)i;
    }
    fail("'%s' is not a command; try run, build, shot, new or --help", name);
}

static void check_options_suit_command(const Arguments *given)
{
    enum { RUN = 1 << COMMAND_RUN, BUILD = 1 << COMMAND_BUILD, SHOT = 1 << COMMAND_SHOT };
    enum { PROFILE = 1 << COMMAND_PROFILE, IMAGE = RUN | BUILD | SHOT | PROFILE };
    const struct {
        const char *option;
        gboolean is_given;
        int commands;
    } rules[] = {
        {"--output", given->output != NULL, BUILD | SHOT | 1 << COMMAND_SAVES},
        {"--saves", given->saves != NULL, IMAGE},
        {"--boot", given->image.boot[0] != '\0', IMAGE},
        {"--flat", given->image.flat, IMAGE},
        {"--palette", given->image.palette != NULL, IMAGE},
        {"--colour-key", given->image.colour_key != NULL, IMAGE},
        {"--sound-quality", given->image.sound_quality != NULL, IMAGE},
        {"--kernel", given->image.kernel != NULL, IMAGE},
        {"--replay", given->image.replay != NULL, IMAGE},
        {"--small-saves", given->image.small_saves, IMAGE},
        {"--record", given->record != NULL, RUN},
        {"--watch", given->watch, RUN},
        {"--machine", given->qemu.machine != NULL, RUN | SHOT},
        {"--qemu", given->qemu.extra != NULL, RUN | SHOT | PROFILE},
        {"--vnc", given->qemu.vnc_port != 0, RUN},
        {"--gdb", given->qemu.gdb_port != 0, RUN},
        {"--expect", given->expect != NULL, SHOT},
        {"--difference", given->difference != NULL, SHOT},
        {"--tolerance", given->tolerance != 0, SHOT},
        {"--depfile", given->depfile != NULL, BUILD},
        {"--title", given->page.title != NULL, BUILD},
        {"--icon", given->page.icon != NULL, BUILD},
        {"--about", given->page.about != NULL, BUILD},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (rules[i].is_given && !(rules[i].commands & 1 << given->command))
            fail("%s does not go with '%s'", rules[i].option, command_names[given->command]);
    }
}

Arguments arguments_parse(int argc, char **argv)
{
    /* All text is declared as a file name, which GLib passes on byte for byte in any locale. */
    const GOptionArg text = G_OPTION_ARG_FILENAME, texts = G_OPTION_ARG_FILENAME_ARRAY;
    const GOptionArg flag = G_OPTION_ARG_NONE, number = G_OPTION_ARG_INT;

    Arguments given = {.words = g_strdupv(argv)};
    ImageRequest *image = &given.image;
    QemuOptions *qemu = &given.qemu;
    char **words = NULL;
    g_auto(GStrv) boot = NULL;
    g_autofree char *assets = NULL, *data = NULL;
    gboolean version = FALSE, verbose = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, text, &given.output, "The file to write", "FILE"},
        {"boot", 0, 0, texts, &boot, "Boot options to store in the image", "'KEY=VALUE ...'"},
        {"flat", 0, 0, flag, &image->flat, "Bake a map into one still plane", NULL},
        {"palette", 0, 0, text, &image->palette, "Use this palette, index for index", "FILE"},
        {"colour-key", 0, 0, text, &image->colour_key, "Make this colour transparent", "RRGGBB"},
        {"sound-quality", 0, 0, text, &image->sound_quality, "Lower it to make sounds smaller",
         "high|medium|low"},
        {"kernel", 0, 0, text, &image->kernel, "A game in place of the demo or viewer", "FILE"},
        {"assets", 0, 0, text, &assets, "More files, listed as in a Makefile", "'FILE ...'"},
        {"data", 0, 0, text, &data, "Likewise, for data_load()", "'FILE ...'"},
        {"watch", 0, 0, flag, &given.watch, "Run on with each change to the files", NULL},
        {"record", 0, 0, text, &given.record, "Save the input of a run", "FILE"},
        {"replay", 0, 0, text, &image->replay, "Play recorded input back", "FILE"},
        {"saves", 0, 0, text, &given.saves, "Start with this save; run keeps it there", "FILE"},
        {"small-saves", 0, 0, flag, &image->small_saves, "8 MB less .iso, less safe saves", NULL},
        {"title", 0, 0, text, &given.page.title, "A web page's title", "TEXT"},
        {"icon", 0, 0, text, &given.page.icon, "A web page's icon", "FILE.png"},
        {"about", 0, 0, text, &given.page.about, "Lines of text for a web page's cover", "FILE"},
        {"machine", 0, 0, text, &qemu->machine, "The PC to emulate (default: pc)", "486|pc|uefi"},
        {"vnc", 0, 0, number, &qemu->vnc_port, "Show the run by VNC on 127.0.0.1", "PORT"},
        {"gdb", 0, 0, number, &qemu->gdb_port, "Wait for gdb on 127.0.0.1", "PORT"},
        {"qemu", 0, 0, text, &qemu->extra, "More options for QEMU", "'OPTION ...'"},
        {"expect", 0, 0, text, &given.expect, "Fail unless the shot is this picture", "FILE"},
        {"difference", 0, 0, text, &given.difference, "If it is not, show where", "FILE.png"},
        {"tolerance", 0, 0, number, &given.tolerance, "Let blends be this far off", "STEPS"},
        {"depfile", 0, 0, text, &given.depfile, "List a build's inputs for make", "FILE"},
        {"verbose", 'v', 0, flag, &verbose, "Also show each asset, and the kernel's log", NULL},
        {"version", 0, 0, flag, &version, "Show the version", NULL},
        {G_OPTION_REMAINING, 0, 0, texts, &words, NULL, "COMMAND [FILE...]"},
        {0},
    };

    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, epilogue);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        fail("%s; try --help", error->message);
    if (version) {
        puts("tileboot " TILEBOOT_VERSION);
        exit(EXIT_SUCCESS);
    }
    if (!words)
        fail("no command given; try 'tileboot run' for the demo, or --help");

    printer_is_verbose = verbose;
    given.command = command_named(words[0]);
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    g_strv_builder_addv(files, (const char **)words + 1);
    file_lists_add(files, assets, false);
    file_lists_add(files, data, true);
    given.operands = given.image.files = g_strv_builder_end(files);
    given.image.boot = boot ? g_strjoinv(" ", boot) : "";
    check_options_suit_command(&given);
    return given;
}
