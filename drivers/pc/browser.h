/* The line to the web page in which the PC is emulated, if it is. The page's end is web/line.js.
 * It carries what that PC has no device for: gamepads, a pointer's position, paints and saves. */
#pragma once

#include "drivers/drivers.h"

#include <tileboot/input.h>

typedef struct {
    int32_t is_connected;
    int32_t buttons; /* a bit for each key from KEY_GAMEPAD_UP */
    Point stick;     /* up to GAMEPAD_STICK_MAX each way */
} BrowserGamepad;

typedef struct {
    int32_t has_moved;
    Point position;       /* from 0 to 0x7FFF, over the whole screen */
    int32_t held, struck; /* a bit for each key from KEY_MOUSE_LEFT */
    int32_t is_away;      /* the mouse has left the picture, or the finger has been lifted */
    BrowserGamepad gamepads[GAMEPADS_MAX];
    int32_t has_touch_controls;
    char typed[32]; /* in UTF-8, by the player's own layout; ends with 0 */
} BrowserInput;

/* Reads a port, so call it only in a virtual machine. Until then the browser counts as absent. */
void browser_detect(void);

bool browser_is_present(void);

/* By the page's clock. An interrupt handler may call this too. */
Time browser_time(void);

/* What has happened since the last call. It also tells the page that a frame is complete. */
BrowserInput browser_input(void);

/* The browser paints once for each refresh of its screen, and the page then raises IRQ_BROWSER. */
typedef struct {
    uint32_t count;
    Time age;    /* of the last */
    Time period; /* 0 if the page could not time it */
} BrowserPaint;

BrowserPaint browser_paint(void);

/* For both of these, `data` must be mapped at its physical address, as static data is. */

/* Returns the size of the stored save, or 0. No more than `capacity` bytes of it are copied. */
size_t browser_read_save(void *data, size_t capacity);

/* False if the browser would not store it. */
bool browser_write_save(const void *data, size_t size);
