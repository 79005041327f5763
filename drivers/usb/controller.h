/* What the core asks of a controller and of a hub, and what they tell it. A controller's own ports
 * count as a hub. Only poll(), submit() and begin() must not wait. */
#pragma once

#include "drivers/usb/device.h"

/* The states of a USB 3 link that need the host's help, as both hubs and xHCI number them. */
enum { LINK_DISABLED = 4, LINK_RX_DETECT, LINK_INACTIVE, LINK_POLLING, LINK_COMPLIANCE = 10 };

typedef struct {
    bool is_connected, is_enabled, is_resetting;
    bool was_replugged; /* since it was last read */
    UsbSpeed speed;     /* once it is enabled */
    uint8_t link_state; /* 0 for a port with no power */
} UsbPortStatus;

typedef struct {
    /* Also acknowledges the port's changes. A port that cannot be read is empty. */
    UsbPortStatus (*read)(UsbPort *port);
    void (*begin_reset)(UsbPort *port);
    void (*disable)(UsbPort *port);

    /* For USB 3 links: a warm reset, and the move from LINK_DISABLED to LINK_RX_DETECT. */
    void (*begin_warm_reset)(UsbPort *port);
    void (*enable_link)(UsbPort *port);
} UsbPortCalls;

struct UsbPort {
    UsbHub *hub;
    UsbDevice *device;
    Time settled_at;
    uint8_t number; /* from 1 */
    uint8_t failures, link_tries;
    uint8_t failed_set_ups; /* those of the failures that came before the device worked */
    bool has_changed, is_settling;
};

struct UsbHub {
    const UsbPortCalls *calls;
    UsbController *controller;
    UsbDevice *device; /* NULL for a controller's own ports */
    int port_count;
    UsbPort *ports;
};

typedef struct {
    /* Takes it from the firmware and powers its ports. Sets the root's `calls` and `port_count`. */
    UsbResult (*start)(UsbController *controller);

    /* Calls usb_finish() and usb_note_change() for a few events. True if there are more. */
    bool (*poll)(UsbController *controller);

    /* Opens the control pipe of a device that has just been reset, and may give it its address. */
    UsbResult (*add_device)(UsbDevice *device, bool gives_address);

    /* Undoes add_device() and open(), however far they got. */
    void (*remove_device)(UsbDevice *device);

    /* For the control pipe, this only applies a new packet size. */
    UsbResult (*open)(UsbPipe *pipe);

    /* Queues a transfer; `request` is NULL except on the control pipe. They finish in order. */
    void (*submit)(UsbPipe *pipe, const UsbRequest *request, void *buffer, size_t size);

    /* Tells the controller that there are new transfers on the pipe. */
    void (*begin)(UsbPipe *pipe);

    /* Drops all that is queued, ends a halt, and starts the data toggle again. */
    UsbResult (*clear)(UsbPipe *pipe);
} UsbControllerCalls;

enum { USB_QUEUED_MAX = 16 }; /* transfers on one pipe */

struct UsbController {
    const UsbControllerCalls *calls;
    UsbIdentity identity;
    UsbHub root;

    int number; /* the rest is the core's */
    enum { CONTROLLER_FOUND, CONTROLLER_RUNNING, CONTROLLER_FAILED } stage;
    UsbController *next;
};

/* The pipe's oldest transfer has ended. */
void usb_finish(UsbPipe *pipe, UsbResult result, size_t length);

/* A number that the hub does not have is ignored. */
void usb_note_change(UsbHub *hub, int port_number);
