/* HID numbers a gamepad's buttons, but does not say where they are. This guesses, from how many
 * there are and from the model. */
#pragma once

#include "drivers/usb/pads/hid.h"

/* The numbered buttons that are down, as GAMEPAD_BIT()s. */
uint16_t hid_buttons(const HidDevice *device);

/* True for pads that describe their reports, but send none, or others, until their maker's own
 * handshake. */
bool hid_needs_own_driver(UsbIdentity identity);
