/* tileboot run: boot in a window, show the serial log, and record the input if asked to. */
#include "formats/log_lines.h"
#include "tools/cli/commands.h"
#include "tools/cli/rebuild.h"
#include "tools/cli/saves.h"
#include "tools/emulator/pc_log.h"
#include "tools/emulator/screenshot.h"
#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/printer.h"

#include <errno.h>
#include <stdio.h>

static void run_unseen(const Arguments *arguments, Disk *disk)
{
    if (arguments->record)
        fail("--record: there is no display to play on; add --vnc 5900");

    const Screenshot screenshot = screenshot_take(&arguments->qemu, disk, true);
    g_autofree char *name = files_unused_name("tileboot", ".png");
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    screenshot_save(&screenshot, path);
    printf("There is no display, so the PC was booted without a window.\n"
           "Its screen is saved in %s\n"
           "For a live view, point a VNC viewer at 127.0.0.1:5900 after one of these:\n"
           "  %s run --vnc 5900 [FILE...]\n"
           "  make run OPTIONS='--vnc 5900'   (in a game's folder)\n",
           path, program_invocation_name);
}

/* Each line is written as it comes, so the recording is whole however the run ends. An older file
 * is replaced only once the game is running. */
static void record_line(FILE **file, const char *path, const PcLog *log, LogEvent event)
{
    /* There, the input shares the log's queue. */
    if (log->disk->settings.is_first_release &&
        g_pattern_match_simple("log: * lines lost*", log->line))
        fail("%s: the recording may not be whole, because this image's kernel has dropped lines of "
             "its log; build the image again",
             path);
    if (event != LOG_INPUT && event != LOG_READY)
        return;
    if (!*file)
        *file = fopen(path, "w");
    if (!*file ||
        (event == LOG_INPUT && fprintf(*file, "%s\n", log->line + strlen(SERIAL_INPUT)) < 0) ||
        fflush(*file) != 0)
        fail("%s: %s", path, g_strerror(errno));
}

/* Prints the log until QEMU stops. A panic fails the command only then, so that it can be read on
 * the screen. */
static void follow_log(PcLog *log, const char *recording_path)
{
    FILE *recording = NULL;
    for (LogEvent event; (event = pc_log_read(log)) != LOG_END;) {
        if (recording_path && event != LOG_QUIET)
            record_line(&recording, recording_path, log, event);
        if (event != LOG_QUIET && g_strcmp0(log->line, SERIAL_SAVED) == 0)
            saves_keep_unasked();
        if (event == LOG_BACKTRACE)
            printer_add_line(log->backtrace);
    }
    saves_keep_unasked();
    if (recording && fclose(recording) != 0)
        fail("%s: %s", recording_path, g_strerror(errno));
    printer_finish();
    qemu_wait(log->qemu);
    if (log->panic)
        fail("the kernel panicked");
}

static void print_gdb_command(const Arguments *arguments, const Disk *disk)
{
    /* A finished image of a user's game does not say where its ELF file is. */
    g_autofree char *path = payload_kernel_path(&arguments->image, disk->settings.kernel);
    g_autofree char *quoted = g_shell_quote(path ? path : "YOUR-GAME.elf");
    printf("Waiting for: gdb %s -ex 'target remote 127.0.0.1:%d' -ex 'break game_main' -ex c\n",
           quoted, arguments->qemu.gdb_port);
}

void command_run(const Arguments *arguments)
{
    if (rebuild_is_asked_for()) {
        rebuild_hand_over(arguments);
        return;
    }
    if (arguments->watch) {
        command_watch(arguments);
        return;
    }

    Disk disk = disk_prepare(&arguments->image);
    fputs(disk.report, stdout);
    saves_resume(arguments, &disk);
    const bool window = qemu_wants_window(&arguments->qemu);
    if (!window && !arguments->qemu.vnc_port && !arguments->qemu.gdb_port) {
        run_unseen(arguments, &disk);
        saves_keep_unasked();
        return;
    }

    if (arguments->record) {
        files_check_output(arguments->record, disk.inputs);
        disk_add_boot_options(&disk, "record=on");
    }
    Qemu qemu = qemu_start(&arguments->qemu, &disk, window);
    if (arguments->qemu.vnc_port)
        printf("Point a VNC viewer at 127.0.0.1:%d. Ctrl-C stops the PC.\n",
               arguments->qemu.vnc_port);
    if (arguments->record)
        printf("Recording to %s, until the game ends or its window is closed.\n",
               arguments->record);
    if (arguments->qemu.gdb_port)
        print_gdb_command(arguments, &disk);
    follow_log(&(PcLog){.qemu = &qemu, .disk = &disk, .is_played = true}, arguments->record);
}
