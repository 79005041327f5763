/* A model of USB devices and hubs, and of an xHCI controller (controller.h), that fails the test at
 * anything that the specifications forbid. It takes no name or number from the driver. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { FULL = 1, LOW, HIGH, SUPER } Speed;

/* xHCI's completion codes, and one for a device that is not ready to answer. */
typedef enum { NOT_YET, DONE = 1, BABBLE = 3, NO_HANDSHAKE = 4, STALL = 6, SHORT = 13 } Outcome;

typedef enum {
    SOUND,
    IGNORES_ADDRESS,
    IGNORES_REQUESTS,
    STALLS_REQUESTS,
    BABBLES_DESCRIPTORS,
    VANISHES_IN_TRANSFER,
    NEVER_ENABLES,
    NEVER_LINKS,
    STALLS_CLASS_REQUESTS,
    STALLS_ONE_REPORT,
    BABBLES_REPORTS,
    NEEDS_GREETING,       /* takes no address unless it was read, and then reset again */
    NEEDS_PAUSES,         /* hangs at a request within 150 ms of the one before */
    NEEDS_TIME_TO_START,  /* hangs if it is configured within 1.9 s of getting its address */
    NEEDS_VENDOR_REQUEST, /* sends no report until then */
} Fault;

enum { MILLISECOND = 1000, HUB_PORTS = 4, REPORTS_MAX = 64, REPORT_MAX = 64 };
enum { CONNECT_CHANGE = 1 << 0, RESET_CHANGE = 1 << 4, LINK_CHANGE = 1 << 5 };

/* Of a USB 3 link. Unless it is working, the port sees no device. */
typedef enum { WORKING, SS_DISABLED = 4, RX_DETECT, SS_INACTIVE, POLLING, COMPLIANCE = 10 } Link;

/* For writing out a device's descriptors and reports. */
#define INTERFACE(number, ...)        9, 4, number, 0, 1, __VA_ARGS__, 0
#define HID(size)                     9, 0x21, 0x11, 1, 0, 1, 0x22, size, 0
#define ENDPOINT(address, type, size) 7, 5, address, type, size, 0, 4
#define BYTES(...)                    (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})
#define WITH(list)                    .interfaces = (list), .interfaces_size = sizeof(list)

typedef struct Device Device;
typedef struct Stick Stick;

typedef struct {
    Device *device;
    bool has_power, is_enabled, is_resetting;
    Link link;
    int warm_resets;
    uint16_t changes;
    uint64_t connected_at, reset_ends_at;
} Port;

struct Device {
    Speed speed;
    Fault fault;
    const uint8_t *interfaces, *report_descriptor; /* a hub needs neither */
    size_t interfaces_size, report_descriptor_size;
    uint16_t vendor, product; /* 0 stands for 1234:5678 */
    bool is_hub;
    Stick *stick; /* NULL unless it is a drive */

    Port *port, ports[HUB_PORTS];
    bool has_address, is_configured, is_halted, is_in_boot_protocol;
    bool is_greeted, was_greeted; /* read at address 0: since its last reset, and before it */
    bool has_hung, has_vendor_request;
    int depth; /* that a SuperSpeed hub has been told, plus 1 */
    uint64_t addressed_at, asked_at;
    struct {
        uint8_t bytes[REPORT_MAX];
        size_t size;
    } reports[REPORTS_MAX];
    unsigned reports_queued, reports_sent;
};

extern uint64_t microseconds;

void plug(Port *port, Device *device);
void unplug(Port *port);

/* A link that is POLLING goes on to COMPLIANCE, with no change to tell of it. */
void spoil_link(Port *port, Link link);

/* Queues it on the IN endpoint. What a device gets on an OUT endpoint comes back that way too. */
void report(Device *device, const uint8_t *bytes, size_t size);

/* For the controller. */
void port_power(Port *port);
void port_reset(Port *port);
void port_warm_reset(Port *port);
void port_set_link(Port *port, unsigned link);
void port_advance(Port *port);
bool port_is_connected(const Port *port);
unsigned control_packet_size(const Device *device);
Outcome device_control(Device *device, const uint8_t setup[8], uint8_t *data, size_t *length);
Outcome device_send(Device *device, uint8_t *data, size_t *length);
