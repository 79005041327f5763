/* Talking to a QEMU that is running: its serial port, and its QMP commands. */
#include "tools/emulator/qemu.h"
#include "tools/host/failure.h"

#include <jansson.h>
#include <stdlib.h>
#include <time.h>

/* A watched run waits less for a line, since it has files to look at too. */
enum { PATIENCE_US = 250000, REUSED_PATIENCE_US = 10000, ANSWER_MAX_US = 60 * G_USEC_PER_SEC };

/* GRUB ends its lines with LF and then CR, and firmware with CR and then LF. */
static char *take_line(GString *unread)
{
    const char *start = unread->str, *end = memchr(start, '\n', unread->len);
    if (!end)
        return NULL;
    const gssize taken = end + 1 - start;
    start += *start == '\r';
    end -= end > start && end[-1] == '\r';
    char *line = g_strndup(start, end - start);
    g_string_erase(unread, 0, taken);
    return line;
}

static char *read_line(QemuLines *lines, gint64 patience_us)
{
    const gint64 deadline = g_get_monotonic_time() + patience_us;
    for (bool is_first = true;; is_first = false) {
        char *line = take_line(lines->unread);
        const gint64 left = deadline - g_get_monotonic_time();
        if (line || (left <= 0 && !is_first) ||
            !g_socket_condition_timed_wait(lines->socket, G_IO_IN, MAX(left, 0), NULL, NULL))
            return line;
        char bytes[4096];
        const gssize count = g_socket_receive(lines->socket, bytes, sizeof bytes, NULL, NULL);
        lines->has_ended = count <= 0;
        if (lines->has_ended)
            return NULL;
        g_string_append_len(lines->unread, bytes, count);
    }
}

char *qemu_read_line(Qemu *qemu)
{
    return read_line(&qemu->serial_port, qemu->is_reused ? REUSED_PATIENCE_US : PATIENCE_US);
}

void qemu_send_byte(Qemu *qemu, char byte)
{
    g_socket_send_with_blocking(qemu->serial_port.socket, &byte, 1, FALSE, NULL, NULL);
}

double qemu_processor_seconds(const Qemu *qemu)
{
    const char *id = g_subprocess_get_identifier(qemu->process); /* NULL once it has ended */
    clockid_t clock = 0;
    struct timespec time = {0};
    if (id && clock_getcpuclockid((pid_t)strtol(id, NULL, 10), &clock) == 0)
        clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void qemu_wait(Qemu *qemu)
{
    if (!g_subprocess_wait_check(qemu->process, NULL, NULL))
        fail("QEMU failed%s", qemu->has_window ? "; a window needs the package qemu-system-gui and "
                                                 "a working display, and --vnc 5900 needs neither"
                                               : "");
}

/* Returns once QEMU has answered, and has told of `event` unless that is NULL. False if it has
 * stopped instead. */
static bool execute_until(Qemu *qemu, const char *command, const char *event)
{
    g_autofree char *text = g_strdup_printf("{'execute': %s}", command);
    g_socket_send(qemu->answers.socket, text, strlen(text), NULL, NULL);
    const gint64 deadline = g_get_monotonic_time() + ANSWER_MAX_US;
    bool is_answered = false, has_happened = !event;
    while (!qemu->answers.has_ended) {
        g_autofree char *line = read_line(&qemu->answers, PATIENCE_US);
        json_auto_t *answer = line ? json_loads(line, 0, NULL) : NULL;
        is_answered |= json_object_get(answer, "return") != NULL;
        has_happened |= g_strcmp0(json_string_value(json_object_get(answer, "event")), event) == 0;
        if (is_answered && has_happened)
            return true;
        if (json_object_get(answer, "error"))
            fail("QEMU refused %s: %s", command, line);
        if (!line && g_get_monotonic_time() > deadline)
            fail("QEMU does not answer");
    }
    return false;
}

/* QEMU takes no command before the greeting. */
static bool execute(Qemu *qemu, const char *command)
{
    if (!qemu->is_greeted)
        qemu->is_greeted = execute_until(qemu, "'qmp_capabilities'", NULL);
    return execute_until(qemu, command, NULL);
}

void qemu_interrupt(Qemu *qemu)
{
    execute(qemu, "'inject-nmi'");
}

void qemu_dump_screen(Qemu *qemu, const char *path)
{
    json_auto_t *name = json_string_nocheck(path);
    g_autofree char *quoted = json_dumps(name, JSON_ENCODE_ANY);
    g_autofree char *command =
        g_strdup_printf("'screendump', 'arguments': {'filename': %s}", quoted);
    execute(qemu, command);
}

void qemu_quit(Qemu *qemu)
{
    execute(qemu, "'quit'");
    qemu_wait(qemu);
    g_object_unref(qemu->process);
    g_object_unref(qemu->serial_port.socket);
    g_object_unref(qemu->answers.socket);
}

bool qemu_rewind(Qemu *qemu)
{
    if (!execute(qemu, "'stop'"))
        return false;
    execute(qemu, "'set-action', 'arguments': {'reboot': 'reset'}");
    execute_until(qemu, "'system_reset'", "RESET");
    char bytes[4096];
    while (g_socket_receive_with_blocking(qemu->serial_port.socket, bytes, sizeof bytes, FALSE,
                                          NULL, NULL) > 0)
        continue;
    g_string_truncate(qemu->serial_port.unread, 0);
    return true;
}

void qemu_resume(Qemu *qemu)
{
    execute(qemu, "'cont'");
}

void qemu_pause_on_reset(Qemu *qemu)
{
    execute(qemu, "'set-action', 'arguments': {'reboot': 'shutdown'}");
}

QemuState qemu_take_state(Qemu *qemu)
{
    for (char *line; (line = read_line(&qemu->answers, 0));) {
        json_auto_t *event = json_loads(line, 0, NULL);
        g_free(line);
        const char *name = NULL, *reason = NULL;
        if (json_unpack(event, "{s:s, s:{s:s}}", "event", &name, "data", "reason", &reason) == 0 &&
            g_str_equal(name, "SHUTDOWN"))
            return strstr(reason, "reset") ? QEMU_WAS_RESET : QEMU_WAS_SWITCHED_OFF;
    }
    return QEMU_RUNS;
}
