#include "tools/web/page.h"

#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/progress.h"

#include <zlib.h>

/* A file is stored in parts, because a browser limits the length of a string. */
enum { PART_BYTES = 1 << 22 };

/* v86 has less than 2 GB, and the page adds to what the game needs. */
enum { MEMORY_MB_MAX = 1800 };

/* What page.html asks for: a script from the SDK, or {{NAME}}. */
#define MARKS "<script src=\"([^\"]+)\"></script>|\\{\\{(\\w+)\\}\\}"

typedef struct {
    const Payload *payload;
    const char *name;
} Page;

void page_check_emulator(void)
{
    g_autofree char *path = files_in_sdk("v86/v86.wasm");
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        fail("a web page needs the emulator v86, which this Tileboot lacks. Run 'make deps web' in "
             "Tileboot's checkout, and install it again if you use an installed one");
}

static GBytes *read_from_sdk(const Page *page, const char *name)
{
    char *path = files_in_sdk(name);
    g_ptr_array_add(page->payload->inputs, path);
    return files_read(path);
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

static void append_file(GString *html, const char *name, GBytes *bytes)
{
    size_t size = 0;
    const Bytef *data = g_bytes_get_data(bytes, &size);
    Bytef *deflated = g_malloc(compressBound(PART_BYTES));
    for (size_t done = 0; done < size; done += PART_BYTES) {
        progress_show("compressing", (double)done / size);
        uLongf length = compressBound(PART_BYTES);
        if (compress(deflated, &length, data + done, MIN(size - done, PART_BYTES)) != Z_OK)
            fail("not enough memory to compress the page");
        g_autofree char *text = g_base64_encode(deflated, length);
        g_string_append_printf(html, "<script type=\"text/plain\" data-file=\"%s\">%s</script>\n",
                               name, text);
    }
    progress_clear();
    g_free(deflated);
}

static void append_files(GString *html, const Page *page)
{
    const Settings *settings = &page->payload->settings;
    g_string_append_printf(html,
                           "<script type=\"application/json\" id=\"settings\">"
                           "{\"memoryKb\": %d, \"width\": %d, \"height\": %d, \"id\": \"%s\"}"
                           "</script>\n",
                           settings->memory_kb, settings->size.width, settings->size.height,
                           page->payload->id ? page->payload->id : "");
    g_autoptr(GBytes) emulator = read_from_sdk(page, "v86/v86.wasm");
    append_file(html, "emulator", emulator);
    append_file(html, "kernel", page->payload->kernel);
    append_file(html, "pack", page->payload->pack);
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

static void append_script(GString *html, const Page *page, const char *name)
{
    g_autofree char *text = read_text(page, name);
    g_string_append_printf(html, "<script>\n%s</script>", text);
}

static gboolean fill_in(const GMatchInfo *mark, GString *html, void *context)
{
    const Page *page = context;
    g_autofree char *script = g_match_info_fetch(mark, 1);
    g_autofree char *word = g_match_info_fetch(mark, 2);
    if (script[0])
        append_script(html, page, script);
    else if (g_str_equal(word, "name"))
        append_as_text(html, page->name);
    else if (g_str_equal(word, "files"))
        append_files(html, page);
    else if (g_str_equal(word, "notices"))
        append_notices(html, page);
    else
        fail("the SDK's page.html is damaged: {{%s}} means nothing", word);
    return FALSE;
}

GBytes *page_make(const Payload *payload, const char *path)
{
    const int memory_mb = payload->settings.memory_kb / 1024;
    if (memory_mb > MEMORY_MB_MAX)
        fail("too much for a web page: the game needs %d MB of memory, and a page has %d MB",
             memory_mb, MEMORY_MB_MAX);

    g_autofree char *name = g_filename_display_basename(path);
    *strrchr(name, '.') = '\0';
    Page page = {payload, name};
    g_autofree char *source = read_text(&page, "web/page.html");
    g_autoptr(GRegex) marks = g_regex_new(MARKS, 0, 0, NULL);
    g_autoptr(GError) error = NULL;
    char *html = g_regex_replace_eval(marks, source, -1, 0, 0, fill_in, &page, &error);
    fail_on(error);
    return g_bytes_new_take(html, strlen(html));
}
