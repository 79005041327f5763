/* The input is the length of a report, the report, and then a HID report descriptor. */
#include "drivers/usb/pads/descriptor.h"
#include "drivers/usb/pads/hid.h"
#include "drivers/usb/pads/xbox.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_gamepad(GamepadReport report)
{
    if (report.buttons >> GAMEPAD_KEY_COUNT || abs(report.stick.x) > GAMEPAD_STICK_MAX ||
        abs(report.stick.y) > GAMEPAD_STICK_MAX)
        abort();
}

static void try_hid(const uint8_t *descriptor, size_t size, const uint8_t *report, size_t length)
{
    HidDevice devices[2];
    const UsbIdentity identity = {.vendor = length % 2 ? 0x2DC8 : 0x054C};
    const int count = hid_parse(descriptor, size, identity, devices, 2);
    if (count > 0)
        hid_longest_report(descriptor, size);
    for (int i = 0; i < count; i++) {
        hid_decode(&devices[i], report, length);
        check_gamepad(devices[i].gamepad);
        const Point position = devices[i].pointer.position;
        if ((unsigned)position.x > HID_POSITION_MAX || (unsigned)position.y > HID_POSITION_MAX)
            abort();
    }
}

static void try_xbox(XboxKind kind, const uint8_t *report, size_t length)
{
    XboxDevice device = {.kind = kind, .number = 1};
    uint8_t packet[XBOX_PACKET_MAX];
    xbox_decode(&device, report, length);
    check_gamepad(device.gamepad);
    while (xbox_next_packet(&device, packet) > 0)
        continue;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || data[0] >= size)
        return 0;
    const size_t length = data[0];
    uint8_t *report = malloc(length); /* by itself, so that a read past its end is seen */
    memcpy(report, data + 1, length);
    try_hid(data + 1 + length, size - 1 - length, report, length);
    try_xbox(XBOX_360, report, length);
    try_xbox(XBOX_ONE, report, length);
    free(report);
    return 0;
}
