/* What the core's files call of one another. */
#pragma once

#include "drivers/usb/controller.h"

/* hub.c */
extern const UsbDriver usb_hub_driver;

/* ports.c. `hub->ports` must have room for `port_count`, and the ports must have power. */
void usb_open_ports(UsbHub *hub);
void usb_serve_ports(UsbHub *hub);
void usb_close_ports(UsbHub *hub);

/* device.c */
void usb_set_drivers(const UsbDriver *const *drivers);

/* Sets up the device on a port that has just been reset. `port->device` needs usb_detach(), even
 * after a failure. */
UsbResult usb_attach(UsbPort *port, UsbSpeed speed, const char *name);

/* Only reads the start of its descriptor, at address 0. The port then needs another reset. */
void usb_greet(UsbPort *port, UsbSpeed speed);

void usb_detach(UsbPort *port);

/* Mends its pipes, and gives its drivers a turn. A failure means that it has to be set up anew. */
UsbResult usb_serve_device(UsbDevice *device);

/* pipes.c. Makes a listening pipe that has failed listen again. */
UsbResult usb_listen_again(UsbPipe *pipe);
