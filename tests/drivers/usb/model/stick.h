/* The model of a USB drive: Bulk-Only Transport 1.0, and the SCSI commands that it carries. */
#pragma once

#include "tests/drivers/usb/model/bus.h"

enum { STICK_SECTOR = 512, STICK_SECTORS = 160, STICK_UNITS = 16 };

typedef uint8_t StickMedium[STICK_SECTORS][STICK_SECTOR];

/* What it makes of a command. A stick that hangs is deaf until the reset that is named. */
typedef enum {
    OBEYS,
    REFUSES,
    HANGS_UNTIL_BULK_RESET,
    HANGS_UNTIL_PORT_RESET,
    HANGS_AND_FEIGNS_BULK_RESET,
} Reaction;

struct Stick {
    /* What a test chooses. */
    StickMedium *media[STICK_UNITS]; /* a command to a unit that has none stalls */
    uint8_t max_lun;
    bool is_asleep, has_caching_page, has_write_cache;
    Reaction to_flush, to_mode_sense;

    /* What it may look at. */
    int commands, writes, flushes;

    Reaction hang; /* OBEYS if there is none */
    enum { AWAITS_COMMAND, AWAITS_DATA, HAS_DATA, HAS_STATUS } phase;
    uint8_t wrapper[31], reply[192], *data, sense_key;
    size_t size;
};

/* For bus.c and transfers.c. */
void stick_reset(Stick *stick);
Outcome stick_control(Stick *stick, const uint8_t setup[8], uint8_t *data, size_t *length);
Outcome stick_receive(Stick *stick, const uint8_t *data, size_t length);
Outcome stick_send(Stick *stick, uint8_t *data, size_t *length);
