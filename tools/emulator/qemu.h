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
} QemuOptions;

typedef struct {
    GSubprocess *process;
    bool has_window;
    GSocket *serial_port;
    GString *unread;  /* from the serial port */
    bool has_stopped; /* and all its lines have been read */
} Qemu;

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

/* Saves the display as a PPM file, and stops QEMU. */
void qemu_dump_and_quit(Qemu *qemu, const char *path);

/* Fails if QEMU did. */
void qemu_wait(Qemu *qemu);
