/* Gamepads, joysticks, tablets and mice, by their HID report descriptors. */
#pragma once

#include "drivers/usb/descriptors.h"
#include "drivers/usb/pads/gamepad.h"

#include <stddef.h>

enum { HID_FIELDS_MAX = 24, HID_BUTTONS_MAX = 32, HID_POSITION_MAX = 0x7FFF };

typedef enum { HID_GAMEPAD = 1, HID_POINTER } HidKind;

/* What a tablet, a touch screen or a mouse last reported. */
typedef struct {
    uint8_t buttons;   /* from bit 0: left, right, middle */
    Point movement;    /* in the last report */
    bool has_position; /* the last report had one */
    Point position;    /* from 0 to HID_POSITION_MAX */
} PointerReport;

typedef enum {
    HID_ROLE_NONE,
    HID_ROLE_X,
    HID_ROLE_Y,
    HID_ROLE_HAT,
    HID_ROLE_NAMED_BUTTON, /* `number` is its bit in the report's buttons */
    HID_ROLE_BUTTON,       /* `number` counts from 1 */
    HID_ROLE_BUTTON_LIST,  /* each value names a button that is down; `number` is the first */
} HidRole;

/* Where one control is in the reports. */
typedef struct {
    int32_t minimum, maximum;
    uint16_t offset; /* in bits, after any report id */
    uint8_t size;    /* in bits */
    uint8_t count;   /* of values side by side, for buttons */
    uint8_t report_id, role, number;
    bool is_relative;
} HidField;

/* One interface can hold several, as an adapter for two gamepads does. */
typedef struct {
    HidKind kind;
    GamepadReport gamepad; /* for HID_GAMEPAD */
    PointerReport pointer; /* for HID_POINTER */

    /* Private. */
    UsbIdentity identity;
    bool has_report_ids;
    int button_count, field_count;
    uint32_t numbered_buttons, named_buttons; /* that are down */
    uint8_t hat;
    HidField fields[HID_FIELDS_MAX];
} HidDevice;

/* Fills in up to `capacity` devices, and returns how many. That is 0 if the descriptor has none
 * that can be used, and -1 if it is malformed. `identity` helps to tell the buttons' order. */
int hid_parse(const uint8_t *descriptor, size_t size, UsbIdentity identity, HidDevice *devices,
              int capacity);

/* Give each of an interface's devices every report. True if it updated `gamepad` or `pointer`. */
bool hid_decode(HidDevice *device, const uint8_t *report, size_t size);
