/* Stands in for the kernel: it runs the USB stack on the model, and keeps what the stack tells it.
 */
#pragma once

#include "drivers/usb/hid/input.h"

enum { LOGGED_MAX = 1 << 16 };

extern char logged[LOGGED_MAX];
extern int held[KEY_COUNT], keyboards;
extern Point moved;
extern int gamepads;
extern GamepadReport gamepad;   /* the latest of any */
extern unsigned longest_step;   /* in accesses to the controller */
extern void (*meanwhile)(void); /* called whenever time passes, unless it is NULL */

/* Clears all of those, finds the controller and settles. */
void start(void);
void start_with(void (*from_the_start)(void)); /* for `meanwhile` */

/* Until nothing has happened for longer than a hub takes to report. */
void settle(void);

void assert_logged(const char *text);
