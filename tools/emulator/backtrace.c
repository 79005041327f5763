#include "tools/emulator/backtrace.h"

#include "tools/host/failure.h"
#include "tools/host/program.h"

/* For each address: itself, then a function and a place for each call that was inlined there. */
static GStrv look_up(const char *kernel_path, char *const *addresses)
{
    g_autofree char *cross = g_find_program_in_path("i686-elf-addr2line");
    g_autofree char *path = g_canonicalize_filename(kernel_path, NULL);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, cross ? cross : "i686-linux-gnu-addr2line", "--addresses",
                            "--functions", "--inlines", "--exe", path, NULL);
    for (; *addresses; addresses++) {
        if (!g_regex_match_simple("^(0x)?[[:xdigit:]]{1,8}$", *addresses, G_REGEX_RAW, 0))
            fail("'%s' is not an address; copy the numbers from the PC's screen", *addresses);
        g_strv_builder_add(command, *addresses);
    }
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_autofree char *said = program_output((const char *const *)argv, "binutils-i686-linux-gnu");
    return g_strsplit(said, "\n", -1);
}

static const char *shorten(char *place)
{
    char *remark = strstr(place, " (discriminator ");
    if (remark)
        *remark = '\0';
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    return g_str_has_prefix(place, prefix) ? place + strlen(prefix) : place;
}

/* A game's code is linked before the library. */
GArray *backtrace_calls(const KernelFile *kernel, char *const *addresses)
{
    const uint32_t library_start = kernel_file_symbol(kernel, "_start");
    char **lines = look_up(kernel->path, addresses);
    GArray *calls = g_array_new(FALSE, FALSE, sizeof(Call));
    const char *address = "";
    while (lines[0] && lines[1]) {
        if (g_str_has_prefix(lines[0], "0x")) {
            address = *lines++;
            continue;
        }
        const bool is_known = !g_str_equal(lines[0], "??");
        const uint32_t number = (uint32_t)g_ascii_strtoull(address, NULL, 16);
        const Call call = {
            .address = number,
            .function = is_known ? lines[0] : address,
            .place = is_known ? shorten(lines[1]) : "not in the program",
            .is_games =
                is_known && number < library_start && !strstr(lines[1], "/include/tileboot/"),
            .is_inlined = lines[2] && lines[3] && !g_str_has_prefix(lines[2], "0x"),
        };
        g_array_append_val(calls, call);
        lines += 2;
    }
    return calls;
}

static char *describe(const Call *calls, guint count)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count && text->len == 0; i++) {
        if (calls[i].is_games)
            g_string_printf(text, "%s: in %s\n", calls[i].place, calls[i].function);
    }
    g_string_append(text, "The calls, innermost first:");
    for (guint i = 0; i < count; i++)
        g_string_append_printf(text, "\n    %-24s %s", calls[i].function, calls[i].place);
    return g_string_free(text, FALSE);
}

char *backtrace_explain(const char *kernel_path, char *const *addresses)
{
    if (!kernel_path) {
        g_autofree char *list = g_strjoinv(" ", (char **)addresses);
        return g_strconcat("For the lines of source: tileboot explain YOUR-GAME.elf ", list, NULL);
    }
    const KernelFile kernel = kernel_file_read(kernel_path);
    g_autoptr(GArray) calls = backtrace_calls(&kernel, addresses);
    g_bytes_unref(kernel.elf);
    return describe((const Call *)calls->data, calls->len);
}
