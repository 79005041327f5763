/* Carries one SCSI command to a USB device and back (Mass Storage Class, Bulk-Only Transport 1.0).
 * The calls wait, so they are for use within usb_work(). */
#pragma once

#include "drivers/usb/device.h"

enum { CLASS_BULK_ONLY_SCSI = 0x080650, SCSI_COMMAND_MAX = 10 };

typedef struct {
    UsbDevice *device;
    UsbPipe *in, *out;
    uint8_t interface;
    uint32_t tag;   /* of the last command */
    bool was_reset; /* and has been deaf to commands since */
} BulkOnly;

typedef struct {
    uint8_t unit, length, bytes[SCSI_COMMAND_MAX];
    uint32_t data_size;
    bool is_out;
} ScsiCommand;

typedef enum {
    SCSI_PASSED,
    SCSI_FAILED, /* the unit has its reason ready for REQUEST SENSE */
    SCSI_BROKEN, /* the device is gone, or has had to be reset; if that fails, its port will be */
} ScsiOutcome;

/* `unit_count` gets the number of drives in the device, such as a card reader's slots. */
UsbResult bulk_only_open(BulkOnly *link, UsbDevice *device, const UsbInterface *interface,
                         int *unit_count);

/* `data` is from usb_alloc(). `moved` gets how many of its bytes went over the wire. */
ScsiOutcome bulk_only_run(BulkOnly *link, const ScsiCommand *command, void *data, size_t *moved);
