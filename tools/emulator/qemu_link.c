/* Talking to a QEMU that is running: its serial port, and its QMP commands. */
#include "tools/emulator/qemu.h"
#include "tools/host/failure.h"

#include <jansson.h>
#include <stdlib.h>
#include <time.h>

enum { PATIENCE_US = 250000 };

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

char *qemu_read_line(Qemu *qemu)
{
    const gint64 deadline = g_get_monotonic_time() + PATIENCE_US;
    for (;;) {
        char *line = take_line(qemu->unread);
        const gint64 left = deadline - g_get_monotonic_time();
        if (line || left <= 0 ||
            !g_socket_condition_timed_wait(qemu->serial_port, G_IO_IN, left, NULL, NULL))
            return line;
        char bytes[4096];
        const gssize count = g_socket_receive(qemu->serial_port, bytes, sizeof bytes, NULL, NULL);
        qemu->has_stopped = count <= 0;
        if (qemu->has_stopped)
            return NULL;
        g_string_append_len(qemu->unread, bytes, count);
    }
}

void qemu_send_byte(Qemu *qemu, char byte)
{
    g_socket_send_with_blocking(qemu->serial_port, &byte, 1, FALSE, NULL, NULL);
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

/* Only once for each QEMU. */
static void send_commands(Qemu *qemu, const char *commands)
{
    g_autoptr(GError) error = NULL;
    g_output_stream_printf(g_subprocess_get_stdin_pipe(qemu->process), NULL, NULL, &error,
                           "{'execute': 'qmp_capabilities'}\n%s\n", commands);
    fail_on(error);
}

void qemu_interrupt(Qemu *qemu)
{
    send_commands(qemu, "{'execute': 'inject-nmi'}");
}

void qemu_dump_and_quit(Qemu *qemu, const char *path)
{
    json_t *name = json_string_nocheck(path);
    g_autofree char *quoted = json_dumps(name, JSON_ENCODE_ANY);
    json_decref(name);
    g_autofree char *commands = g_strdup_printf(
        "{'execute': 'screendump', 'arguments': {'filename': %s}}\n{'execute': 'quit'}", quoted);
    send_commands(qemu, commands);
    qemu_wait(qemu);
}

void qemu_wait(Qemu *qemu)
{
    if (!g_subprocess_wait_check(qemu->process, NULL, NULL))
        fail("QEMU failed%s", qemu->has_window ? "; a window needs the package qemu-system-gui and "
                                                 "a working display, and --vnc 5900 needs neither"
                                               : "");
}
