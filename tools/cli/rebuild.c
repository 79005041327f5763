#include "tools/cli/rebuild.h"

#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/makefile.h"
#include "tools/host/printer.h"
#include "tools/host/program.h"
#include "tools/host/workspace.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define FOLDER_VARIABLE "TILEBOOT_WATCH"
#define BUILD_FILE      "build"   /* a GVariant, of BUILD_TYPE */
#define SOURCES_FILE    "sources" /* words from sdk/tileboot.mk */

/* The command line, the files that were read, the ID, three blocks of bytes, and numbers. */
#define BUILD_TYPE   "(aayaaymsayayaybbiiiiiu)"
#define BUILD_FORMAT "(^aay^aayms@ay@ay@aybbiiiiiu)"

enum {
    LOOK_US = 25000,

    /* A build starts once the files have been still for this long, or have kept it waiting. */
    STILL_US = 40000,
    KEPT_WAITING_US = G_USEC_PER_SEC,

    /* A build that fails may want a file that is not watched yet, so it is tried again, after
     * RETRY_US plus RETRY_IDLENESS times the time that it took. */
    RETRY_US = G_USEC_PER_SEC,
    RETRY_IDLENESS = 5,
};

bool rebuild_is_asked_for(void)
{
    return g_getenv(FOLDER_VARIABLE) != NULL;
}

static GVariant *variant_of(GBytes *bytes)
{
    return g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE);
}

void rebuild_hand_over(const Arguments *arguments)
{
    const Payload payload = payload_build(&arguments->image);
    const Settings *settings = &payload.settings;
    fputs(payload.report->str, stdout);
    g_autoptr(GBytes) elf = files_read(payload.inputs->pdata[0]);
    g_ptr_array_add(payload.inputs, NULL);
    g_autoptr(GVariant) all = g_variant_new(
        BUILD_FORMAT, arguments->words, payload.inputs->pdata, payload.id, variant_of(elf),
        variant_of(payload.kernel), variant_of(payload.pack), payload.has_saves,
        payload.small_saves, payload.replay_end, settings->memory_kb, settings->size.width,
        settings->size.height, settings->hold, settings->kernel);
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(all);
    g_autofree char *path = g_build_filename(g_getenv(FOLDER_VARIABLE), BUILD_FILE, NULL);
    files_write(path, bytes);
}

/* A copy, which is aligned as a pack must be. */
static GBytes *take_bytes(GVariant *variant)
{
    GBytes *bytes = g_bytes_new(g_variant_get_data(variant), g_variant_get_size(variant));
    g_variant_unref(variant);
    return bytes;
}

static Build *take_build(Rebuilder *rebuilder, gint64 read_at)
{
    g_autofree char *path = workspace_path(BUILD_FILE);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        fail("%s ended without a 'tileboot run', so there is nothing to watch",
             rebuilder->command[0]);
    g_autoptr(GBytes) bytes = files_read(path);
    g_remove(path);

    Build *build = g_new0(Build, 1);
    Payload *payload = &build->payload;
    Settings *settings = &payload->settings;
    g_auto(GStrv) words = NULL, inputs = NULL;
    GVariant *elf, *kernel, *pack;
    gboolean has_saves, small_saves;
    g_autoptr(GVariant) all = g_variant_new_from_bytes(G_VARIANT_TYPE(BUILD_TYPE), bytes, FALSE);
    g_variant_get(all, BUILD_FORMAT, &words, &inputs, &payload->id, &elf, &kernel, &pack,
                  &has_saves, &small_saves, &payload->replay_end, &settings->memory_kb,
                  &settings->size.width, &settings->size.height, &settings->hold,
                  &settings->kernel);
    settings->overrides = "";
    build->elf = take_bytes(elf);
    payload->kernel = take_bytes(kernel);
    payload->pack = take_bytes(pack);
    payload->has_saves = has_saves;
    payload->small_saves = small_saves;
    payload->report = g_string_new(NULL);
    payload->inputs = g_ptr_array_new_with_free_func(g_free);
    g_autofree char **parsed = g_memdup2(words, (g_strv_length(words) + 1) * sizeof *words);
    build->arguments = arguments_parse((int)g_strv_length(words), parsed);

    /* The first is the kernel, which make itself writes. */
    for (char **input = inputs + rebuilder->is_make; *input; input++)
        changes_add(rebuilder->changes, *input, read_at);
    return build;
}

void rebuild_free(Build *build)
{
    if (!build)
        return;
    g_bytes_unref(build->elf);
    g_bytes_unref(build->payload.kernel);
    g_bytes_unref(build->payload.pack);
    g_string_free(build->payload.report, TRUE);
    g_ptr_array_unref(build->payload.inputs);
    g_free(build);
}

/* "" if it is missing. */
static char *take_text(const char *name)
{
    g_autofree char *path = workspace_path(name);
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return g_strdup("");
    g_remove(path);
    return g_strchomp(text);
}

/* A file that ends in .d stands for the headers that it lists. */
static void watch_sources(Rebuilder *rebuilder, gint64 read_at)
{
    g_autofree char *text = take_text(SOURCES_FILE);
    g_auto(GStrv) names = g_strsplit(text, " ", -1);
    for (char **name = names; *name; name++) {
        if (!g_str_has_suffix(*name, ".d")) {
            changes_add(rebuilder->changes, *name, read_at);
            continue;
        }
        g_auto(GStrv) headers = makefile_read_headers(*name);
        for (char **header = headers; *header; header++)
            changes_add(rebuilder->changes, *header, read_at);
    }
}

static void start(Rebuilder *rebuilder)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)rebuilder->command);

    /* make goes by dates, which miss a file that was saved while it was being compiled, and an
     * older one that was moved into its place. */
    GHashTableIter each;
    g_hash_table_iter_init(&each, rebuilder->changed);
    for (gpointer path; rebuilder->is_make && g_hash_table_iter_next(&each, &path, NULL);)
        g_strv_builder_add_many(command, "--assume-new", path, NULL);

    /* The descriptors that it inherits include those of make's jobserver. */
    g_autoptr(GSubprocessLauncher) launcher = program_launcher(G_SUBPROCESS_FLAGS_INHERIT_FDS);
    program_end_gently(launcher); /* so that make deletes what it has half made */
    g_autofree char *folder = workspace_path(NULL), *said = workspace_path("said"),
                    *errors = workspace_path("errors");
    g_subprocess_launcher_setenv(launcher, FOLDER_VARIABLE, folder, TRUE);
    g_subprocess_launcher_set_stdout_file_path(launcher, said);
    g_subprocess_launcher_set_stderr_file_path(launcher, errors);
    g_auto(GStrv) argv = g_strv_builder_end(command);
    rebuilder->started = g_get_real_time();
    rebuilder->due = rebuilder->due_at_latest = 0;
    rebuilder->process = program_start(launcher, (const char *const *)argv, "make");
}

static bool look(Rebuilder *rebuilder)
{
    const gint64 now = g_get_monotonic_time();
    rebuilder->next_look = now + LOOK_US;
    if (!changes_look(rebuilder->changes, rebuilder->changed))
        return false;
    if (rebuilder->due_at_latest == 0)
        rebuilder->due_at_latest = now + KEPT_WAITING_US;
    rebuilder->due = MIN(now + STILL_US, rebuilder->due_at_latest);
    rebuilder->is_retry = false;
    return true;
}

static void print(const char *text)
{
    if (text[0])
        printer_add_line(text);
}

static void note_failure(Rebuilder *rebuilder, const char *said, const char *errors)
{
    if (look(rebuilder))
        return; /* it may have read half a file */
    if (!rebuilder->is_retry || !g_str_equal(errors, rebuilder->errors)) {
        print(said);
        print(errors);
        printer_add_line("The build failed. Still watching.");
    }
    g_free(rebuilder->errors);
    rebuilder->errors = g_strdup(errors);
    rebuilder->is_retry = true;
    const gint64 took = CLAMP(g_get_real_time() - rebuilder->started, 0, G_TIME_SPAN_MINUTE);
    rebuilder->due = g_get_monotonic_time() + RETRY_US + RETRY_IDLENESS * took;
}

static bool is_same(const Build *build, const Build *other)
{
    return g_bytes_equal(build->payload.kernel, other->payload.kernel) &&
           g_bytes_equal(build->payload.pack, other->payload.pack) &&
           g_strv_equal((const char *const *)build->arguments.words,
                        (const char *const *)other->arguments.words);
}

static Build *finish(Rebuilder *rebuilder, Build *running)
{
    g_autoptr(GSubprocess) process = g_steal_pointer(&rebuilder->process);
    g_autofree char *said = take_text("said"), *errors = take_text("errors");
    watch_sources(rebuilder, rebuilder->started);
    if (!g_subprocess_wait_check(process, NULL, NULL)) {
        note_failure(rebuilder, said, errors);
        return NULL;
    }

    Build *build = take_build(rebuilder, rebuilder->started);
    g_autofree char *former_errors = g_steal_pointer(&rebuilder->errors);
    g_hash_table_remove_all(rebuilder->changed);
    const bool is_new = !running || !is_same(build, running);
    if (is_new)
        print(said);
    print(errors);
    if (is_new)
        return build;

    /* The code is the same, but its line numbers may not be. */
    g_bytes_unref(running->elf);
    running->elf = g_bytes_ref(build->elf);
    rebuild_free(build);
    if (former_errors)
        printer_add_line("The build works again, and is what is running.");
    return NULL;
}

Build *rebuild_poll(Rebuilder *rebuilder, Build *running)
{
    if (!rebuilder->changes) {
        rebuilder->changes = changes_new();
        rebuilder->changed = g_hash_table_new(g_str_hash, g_str_equal);
        start(rebuilder);
    }
    if (rebuilder->process) {
        const bool has_ended = !g_subprocess_get_identifier(rebuilder->process);
        return has_ended ? finish(rebuilder, running) : NULL;
    }

    const gint64 now = g_get_monotonic_time();
    const bool is_due = rebuilder->due != 0 && now >= rebuilder->due;
    if (is_due || now >= rebuilder->next_look)
        look(rebuilder);
    if (rebuilder->due != 0 && now >= rebuilder->due)
        start(rebuilder);
    return NULL;
}
