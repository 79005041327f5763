/* drivers/usb/xhci drives the controller that PCs have had since 2012, for devices of every speed.
 * Section numbers in this folder are those of the xHCI specification, revision 1.2. */
#pragma once

#include <stdint.h>

enum { XHCI_PCI_CLASS = 0x0C0330 };

/* After usb_init(): hands each controller on the PCI buses to the core. Returns how many. */
int xhci_add_controllers(void);

/* Before the power goes off, or some Intel boards from 2012 to 2014 switch on again. */
void xhci_give_back_ports(void);

/* Until usb_work() takes them: a number that changes whenever the firmware uses one of them. */
uint32_t xhci_firmware_progress(void);
