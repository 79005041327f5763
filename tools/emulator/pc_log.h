/* The emulated PC's log: shown on standard output, and read for what the kernel tells the command.
 * formats/log_lines.h has the lines. */
#pragma once

#include "tools/emulator/qemu.h"

typedef enum {
    LOG_QUIET, /* no line came in time */
    LOG_END,   /* QEMU has stopped */
    LOG_TEXT,
    LOG_START, /* the game's own code is about to run */
    LOG_READY,
    LOG_FRAME, /* frames are still being presented */
    LOG_HOLD,
    LOG_INPUT,
    LOG_PANIC, /* any line of its message */
    LOG_BACKTRACE,
} LogEvent;

/* Set the first four, and leave the rest zero. */
typedef struct {
    Qemu *qemu;
    const Disk *disk;
    bool is_played; /* someone is waiting to hear that the game is ready, or is held */
    bool (*hides)(const char *line); /* optional: whether a line of the game's is not to be shown */

    char *line; /* the last that was read */
    bool has_started;
    bool is_in_game;          /* the kernel's start-up is over */
    GQueue start_up;          /* its lines, while they are not shown */
    Size screen, framebuffer; /* by the kernel's account; zero if it has none */
    char *panic;              /* its lines so far, or NULL */
    char *backtrace;          /* explained, or NULL */
    GQueue last_text;         /* the last few lines that the game logged */
} PcLog;

/* Appends the game's last lines, if there are any, each after a line feed. */
void pc_log_quote_end(const PcLog *log, GString *text);

/* Waits a fraction of a second at most, and never for standard output. */
LogEvent pc_log_read(PcLog *log);
