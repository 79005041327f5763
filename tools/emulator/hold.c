#include "tools/emulator/hold.h"

#include "tools/host/failure.h"
#include "tools/host/printer.h"

#include <tileboot/frame.h>

/* In seconds of the PC's work. */
enum { BOOT_MAX = 90, PANIC_MAX = 3 };

/* Work is QEMU's processor time, which a busy host does not use up. A PC that sleeps for good takes
 * none, so the clock on the wall counts a little too. */
static double work_done(const PcLog *log)
{
    enum { WALL_SECONDS_TO_ONE = 30 };
    return qemu_processor_seconds(log->qemu) +
           (double)g_get_monotonic_time() / G_USEC_PER_SEC / WALL_SECONDS_TO_ONE;
}

/* A backtrace ends a panic. GRUB and 0.1.0 give none, and just fall silent. */
static void read_panic(PcLog *log)
{
    const bool has_backtrace = log->has_started && !log->disk->settings.is_first_release;
    const double deadline = work_done(log) + PANIC_MAX;
    for (LogEvent event = LOG_PANIC; event != LOG_BACKTRACE && event != LOG_END;) {
        event = pc_log_read(log);
        if ((event == LOG_QUIET && !has_backtrace) || work_done(log) > deadline)
            return;
    }
}

static _Noreturn void fail_with(const PcLog *log, const char *cause, bool with_last_lines)
{
    GString *text = g_string_new(cause);
    if (log->backtrace)
        g_string_append_printf(text, "\n%s", log->backtrace);
    if (with_last_lines)
        pc_log_quote_end(log, text);
    printer_finish();
    fail("%s", text->str);
}

static _Noreturn void fail_for_hang(PcLog *log, int seconds)
{
    if (log->has_started && !log->disk->settings.is_first_release) {
        qemu_interrupt(log->qemu); /* the kernel panics, wherever it is */
        read_panic(log);
    }
    const char *cause =
        log->has_started
            ? g_strdup_printf(HOLD_NO_FRAME, seconds)
            : g_strdup_printf("the PC did not get as far as the game in %d s of work", seconds);
    fail_with(log, cause, true);
}

void hold_await(PcLog *log)
{
    const Settings *settings = &log->disk->settings;
    /* 0.1.0 does not say how it is getting on, so it has one allowance for all its frames. */
    const int frame_max =
        settings->is_first_release ? BOOT_MAX + settings->hold / TICKS_PER_SECOND : HOLD_FRAME_MAX;
    int allowed = BOOT_MAX + settings->memory_kb / 1024;
    double last_progress = work_done(log);
    for (LogEvent event; (event = pc_log_read(log)) != LOG_HOLD;) {
        if (event == LOG_END) {
            printer_finish();
            qemu_wait(log->qemu);
            fail("the PC stopped before frame %d", settings->hold);
        } else if (event == LOG_PANIC) {
            read_panic(log);
            fail_with(log, log->panic, false);
        } else if (event == LOG_START || event == LOG_FRAME) {
            last_progress = work_done(log);
            allowed = frame_max;
        } else if (work_done(log) - last_progress > allowed) {
            fail_for_hang(log, allowed);
        }
    }
    printer_finish();
}
