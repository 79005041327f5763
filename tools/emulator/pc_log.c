#include "tools/emulator/pc_log.h"

#include "formats/log_lines.h"
#include "tools/emulator/backtrace.h"
#include "tools/host/printer.h"

#include <stdio.h>

enum { LAST_LINES_KEPT = 5 };

static LogEvent classify(const PcLog *log)
{
    const char *line = log->line;
    if (log->panic)
        return g_str_has_prefix(line, SERIAL_BACKTRACE) ? LOG_BACKTRACE : LOG_PANIC;
    if (g_str_has_prefix(line, SERIAL_PANIC))
        return LOG_PANIC;
    if (!log->has_started)
        return g_str_has_prefix(line, SERIAL_DISPLAY) ? LOG_START : LOG_TEXT;
    if (g_str_has_prefix(line, SERIAL_INPUT))
        return LOG_INPUT;
    if (g_str_has_prefix(line, SERIAL_FRAME))
        return LOG_FRAME;
    if (g_str_equal(line, SERIAL_READY))
        return LOG_READY;

    /* The whole line, since 0.1.0 lets a game's lines begin in the same way. */
    char hold[32];
    g_snprintf(hold, sizeof hold, SERIAL_HOLD "frame %d", log->disk->settings.hold);
    return g_str_equal(line, hold) ? LOG_HOLD : LOG_TEXT;
}

static void note_text(PcLog *log)
{
    if (!log->has_started) {
        sscanf(log->line, SERIAL_FRAMEBUFFER "%dx%d", &log->framebuffer.width,
               &log->framebuffer.height);
        return;
    }
    if (!log->is_in_game && g_str_equal(log->line, SERIAL_GAME_MAIN)) {
        g_queue_clear_full(&log->last_text, g_free);
        return;
    }
    g_queue_push_tail(&log->last_text, g_strdup(log->line));
    if (log->last_text.length > LAST_LINES_KEPT)
        g_free(g_queue_pop_head(&log->last_text));
}

void pc_log_quote_end(const PcLog *log, GString *text)
{
    if (log->last_text.length > 0)
        g_string_append(text, "\nThe log ended with:");
    for (const GList *line = log->last_text.head; line; line = line->next)
        g_string_append_printf(text, "\n    %s", (const char *)line->data);
}

static void note(PcLog *log, LogEvent event)
{
    if (event == LOG_TEXT) {
        note_text(log);
    } else if (event == LOG_START) {
        log->has_started = true;
        sscanf(log->line, SERIAL_DISPLAY "%*s %dx%d", &log->screen.width, &log->screen.height);
    } else if (event == LOG_PANIC) {
        g_autofree char *before = log->panic;
        log->panic = before ? g_strjoin("\n", before, log->line, NULL) : g_strdup(log->line);
    } else if (event == LOG_BACKTRACE) {
        g_auto(GStrv) addresses = g_strsplit(log->line + strlen(SERIAL_BACKTRACE), " ", -1);
        log->backtrace = backtrace_explain(log->disk->kernel_path, addresses);
    }
}

/* Firmware and GRUB draw on the serial port too, and may leave their last line unfinished. */
static void trim_to_panic(char *line)
{
    const char *panic = strstr(line, SERIAL_PANIC);
    if (panic)
        memmove(line, panic, strlen(panic) + 1);
}

/* What the kernel says while a game runs and all is well. A sound card that is slow to wake, as on
 * a busy host, is found only then. */
static bool is_routine(const char *line)
{
    static GRegex *routine;
    if (!routine)
        routine = g_regex_new("^(" SERIAL_POWER_OFF "|video: now (13h|scroll)|usb [0-9][-.0-9]*: "
                              "(controller .* ports|.* at [a-z]+ speed)|"
                              "sound card: .*, analogue outputs: [1-9][0-9]*|"
                              "sound: .*, [0-9]+ Hz, [0-9]+-bit [a-z]+)$",
                              G_REGEX_RAW, 0, NULL);
    return g_regex_match(routine, line, 0, NULL);
}

/* Start-up's lines are kept back until SERIAL_GAME_MAIN. If that never comes, they are shown: they
 * tell why, or are those of an old kernel, with the game's first lines among them. */
static void end_start_up(PcLog *log, bool is_shown)
{
    log->is_in_game = true;
    for (char *line; (line = g_queue_pop_head(&log->start_up)); g_free(line))
        if (is_shown)
            printer_add_line(line);
}

/* The caller prints a backtrace with its lines of source. Unless someone is playing, it also quotes
 * a panic in its error. */
static bool is_worth_showing(const PcLog *log, LogEvent event)
{
    if (event == LOG_READY || event == LOG_HOLD || event == LOG_PANIC)
        return log->is_played;
    return event != LOG_BACKTRACE && !is_routine(log->line);
}

static void show(PcLog *log, LogEvent event)
{
    /* UEFI firmware draws on the serial port too, with escape codes. */
    const char *line = log->line;
    const bool is_firmware = !log->has_started && (!line[0] || strchr(line, '\033'));
    if (is_firmware || event == LOG_INPUT || event == LOG_FRAME)
        return;

    const bool is_start_up = !log->is_in_game && (event == LOG_TEXT || event == LOG_START);
    if (is_start_up) {
        if (printer_is_verbose)
            printer_add_line(line);
        else
            g_queue_push_tail(&log->start_up, g_strdup(line));
        if (g_str_equal(line, SERIAL_GAME_MAIN))
            end_start_up(log, false);
        return;
    }
    end_start_up(log, true);
    if (event == LOG_TEXT && log->hides && log->hides(line))
        return;
    if (printer_is_verbose || is_worth_showing(log, event))
        printer_add_line(line);
}

LogEvent pc_log_read(PcLog *log)
{
    g_free(log->line);
    log->line = qemu_read_line(log->qemu);
    if (log->qemu->serial_port.has_ended)
        end_start_up(log, true);
    if (!log->line)
        return log->qemu->serial_port.has_ended ? LOG_END : LOG_QUIET;
    if (!log->has_started && !log->panic)
        trim_to_panic(log->line);
    if (log->disk->keep_save && g_str_equal(log->line, SERIAL_KEEP)) {
        qemu_send_byte(log->qemu, log->disk->keep_save() ? SERIAL_KEPT : SERIAL_NOT_KEPT);
        return LOG_QUIET;
    }
    const LogEvent event = classify(log);
    note(log, event);
    show(log, event);
    return event;
}
