/* What an HD Audio codec can be asked, and what its answers mean. A codec is a graph of nodes. */
#pragma once

/* Each is sent with a payload in its low bits. */
enum {
    SET_FORMAT = 0x20000,
    SET_AMPLIFIER = 0x30000,
    SET_SELECTION = 0x70100,
    SET_POWER = 0x70500,
    SET_STREAM = 0x70600,
    SET_PIN_CONTROL = 0x70700,
    SET_EXTERNAL_AMPLIFIER = 0x70C00,
    SET_GPIO_DATA = 0x71500,
    SET_GPIO_ENABLED = 0x71600,
    SET_GPIO_OUTPUTS = 0x71700,
    GET_CONNECTIONS = 0xF0200,
    GET_POWER = 0xF0500,
    GET_PIN_SENSE = 0xF0900,
    GET_PIN_DEFAULTS = 0xF1C00,
    GET_SUBSYSTEM = 0xF2000,
};

/* Parameters, which need no more payload. */
enum {
    GET_IDENTITY = 0xF0000,
    GET_CHILDREN = 0xF0004,
    GET_GROUP_TYPE = 0xF0005,
    GET_WIDGET = 0xF0009,
    GET_PIN_ABILITIES = 0xF000C,
    GET_INPUT_AMPLIFIER = 0xF000D,
    GET_CONNECTION_COUNT = 0xF000E,
    GET_OUTPUT_AMPLIFIER = 0xF0012,
};

enum { ROOT_NODE = 0, NODES = 128, FIRST_CHILD_SHIFT = 16, GROUP_AUDIO = 1 };
enum { POWER_ON = 0, POWER_ACTUAL_BITS = 0xF0, STREAM_SHIFT = 4 };

typedef enum { CONVERTER = 0, MIXER = 2, SELECTOR = 3, PIN = 4 } WidgetType;

enum {
    WIDGET_INPUT_AMPLIFIER = 1 << 1,
    WIDGET_OUTPUT_AMPLIFIER = 1 << 2,
    WIDGET_OWN_AMPLIFIER_RANGE = 1 << 3, /* else its group's applies */
    WIDGET_DIGITAL = 1 << 9,
    WIDGET_POWER = 1 << 10,
    WIDGET_TYPE_SHIFT = 20,
};

enum { CONNECTION_COUNT_BITS = 0x7F, CONNECTIONS_ARE_LONG = 1 << 7 };

enum { PIN_CAN_SENSE = 1 << 2, SENSE_PLUGGED_SHIFT = 31 };
enum { PIN_CAN_DRIVE_HEADPHONES = 1 << 3, PIN_CAN_OUTPUT = 1 << 4, PIN_HAS_EAPD = 1 << 16 };
enum { PIN_OUTPUT = 1 << 6, PIN_HEADPHONES = 1 << 7, EXTERNAL_AMPLIFIER_ON = 1 << 1 };

/* The firmware's description of a pin. */
enum { DEFAULTS_WIRING_SHIFT = 30, WIRED_TO_NOTHING = 1, DEFAULTS_DEVICE_SHIFT = 20 };
enum { DEFAULTS_JACK_HAS_NO_SWITCH = 1 << 8 };
enum { DEVICE_LINE_OUT, DEVICE_SPEAKER, DEVICE_HEADPHONES };

/* An amplifier's range has three fields: the step that is 0 dB, the highest step, and the size of
 * a step in quarters of a decibel, less one. */
enum { RANGE_FIELD = 0x7F, RANGE_HIGHEST_SHIFT = 8, RANGE_STEP_SIZE_SHIFT = 16 };
enum {
    AMPLIFIER_MUTED = 1 << 7,
    AMPLIFIER_INDEX_SHIFT = 8,
    AMPLIFIER_INDICES = 16,
    AMPLIFIER_BOTH_SIDES = 3 << 12,
    AMPLIFIER_INPUT = 1 << 14,
    AMPLIFIER_OUTPUT = 1 << 15,
};
