#include "drivers/storage/bulk_only.h"

#include <string.h>

enum { GET_MAX_LUN = 0xFE, BULK_ONLY_RESET = 0xFF, UNITS_MAX = 16 };
enum { COMMAND_SIGNATURE = 0x43425355, STATUS_SIGNATURE = 0x53425355 };
enum { STATUS_PASSED, STATUS_FAILED };
enum { COMMAND_MILLISECONDS = 2000, WORK_MILLISECONDS = 10000 }; /* flash may stop to tidy up */

typedef struct __attribute__((packed)) {
    uint32_t signature, tag, data_size;
    uint8_t direction, unit, length, bytes[16];
} CommandWrapper;

typedef struct __attribute__((packed)) {
    uint32_t signature, tag, residue;
    uint8_t status;
} StatusWrapper;

UsbResult bulk_only_open(BulkOnly *link, UsbDevice *device, const UsbInterface *interface,
                         int *unit_count)
{
    const UsbEndpoint *in = usb_find_endpoint(interface, USB_BULK, USB_IN);
    const UsbEndpoint *out = usb_find_endpoint(interface, USB_BULK, 0);
    if (!in || !out)
        return USB_MALFORMED;
    *link = (BulkOnly){.device = device, .interface = interface->number};
    UsbResult result = usb_open(device, in, &link->in);
    if (result == USB_OK)
        result = usb_open(device, out, &link->out);
    if (result != USB_OK)
        return result;

    /* A device with one unit may stall instead, or give nonsense such as 0xFF. */
    const UsbRequest request = {USB_IN | CLASS_REQUEST | TO_INTERFACE, GET_MAX_LUN, 0,
                                link->interface, 1};
    size_t length = 0;
    usb_control(device, request, device->buffer, &length);
    *unit_count = length == 1 && device->buffer[0] < UNITS_MAX ? device->buffer[0] + 1 : 1;
    return USB_OK;
}

/* Some devices agree to the reset and stay deaf, so then a second is not tried. */
static ScsiOutcome recover(BulkOnly *link)
{
    const UsbRequest reset = {CLASS_REQUEST | TO_INTERFACE, BULK_ONLY_RESET, 0, link->interface, 0};
    if (!link->was_reset && usb_command(link->device, reset) == USB_OK) {
        usb_clear_halt(link->in);
        usb_clear_halt(link->out);
        link->was_reset = true;
    } else {
        link->device->has_hung = true;
    }
    return SCSI_BROKEN;
}

static UsbResult send_command(BulkOnly *link, const ScsiCommand *command)
{
    CommandWrapper wrapper = {
        .signature = COMMAND_SIGNATURE,
        .tag = ++link->tag,
        .data_size = command->data_size,
        .direction = command->is_out || command->data_size == 0 ? 0 : USB_IN,
        .unit = command->unit,
        .length = command->length,
    };
    memcpy(wrapper.bytes, command->bytes, command->length);
    uint8_t *buffer = memcpy(link->device->buffer, &wrapper, sizeof wrapper);
    return usb_transfer(link->out, buffer, sizeof wrapper, COMMAND_MILLISECONDS);
}

/* The first try may meet a stall, or an empty packet, that is left over from the data. */
static bool receive_status(const BulkOnly *link, StatusWrapper *status)
{
    uint8_t *buffer = link->device->buffer;
    UsbResult result = usb_transfer(link->in, buffer, sizeof *status, WORK_MILLISECONDS);
    if (result == USB_STALLED || (result == USB_OK && link->in->length == 0))
        result = usb_transfer(link->in, buffer, sizeof *status, COMMAND_MILLISECONDS);
    memcpy(status, buffer, sizeof *status);
    return result == USB_OK && link->in->length == sizeof *status &&
           status->signature == STATUS_SIGNATURE && status->tag == link->tag;
}

ScsiOutcome bulk_only_run(BulkOnly *link, const ScsiCommand *command, void *data, size_t *moved)
{
    *moved = 0;
    if (link->device->has_hung)
        return SCSI_BROKEN;
    const UsbResult sent = send_command(link, command);
    link->was_reset = link->was_reset && sent == USB_NO_ANSWER;
    if (sent != USB_OK)
        return recover(link);
    if (command->data_size > 0) {
        UsbPipe *pipe = command->is_out ? link->out : link->in;
        const UsbResult result = usb_transfer(pipe, data, command->data_size, WORK_MILLISECONDS);
        if (result != USB_OK && result != USB_STALLED)
            return recover(link);
        *moved = result == USB_OK ? pipe->length : 0;
    }

    /* Many devices get the residue wrong, so it is ignored. */
    StatusWrapper status;
    if (!receive_status(link, &status) || status.status > STATUS_FAILED)
        return recover(link);
    return status.status == STATUS_PASSED ? SCSI_PASSED : SCSI_FAILED;
}
