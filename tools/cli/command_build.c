/* tileboot build: an image, a web page or a picture for QBasic, by the output's extension. */
#include "tools/cli/commands.h"
#include "tools/cli/saves.h"
#include "tools/content/import/qbasic/qbasic.h"
#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/makefile.h"
#include "tools/image/medium.h"
#include "tools/web/page.h"

#include <stdio.h>
#include <string.h>

static void write_output(const Arguments *arguments, GBytes *bytes, const GPtrArray *inputs)
{
    if (arguments->depfile) {
        files_check_output(arguments->depfile, inputs);
        makefile_write_dependencies(arguments->depfile, arguments->output, inputs);
    }
    files_write(arguments->output, bytes);
}

static void build_image(const Arguments *arguments, Medium medium)
{
    const Payload payload = payload_build(&arguments->image);
    files_check_output(arguments->output, payload.inputs);
    g_autoptr(GBytes) image = medium_make(medium, &payload);
    saves_build_into(arguments, &payload, image);
    write_output(arguments, image, payload.inputs);

    printf("%s%s: %zu KB, %s; the PC needs %d MB of memory\n", payload.report->str,
           arguments->output, g_bytes_get_size(image) / 1024,
           medium == MEDIUM_ISO ? "for a CD or a USB stick" : "for a floppy",
           (payload.settings.memory_kb + 1023) / 1024);
}

static void build_page(const Arguments *arguments)
{
    page_check_emulator();
    const Payload payload = payload_build(&arguments->image);
    g_autoptr(GBytes) page = page_make(&payload, arguments->page, arguments->output);
    files_check_output(arguments->output, payload.inputs);
    write_output(arguments, page, payload.inputs);
    printf("%s%s: %zu KB, for a browser\n", payload.report->str, arguments->output,
           g_bytes_get_size(page) / 1024);
}

/* X.bsv gives X.pal, and X.BSV gives X.PAL. */
static char *palette_path_beside(const char *picture)
{
    const char *dot = strrchr(picture, '.');
    return g_strdup_printf("%.*s%s", (int)(dot - picture), picture,
                           g_ascii_isupper(dot[1]) ? ".PAL" : ".pal");
}

/* The user named only the picture, so a file at `path` is replaced only if it is the palette of an
 * earlier build: one with the same BSAVE header, whose picture is being replaced too. */
static void check_palette_output(const char *path, GBytes *palette, const char *picture_path)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return;
    g_autoptr(GBytes) old = files_read(path);
    const bool has_same_header = g_bytes_get_size(old) == g_bytes_get_size(palette) &&
                                 memcmp(g_bytes_get_data(old, NULL),
                                        g_bytes_get_data(palette, NULL), BSAVE_HEADER_SIZE) == 0;
    if (!g_bytes_equal(old, palette) &&
        !(has_same_header && g_file_test(picture_path, G_FILE_TEST_EXISTS)))
        fail("%s: its palette would replace %s; move that away, or give -o another name",
             picture_path, path);
}

static void build_bsave(const Arguments *arguments)
{
    if (g_strv_length(arguments->image.files) != 1)
        fail("a .bsv is made from exactly one picture");
    if (arguments->image.boot[0] || arguments->image.kernel || arguments->image.replay)
        fail("a .bsv does not boot, so --boot, --kernel and --replay do not go with it");

    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) report = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    ContentRequest request = payload_content(&arguments->image, inputs);
    request.progress = NULL;
    ContentBsave files;
    content_build_bsave(&request, &files, report, &error);
    fail_on(error);

    g_autofree char *palette_path = palette_path_beside(arguments->output);
    files_check_output(arguments->output, inputs);
    files_check_output(palette_path, inputs);
    check_palette_output(palette_path, files.palette, arguments->output);
    write_output(arguments, files.picture, inputs);
    files_write(palette_path, files.palette);
    printf("%s%s and %s: for BLOAD\n", report->str, arguments->output, palette_path);
}

void command_build(const Arguments *arguments)
{
    const char *output = arguments->output;
    if (!output)
        fail("build needs -o OUT.iso, -o OUT.img, -o OUT.html or -o OUT.bsv");
    const PageRequest *page = &arguments->page;
    if ((page->title || page->icon || page->about) && !files_have_extension(output, ".html"))
        fail("--title, --icon and --about go only into an .html");

    if (files_have_extension(output, ".iso"))
        build_image(arguments, MEDIUM_ISO);
    else if (files_have_extension(output, ".img"))
        build_image(arguments, MEDIUM_FLOPPY);
    else if (arguments->saves)
        fail("--saves goes only into an .iso or an .img");
    else if (files_have_extension(output, ".html"))
        build_page(arguments);
    else if (files_have_extension(output, ".bsv"))
        build_bsave(arguments);
    else
        fail("%s: the name must end in .iso (CD or USB stick), .img (floppy), .html (web page) or "
             ".bsv (QBasic)",
             output);
}
