#include "tools/host/printer.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

enum { BACKLOG_LINES_MAX = 100000 };

bool printer_is_verbose;

static GThreadPool *thread;
static unsigned lines_lost;

static void print(gpointer line, G_GNUC_UNUSED gpointer unused)
{
    puts(line);
    g_free(line);
}

static void count_lost_lines(void)
{
    if (lines_lost > 0)
        g_thread_pool_push(
            thread, g_strdup_printf("log: %u lines lost; the output is not read", lines_lost),
            NULL);
    lines_lost = 0;
}

void printer_add_line(const char *line)
{
    if (!thread) {
        thread = g_thread_pool_new(print, NULL, 1, TRUE, NULL);
        atexit(printer_finish);
    }
    if (g_thread_pool_unprocessed(thread) >= BACKLOG_LINES_MAX) {
        lines_lost++;
        return;
    }
    count_lost_lines();
    g_thread_pool_push(thread, g_strdup(line), NULL);
}

void printer_finish(void)
{
    if (thread) {
        count_lost_lines();
        g_thread_pool_free(g_steal_pointer(&thread), FALSE, TRUE);
    }
}
