#include "drivers/ps2/i8042.h"

#include "drivers/pc/port.h"

enum { DATA = 0x60, STATUS = 0x64, COMMAND = 0x64 };
enum { STATUS_HAS_BYTE = 1 << 0, STATUS_BUSY = 1 << 1, STATUS_FROM_MOUSE = 1 << 5 };
enum {
    READ_CONFIG = 0x20,
    WRITE_CONFIG = 0x60,
    DISABLE_MOUSE_PORT = 0xA7,
    ENABLE_MOUSE_PORT = 0xA8,
    DISABLE_KEYBOARD_PORT = 0xAD,
    ENABLE_KEYBOARD_PORT = 0xAE,
    SEND_TO_MOUSE = 0xD4,
};
enum { CONFIG_KEYBOARD_IRQ = 1 << 0, CONFIG_MOUSE_IRQ = 1 << 1, CONFIG_TRANSLATE = 1 << 6 };

/* It shuts a PS/2's mouse port. An AT takes it to mean an XT's keyboard, and stops translating. */
enum { CONFIG_NO_MOUSE_OR_XT = 1 << 5 };

enum { DEVICE_ENABLE = 0xF4, DEVICE_DEFAULTS = 0xF6 };
enum { DEVICE_ACKNOWLEDGE = 0xFA, DEVICE_ERROR = 0xFC, DEVICE_RESEND = 0xFE };

/* The specification allows a device 20 ms, but a laptop's embedded controller can take far longer.
 * These are the limits of Linux and SeaBIOS. */
enum { DEVICE_TIMEOUT = 200 * CLOCK_MILLISECOND, CONTROLLER_TIMEOUT = 500 * CLOCK_MILLISECOND };
enum { TRIES = 3, STALE_BYTES_MAX = 64 };

typedef struct {
    Ps2Source device;
    uint8_t byte;
} Answer;

static const Services *services;

static bool is_ready(void *unused)
{
    (void)unused;
    return !(port_read8(STATUS) & STATUS_BUSY);
}

static bool send(uint16_t port, uint8_t byte)
{
    if (!services->wait_until(is_ready, NULL, CONTROLLER_TIMEOUT))
        return false;
    port_write8(port, byte);
    return true;
}

Ps2Source i8042_read(uint8_t *byte)
{
    const uint8_t status = port_read8(STATUS);
    if (!(status & STATUS_HAS_BYTE))
        return PS2_NOTHING;
    *byte = port_read8(DATA);
    return status & STATUS_FROM_MOUSE ? PS2_MOUSE : PS2_KEYBOARD;
}

/* Where there is no controller the port reads 0xFF: always one more byte. */
static bool drain(void)
{
    uint8_t byte;
    for (int i = 0; i < STALE_BYTES_MAX; i++)
        if (i8042_read(&byte) == PS2_NOTHING)
            return true;
    return false;
}

static bool has_byte(void *byte)
{
    return i8042_read(byte) != PS2_NOTHING;
}

/* Keys and movements are dropped. */
static bool has_answered(void *context)
{
    Answer *answer = context;
    return i8042_read(&answer->byte) == answer->device &&
           (answer->byte == DEVICE_ACKNOWLEDGE || answer->byte == DEVICE_RESEND ||
            answer->byte == DEVICE_ERROR);
}

/* Most controllers answer "resend" for an empty port, so only a few PCs wait out the timeout. */
static bool command_device(Ps2Source device, uint8_t command)
{
    Answer answer = {device, DEVICE_RESEND};
    for (int i = 0; i < TRIES && answer.byte == DEVICE_RESEND; i++)
        if ((device == PS2_MOUSE && !send(COMMAND, SEND_TO_MOUSE)) || !send(DATA, command) ||
            !services->wait_until(has_answered, &answer, DEVICE_TIMEOUT))
            return false;
    return answer.byte == DEVICE_ACKNOWLEDGE;
}

/* Translation is on after any BIOS. UEFI firmware that never used the keyboard may leave it off. */
static bool configure(void)
{
    uint8_t config = 0;
    return send(COMMAND, READ_CONFIG) &&
           services->wait_until(has_byte, &config, CONTROLLER_TIMEOUT) &&
           send(COMMAND, WRITE_CONFIG) &&
           send(DATA, (config & ~CONFIG_NO_MOUSE_OR_XT) | CONFIG_KEYBOARD_IRQ | CONFIG_MOUSE_IRQ |
                          CONFIG_TRANSLATE);
}

/* It was this driver that shut the port, so it does not give up at once. */
static bool enable_keyboard_port(void)
{
    for (int i = 0; i < TRIES; i++)
        if (send(COMMAND, ENABLE_KEYBOARD_PORT))
            return true;
    services->log("keyboard: the controller is stuck, with its port shut");
    return false;
}

Ps2Devices i8042_init(const Services *given)
{
    services = given;
    Ps2Devices found = {.controller = drain()};

    /* With both ports shut, a key cannot be mistaken for the controller's answer. */
    if (!found.controller || !send(COMMAND, DISABLE_KEYBOARD_PORT))
        return found;
    found.mouse = send(COMMAND, DISABLE_MOUSE_PORT) && drain() && configure() &&
                  send(COMMAND, ENABLE_MOUSE_PORT) && command_device(PS2_MOUSE, DEVICE_DEFAULTS);
    found.keyboard = enable_keyboard_port() && command_device(PS2_KEYBOARD, DEVICE_ENABLE);
    found.mouse = found.mouse && command_device(PS2_MOUSE, DEVICE_ENABLE);
    return found;
}
