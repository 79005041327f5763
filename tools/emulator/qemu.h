/* tools/emulator: boots a disk from tools/image in QEMU. This header starts the emulated PC and
 * talks to it; pc_log.h follows its log, and backtrace.h explains a panic there; screenshot.h
 * boots one with no window and takes its picture, once hold.h has waited for the frame. */
#pragma once

#include "tools/image/disk.h"

#include <gio/gio.h>

/* Whatever is not wanted is NULL or 0. */
typedef struct {
    char *machine; /* "pc", "486" or "uefi" */
    char *extra;   /* more words for QEMU's command line */
    int vnc_port, gdb_port;
    bool is_reused; /* for one disk after another: it pauses when the PC switches itself off */
} QemuOptions;

typedef struct {
    GSocket *socket;
    GString *unread;
    bool has_ended; /* QEMU has stopped, and all its lines have been read */
} QemuLines;

typedef struct {
    GSubprocess *process;
    GStrv command_line;
    bool has_window, is_reused, is_greeted;
    QemuLines serial_port;
    QemuLines answers; /* to QMP commands, and its events */
} Qemu;

/* Whether the host has a display, and the options do not ask for VNC instead. */
bool qemu_wants_window(const QemuOptions *options);

/* There is sound only with a window. */
Qemu qemu_start(const QemuOptions *options, Disk *disk, bool window);

/* The next whole line from the serial port, which the caller frees. NULL if none comes in a
 * fraction of a second. */
char *qemu_read_line(Qemu *qemu);

/* To the serial port. It is dropped if QEMU has stopped. */
void qemu_send_byte(Qemu *qemu, char byte);

/* The processor time that QEMU has taken. */
double qemu_processor_seconds(const Qemu *qemu);

/* Raises the PC's non-maskable interrupt. */
void qemu_interrupt(Qemu *qemu);

/* Saves the display as a PPM file. */
void qemu_dump_screen(Qemu *qemu, const char *path);

/* Wait for QEMU to end, or end it. Both fail if it did. */
void qemu_wait(Qemu *qemu);
void qemu_quit(Qemu *qemu);

/* The rest is for a QEMU that is reused. */

/* Boots another disk, in the same window unless the disk or the options need another PC. */
void qemu_boot_again(Qemu *qemu, const QemuOptions *options, Disk *disk);

/* Pauses and resets the PC, and drops what is unread of its log. False if QEMU has stopped. */
bool qemu_rewind(Qemu *qemu);
void qemu_resume(Qemu *qemu);

/* Call once the firmware has finished, which may itself reset the PC. */
void qemu_pause_on_reset(Qemu *qemu);

/* Whether the PC has been switched off or reset since this was last asked. It is then paused. */
typedef enum { QEMU_RUNS, QEMU_WAS_SWITCHED_OFF, QEMU_WAS_RESET } QemuState;
QemuState qemu_take_state(Qemu *qemu);
