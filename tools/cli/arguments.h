/* The command line. */
#pragma once

#include "tools/emulator/qemu.h"
#include "tools/image/image.h"
#include "tools/web/page.h"

typedef enum {
    COMMAND_RUN,
    COMMAND_WATCH,
    COMMAND_BUILD,
    COMMAND_SHOT,
    COMMAND_PROFILE,
    COMMAND_NEW,
    COMMAND_SAVES,
    COMMAND_SDK,
    COMMAND_EXPLAIN
} Command;

/* Whatever was not given is NULL, unless it says otherwise. */
typedef struct {
    Command command;
    char **words;    /* the whole command line; ends with NULL */
    char **operands; /* the words after the command; ends with NULL */
    gboolean watch;
    char *output, *depfile, *record, *expect, *difference, *saves;
    int tolerance;      /* in the DAC's steps */
    ImageRequest image; /* its files are the operands */
    PageRequest page;
    QemuOptions qemu;
} Arguments;

/* Exits after --help and --version, and fails on an option that does not suit the command. */
Arguments arguments_parse(int argc, char **argv);
