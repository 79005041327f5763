/* What a class driver sees: a device, its interfaces, and pipes to their endpoints.
 *
 * The calls here wait, so they are for use within usb_work(): in a driver's bind() and serve().
 * A buffer must be memory for DMA that crosses no multiple of 64 KB, as usb_alloc() gives. */
#pragma once

#include "drivers/usb/descriptors.h"
#include "drivers/usb/support.h"
#include "drivers/usb/usb.h"

enum { USB_NAME_MAX = 24, USB_BINDINGS_MAX = 8, USB_PIPES_MAX = 12 };

/* The parts of a request's type, beside USB_IN. */
enum { TO_DEVICE = 0, TO_INTERFACE = 1, TO_ENDPOINT = 2, TO_PORT = 3 };
enum { CLASS_REQUEST = 1 << 5, VENDOR_REQUEST = 2 << 5 };
enum {
    GET_STATUS = 0,
    CLEAR_FEATURE = 1,
    SET_FEATURE = 3,
    GET_DESCRIPTOR = 6,
    SET_CONFIGURATION = 9,
};

/* The first packet of a control transfer. */
typedef struct {
    uint8_t type, request;
    uint16_t value, index, size;
} UsbRequest;

typedef struct UsbDevice UsbDevice;
typedef struct UsbHub UsbHub;
typedef struct UsbPort UsbPort;

/* One interface in the hands of its driver. */
typedef struct {
    UsbDevice *device;
    const UsbDriver *driver; /* NULL once it is given up */
    void *state;             /* the driver's own: a zeroed page */
    const char *kind;        /* set by bind(), for the log: "keyboard" */
} UsbBinding;

struct UsbDriver {
    /* Whether to try bind(). A device that no driver wants is never configured. */
    bool (*wants)(const UsbInterface *interface);

    UsbResult (*bind)(UsbBinding *binding, const UsbInterface *interface);

    /* Takes what usb_listen() has brought. Called from usb_poll(), so it must not wait. */
    void (*receive)(UsbBinding *binding, UsbBytes report);

    /* May be NULL. Called in each usb_work(), which usb_ask_for_work() brings about. */
    void (*serve)(UsbBinding *binding);

    /* The device is gone, or has failed. Called only after a bind() that succeeded. */
    void (*unbind)(UsbBinding *binding);
};

typedef struct {
    UsbDevice *device;
    UsbEndpoint endpoint;
    void *queue; /* the controller's own */

    bool is_busy;
    UsbResult result; /* of the last transfer, */
    size_t length;    /* and the bytes that it moved */

    UsbBinding *listener; /* the rest is for usb_listen() */
    uint8_t *reports;
    size_t report_size;
    int next_report, failures;
} UsbPipe;

struct UsbDevice {
    char name[USB_NAME_MAX]; /* the controller and the ports that lead to it: "1-4.2" */
    UsbController *controller;
    UsbPort *port;
    UsbSpeed speed;
    UsbIdentity identity;
    UsbHubDescriptor hub; /* all 0 unless it is one */
    int slot;             /* the controller's number for it */
    bool has_hung;        /* set in a driver's serve(), to have it reset and set up anew */
    bool needs_pauses;    /* between requests, while it is being set up */
    int pipe_count, binding_count;
    UsbPipe pipes[USB_PIPES_MAX]; /* the first is for control transfers */
    UsbBinding bindings[USB_BINDINGS_MAX];
    uint8_t buffer[USB_PACKET_MAX]; /* for any one transfer */
};

/* `length`, which may be NULL, gets the bytes that were moved. */
UsbResult usb_control(UsbDevice *device, UsbRequest request, void *buffer, size_t *length);

/* A control transfer with no data. */
UsbResult usb_command(UsbDevice *device, UsbRequest request);

/* A pipe lasts as long as its device. */
UsbResult usb_open(UsbDevice *device, const UsbEndpoint *endpoint, UsbPipe **pipe);

/* One bulk or interrupt transfer, in the pipe's direction; `pipe->length` says how much was moved.
 * After a failure the pipe is ready for the next. */
UsbResult usb_transfer(UsbPipe *pipe, void *buffer, size_t size, int milliseconds);

/* Both ends of the pipe start afresh. */
UsbResult usb_clear_halt(UsbPipe *pipe);

/* Hands each report of the interface's interrupt endpoint to the driver, from now on. A report
 * takes one packet, unless `longest` says that it may take more. */
UsbResult usb_listen(UsbBinding *binding, const UsbInterface *interface, size_t longest);
