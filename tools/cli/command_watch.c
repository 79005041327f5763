/* make watch, and tileboot run --watch: boot each new build, and bring it to where the last was.
 *
 * A game logs its input, as for a recording, and the number of each frame. The next build boots
 * with that recording and resume=FRAME, hurries to that frame, and goes on logging. The viewer only
 * needs to be told its place: see game/shell/place.h. */
#include "formats/log_lines.h"
#include "formats/pack.h"
#include "formats/recording.h"
#include "tools/cli/commands.h"
#include "tools/cli/rebuild.h"
#include "tools/cli/saves.h"
#include "tools/emulator/hold.h"
#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/printer.h"
#include "tools/host/workspace.h"

#include <glib/gstdio.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#define KERNEL_FILE "kernel.elf"

enum { IDLE_US = 10000 };

/* What has been played since the last fresh start. */
static struct {
    GString *input;
    size_t whole_bytes; /* of the input: the rest is from a frame that has not ended */
    int frames;
    char *place; /* the viewer's */
} past;

static Build *build; /* that the PC runs */
static Qemu qemu;
static Disk disk;
static PcLog pc;
static bool (*keep_save)(void);
static bool is_replaying, is_past_first_frame;
static double frame_deadline; /* in QEMU's processor time, or 0 if no frame is expected */

static bool keeps_place(void)
{
    return build->payload.settings.kernel == KERNEL_VIEWER && !build->arguments.image.replay;
}

/* With --replay, a fresh start is where that recording leads. */
static void forget_past(void)
{
    g_string_truncate(past.input, 0);
    g_free(past.place);
    past.place = g_strdup("");
    past.frames = MAX(build->payload.replay_end - 1, 0);
    const Pack *pack = g_bytes_get_data(build->payload.pack, NULL);
    RecordingReader reader = recording_open(pack_text(&pack->recording));
    InputEvent event;
    Complaint complaint;
    while (recording_next(&reader, &event, &complaint) == RECORDING_EVENT &&
           event.frame <= past.frames)
        g_string_append_printf(past.input, "%s\n", recording_format(&event).text);
    past.whole_bytes = past.input->len;
}

/* What the replay saves was saved when it was played. */
static bool keep_new_save(void)
{
    return is_replaying || keep_save();
}

/* What a replay logs was shown when it was played. The lines before its first frame are shown
 * again, since an edit is likely to change what is loaded. */
static bool is_hidden(const char *line)
{
    if (keeps_place())
        return g_str_has_prefix(line, SERIAL_PLACE);
    return is_replaying && is_past_first_frame && !printer_is_verbose;
}

static void make_disk(bool is_afresh)
{
    g_string_truncate(past.input, past.whole_bytes);
    Payload payload = build->payload;
    g_autoptr(GBytes) pack = payload.pack =
        keeps_place() ? g_bytes_ref(payload.pack)
                      : payload_pack_with_recording(&payload, past.input->str);
    disk = disk_make(&build->arguments.image, &payload);
    g_autofree char *options = keeps_place() ? g_strconcat("game.place=", past.place, NULL)
                                             : g_strdup_printf("resume=%d", past.frames);
    disk_add_boot_options(&disk, options);

    (is_afresh ? saves_resume : saves_rewind)(&build->arguments, &disk);
    keep_save = disk.keep_save;
    disk.keep_save = keep_save ? keep_new_save : NULL;
    disk.kernel_path = workspace_path(KERNEL_FILE);
}

static void boot(bool is_afresh)
{
    if (is_afresh)
        forget_past();
    make_disk(is_afresh);
    QemuOptions options = build->arguments.qemu;
    options.is_reused = true;
    if (qemu.process) {
        qemu_boot_again(&qemu, &options, &disk);
    } else {
        qemu = qemu_start(&options, &disk, qemu_wants_window(&options));
        if (options.vnc_port)
            printf("Point a VNC viewer at 127.0.0.1:%d.\n", options.vnc_port);
        printer_add_line("Watching for changes. Enter here starts afresh, and Ctrl-C stops.");
    }
    pc = (PcLog){.qemu = &qemu, .disk = &disk, .is_played = true, .hides = is_hidden};
    is_replaying = !keeps_place() && past.frames > 0;
    is_past_first_frame = false;
    frame_deadline = 0;
}

static void expect_frame(void)
{
    if (!keeps_place())
        frame_deadline = qemu_processor_seconds(&qemu) + HOLD_FRAME_MAX;
}

static void stop_if_hung(void)
{
    if (frame_deadline == 0 || qemu_processor_seconds(&qemu) < frame_deadline)
        return;
    frame_deadline = 0;
    g_autofree char *line = g_strdup_printf(HOLD_NO_FRAME, HOLD_FRAME_MAX);
    printer_add_line(line);
    qemu_interrupt(&qemu); /* the kernel panics, wherever it is */
}

static void note_frame(int frame)
{
    expect_frame();
    if (is_replaying && frame <= past.frames)
        return;
    if (is_replaying) {
        g_autofree char *line = g_strdup_printf("Back at frame %d.", past.frames);
        printer_add_line(line);
    }
    is_replaying = false;
    past.frames = frame;
    past.whole_bytes = past.input->len;
}

static void explain_panic(void)
{
    g_autoptr(GString) text = g_string_new(pc.backtrace);
    if (is_replaying)
        pc_log_quote_end(&pc, text);
    g_string_append(text, "\nThe game has stopped. Still watching.");
    printer_add_line(text->str);
}

/* A replay leaves `past` as it is, so the next build goes as far even if this one stops early. */
static void note(LogEvent event)
{
    if (event == LOG_START) {
        qemu_pause_on_reset(&qemu);
        expect_frame();
    } else if (event == LOG_PANIC ||
               (event == LOG_TEXT && g_str_equal(pc.line, SERIAL_POWER_OFF))) {
        frame_deadline = 0;
    } else if (event == LOG_READY) {
        is_past_first_frame = true;
    } else if (event == LOG_INPUT) {
        g_string_append_printf(past.input, "%s\n", pc.line + strlen(SERIAL_INPUT));
    } else if (event == LOG_FRAME && !keeps_place()) {
        note_frame((int)strtol(pc.line + strlen(SERIAL_FRAME "frame "), NULL, 10));
    } else if (event == LOG_TEXT && keeps_place() && g_str_has_prefix(pc.line, SERIAL_PLACE)) {
        g_free(past.place);
        past.place = g_strdup(pc.line + strlen(SERIAL_PLACE));
    } else if (event == LOG_BACKTRACE) {
        explain_panic();
    }
}

/* Returns false once the player has finished. */
static bool follow_pc(void)
{
    const LogEvent event = pc_log_read(&pc);
    note(event);
    stop_if_hung();
    if (event != LOG_QUIET) /* the log's last lines come before the news of its end */
        return event != LOG_END;

    const QemuState state = qemu_take_state(&qemu);
    if (state == QEMU_WAS_RESET) {
        frame_deadline = 0;
        printer_add_line("The PC was reset. Still watching.");
    } else if (state == QEMU_WAS_SWITCHED_OFF && (is_replaying || past.frames == 0) &&
               !keeps_place()) {
        printer_add_line("The game ended before it was your turn. Still watching.");
    } else if (state == QEMU_WAS_SWITCHED_OFF) {
        return false;
    }
    return true;
}

/* A job in the background that read the terminal would be stopped. */
static bool was_enter_pressed(void)
{
    static bool has_ended;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (has_ended || poll(&input, 1, 0) <= 0 ||
        (isatty(STDIN_FILENO) && tcgetpgrp(STDIN_FILENO) != getpgrp()))
        return false;
    char typed[256];
    const ssize_t count = read(STDIN_FILENO, typed, sizeof typed);
    has_ended = count <= 0;
    return !has_ended && memchr(typed, '\n', (size_t)count);
}

static void check_options(const Arguments *arguments)
{
    if (arguments->record || arguments->qemu.gdb_port)
        fail("%s does not go with watching", arguments->record ? "--record" : "--gdb");
    for (char **file = arguments->image.files; *file; file++)
        if (medium_of_file(*file) != MEDIUM_NONE)
            fail("%s: a finished image cannot be watched; give the files that it is made of",
                 *file);
    if (!qemu_wants_window(&arguments->qemu) && !arguments->qemu.vnc_port)
        fail("there is no display to watch on; add --vnc 5900, or in a game's folder, "
             "OPTIONS='--vnc 5900'");
}

/* Backtraces are read from a copy of the kernel, since a build that fails deletes the original. */
static void keep_kernel_file(void)
{
    static GBytes *kept;
    if (kept == build->elf)
        return;
    g_bytes_unref(kept);
    kept = g_bytes_ref(build->elf);
    g_autofree char *path = workspace_path(KERNEL_FILE);
    g_remove(path);
    files_write(path, kept);
}

static Rebuilder rebuilder_for(const Arguments *arguments)
{
    if (arguments->command == COMMAND_WATCH) {
        char **command = arguments->operands;
        if (!command[0] || !strstr(command[0], "make"))
            fail("use 'make watch' in a game's folder, or 'tileboot run --watch FILE...'");
        return (Rebuilder){.command = command, .is_make = true};
    }
    check_options(arguments);
    char **command = g_strdupv(arguments->words);
    command[0] = files_own_path();
    return (Rebuilder){.command = command};
}

void command_watch(const Arguments *arguments)
{
    Rebuilder rebuilder = rebuilder_for(arguments);
    past.input = g_string_new(NULL);
    for (;;) {
        Build *next = rebuild_poll(&rebuilder, build);
        const bool is_afresh = was_enter_pressed() || !build;
        if (next) {
            check_options(&next->arguments);
            rebuild_free(build);
            build = next;
        }
        if (!build) {
            g_usleep(IDLE_US);
            continue;
        }
        keep_kernel_file();
        if (next || is_afresh)
            boot(is_afresh);
        if (!follow_pc())
            break;
    }
    printer_finish();
    qemu_quit(&qemu);
}
