#include "tools/web/page.h"

#include "tools/content/import/image/codec.h"
#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/progress.h"

#include <zlib.h>

/* A file is stored in parts, by which the page shows how much of it has arrived. */
enum { PART_BYTES = 1 << 18 };

/* v86 has less than 2 GB, and the page adds to what the game needs. */
enum { MEMORY_MB_MAX = 1800 };

/* What page.html asks for: a script or a style from the SDK, or {{NAME}}. */
#define MARKS                                                                                      \
    "<script src=\"([^\"]+)\"></script>|<link rel=\"stylesheet\" "                                 \
    "href=\"([^\"]+)\">|\\{\\{(\\w+)\\}\\}"

typedef struct {
    const Payload *payload;
    PageRequest request;
} Page;

void page_check_emulator(void)
{
    g_autofree char *path = files_in_sdk("v86/v86.wasm");
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        fail("a web page needs the emulator v86, which this Tileboot lacks. Run 'make deps web' in "
             "Tileboot's checkout, and install it again if you use an installed one");
}

static GBytes *read_input(const Page *page, char *path)
{
    g_ptr_array_add(page->payload->inputs, path);
    return files_read(path);
}

static GBytes *read_from_sdk(const Page *page, const char *name)
{
    return read_input(page, files_in_sdk(name));
}

static char *read_text(const Page *page, const char *name)
{
    g_autoptr(GBytes) bytes = read_from_sdk(page, name);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void append_as_text(GString *html, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(html, escaped);
}

/* What follows "data:" in its address. */
static void append_icon(GString *html, const Page *page)
{
    char *path = page->request.icon;
    if (!path) {
        g_string_append_c(html, ',');
        return;
    }
    g_autoptr(GBytes) png = read_input(page, path);
    if (g_strcmp0(codec_format(png), "PNG") != 0)
        fail("%s: a page's icon must be a PNG file", path);
    g_autoptr(GError) error = NULL;
    Decoded decoded;
    if (!codec_decode("PNG", png, false, &decoded, &error))
        fail("%s: cannot read the icon: %s", path, error->message);
    g_free(decoded.rgba);
    g_autofree char *text = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_string_append_printf(html, "image/png;base64,%s", text);
}

static void append_about(GString *html, const Page *page)
{
    char *path = page->request.about;
    if (!path)
        return;
    g_autoptr(GBytes) bytes = read_input(page, path);
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (!g_utf8_validate_len(data, size, NULL))
        fail("%s: the lines for a page must be plain text, in UTF-8", path);
    g_autoptr(GString) text = g_string_new_len(data, (gssize)size);
    g_string_replace(text, "\uFEFF", "", 0); /* a byte order mark */
    append_as_text(html, g_strchomp(text->str));
}

/* The files have `total` bytes, and `before` of them are in the page. Returns the new count. */
static size_t append_file(GString *html, const char *name, GBytes *bytes, size_t before,
                          size_t total)
{
    size_t size = 0;
    const Bytef *data = g_bytes_get_data(bytes, &size);
    Bytef *deflated = g_malloc(compressBound(PART_BYTES));
    for (size_t done = 0; done < size; done += PART_BYTES) {
        const double share = (double)(before + done) / total;
        progress_show("compressing", share);
        uLongf length = compressBound(PART_BYTES);
        if (compress(deflated, &length, data + done, MIN(size - done, PART_BYTES)) != Z_OK)
            fail("not enough memory to compress the page");
        g_autofree char *text = g_base64_encode(deflated, length);
        g_string_append_printf(
            html, "<script type=\"text/plain\" data-file=\"%s\" data-percent=\"%d\">%s</script>\n",
            name, (int)(share * 100), text);
    }
    g_free(deflated);
    return before + size;
}

static void append_files(GString *html, const Page *page)
{
    const Settings *settings = &page->payload->settings;
    g_string_append_printf(html,
                           "<script type=\"application/json\" id=\"settings\">"
                           "{\"memoryKb\": %d, \"width\": %d, \"height\": %d, \"id\": \"%s\", "
                           "\"saves\": %d}"
                           "</script>\n",
                           settings->memory_kb, settings->size.width, settings->size.height,
                           page->payload->id ? page->payload->id : "", page->payload->has_saves);
    g_autoptr(GBytes) emulator = read_from_sdk(page, "v86/v86.wasm");
    GBytes *kernel = page->payload->kernel, *pack = page->payload->pack;
    const size_t total =
        g_bytes_get_size(emulator) + g_bytes_get_size(kernel) + g_bytes_get_size(pack);
    size_t done = append_file(html, "emulator", emulator, 0, total);
    done = append_file(html, "kernel", kernel, done, total);
    append_file(html, "pack", pack, done, total);
    progress_clear();
}

static void append_notices(GString *html, const Page *page)
{
    static const struct {
        const char *heading, *file;
    } notices[] = {
        {"Tileboot, on which this game is built", "LICENSE"},
        {"v86, which emulates the PC", "v86/LICENSE"},
        {"Parts of v86", "web/notices.txt"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(notices); i++) {
        g_autofree char *text = read_text(page, notices[i].file);
        g_string_append_printf(html, "<h2>%s</h2>\n<pre>", notices[i].heading);
        append_as_text(html, text);
        g_string_append(html, "</pre>\n");
    }
}

static void append_element(GString *html, const Page *page, const char *tag, const char *name)
{
    g_autofree char *text = read_text(page, name);
    g_string_append_printf(html, "<%s>\n%s</%s>", tag, text, tag);
}

static gboolean fill_in(const GMatchInfo *mark, GString *html, void *context)
{
    const Page *page = context;
    g_autofree char *script = g_match_info_fetch(mark, 1);
    g_autofree char *style = g_match_info_fetch(mark, 2);
    g_autofree char *word = g_match_info_fetch(mark, 3);
    if (script[0])
        append_element(html, page, "script", script);
    else if (style[0])
        append_element(html, page, "style", style);
    else if (g_str_equal(word, "title"))
        append_as_text(html, page->request.title);
    else if (g_str_equal(word, "icon"))
        append_icon(html, page);
    else if (g_str_equal(word, "about"))
        append_about(html, page);
    else if (g_str_equal(word, "files"))
        append_files(html, page);
    else if (g_str_equal(word, "notices"))
        append_notices(html, page);
    else
        fail("the SDK's page.html is damaged: {{%s}} means nothing", word);
    return FALSE;
}

/* Whatever was not given comes from the demo. */
static PageRequest with_the_demos(PageRequest request)
{
    return (PageRequest){
        .title = request.title ? request.title : "Tileboot",
        .icon = request.icon ? request.icon : files_in_sdk("demo/page/icon.png"),
        .about = request.about ? request.about : files_in_sdk("demo/page/about.txt"),
    };
}

GBytes *page_make(const Payload *payload, PageRequest request, const char *path)
{
    const int memory_mb = payload->settings.memory_kb / 1024;
    if (memory_mb > MEMORY_MB_MAX)
        fail("too much for a web page: the game needs %d MB of memory, and a page has %d MB",
             memory_mb, MEMORY_MB_MAX);

    g_autofree char *name = g_filename_display_basename(path);
    *strrchr(name, '.') = '\0';
    if (payload->settings.kernel == KERNEL_DEMO)
        request = with_the_demos(request);
    if (!request.title)
        request.title = name;
    if (!g_utf8_validate(request.title, -1, NULL))
        fail("a page's title must be in UTF-8");
    Page page = {payload, request};
    g_autofree char *source = read_text(&page, "web/page.html");
    g_autoptr(GRegex) marks = g_regex_new(MARKS, 0, 0, NULL);
    g_autoptr(GError) error = NULL;
    char *html = g_regex_replace_eval(marks, source, -1, 0, 0, fill_in, &page, &error);
    fail_on(error);
    return g_bytes_new_take(html, strlen(html));
}
