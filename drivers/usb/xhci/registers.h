/* The registers (chapter 5) and the structures in memory (chapter 6), by the specification's names.
 */
#pragma once

#include <stdint.h>

/* Capability registers */
enum {
    CAPLENGTH = 0x00,
    HCSPARAMS1 = 0x04,
    HCSPARAMS2 = 0x08,
    HCCPARAMS1 = 0x10,
    DBOFF = 0x14,
    RTSOFF = 0x18,
};
enum { MAX_PORTS_SHIFT = 24, SCRATCHPADS_HIGH_SHIFT = 21, SCRATCHPADS_LOW_SHIFT = 27 };
enum { SCRATCHPADS_HALF_BITS = 5, HCC_64_BYTE_CONTEXTS = 1 << 2, HCC_EXTENDED_SHIFT = 16 };

/* The extended capability by which the firmware owns the controller */
enum { CAPABILITY_LEGACY = 1, LEGACY_BIOS_OWNED = 2, LEGACY_OS_OWNED = 3, USBLEGCTLSTS = 4 };
#define LEGACY_RESERVED   0x000E1FEEU
#define LEGACY_SMI_EVENTS 0xE0000000U

/* Operational registers */
enum { USBCMD = 0x00, USBSTS = 0x04, PAGESIZE = 0x08, CRCR = 0x18, DCBAAP = 0x30, CONFIG = 0x38 };
enum { CMD_RUN = 1 << 0, CMD_RESET = 1 << 1, STS_HALTED = 1 << 0, STS_NOT_READY = 1 << 11 };
enum { CRCR_ABORT = 1 << 2, CRCR_RUNNING = 1 << 3, PAGESIZE_4_KB = 1 << 0 };
enum { PORTSC = 0x400, PORT_STRIDE = 0x10 };
enum {
    PORT_CONNECTED = 1 << 0,
    PORT_ENABLED = 1 << 1, /* writing 1 disables it */
    PORT_RESET = 1 << 4,
    PORT_LINK_SHIFT = 5,
    PORT_LINK_BITS = 0xF,
    PORT_POWER = 1 << 9,
    PORT_SPEED_SHIFT = 10,
    PORT_SPEED_BITS = 0xF,
    PORT_LINK_WRITE = 1 << 16, /* without it, the link state that is written is ignored */
    PORT_CONNECT_CHANGE = 1 << 17,
    PORT_CHANGES = 0x7F << 17, /* writing 1 clears each */
};
#define PORT_WARM_RESET 0x80000000U
enum { SPEED_FULL = 1, SPEED_LOW, SPEED_HIGH, SPEED_SUPER };

/* Runtime registers of the first interrupter */
enum { ERSTSZ = 0x28, ERSTBA = 0x30, ERDP = 0x38, ERDP_BUSY = 1 << 3 };

/* A transfer request block: one entry of any ring. */
typedef struct {
    uint32_t low, high; /* mostly an address */
    uint32_t status, control;
} Trb;

enum {
    TRB_CYCLE = 1 << 0,
    TRB_TOGGLE_CYCLE = 1 << 1,
    TRB_EVENT_IF_SHORT = 1 << 2,
    TRB_EVENT_WHEN_DONE = 1 << 5,
    TRB_IMMEDIATE = 1 << 6,
    TRB_BLOCK_SET_ADDRESS = 1 << 9,
    TRB_IN = 1 << 16,
    TRB_SETUP_OUT = 2 << 16,
    TRB_SETUP_IN = 3 << 16,
};
enum { TRB_TYPE_SHIFT = 10, TRB_ENDPOINT_SHIFT = 16, TRB_SLOT_SHIFT = 24 };
enum { TRB_TYPE_BITS = 0x3F, TRB_ENDPOINT_BITS = 0x1F };
enum { EVENT_CODE_SHIFT = 24, EVENT_PORT_SHIFT = 24, EVENT_RESIDUE_BITS = 0xFFFFFF };

typedef enum {
    TRB_NORMAL = 1,
    TRB_SETUP_STAGE = 2,
    TRB_DATA_STAGE = 3,
    TRB_STATUS_STAGE = 4,
    TRB_LINK = 6,
    TRB_ENABLE_SLOT = 9,
    TRB_DISABLE_SLOT = 10,
    TRB_ADDRESS_DEVICE = 11,
    TRB_CONFIGURE_ENDPOINT = 12,
    TRB_EVALUATE_CONTEXT = 13,
    TRB_RESET_ENDPOINT = 14,
    TRB_STOP_ENDPOINT = 15,
    TRB_SET_DEQUEUE = 16,
    TRB_NO_OP_COMMAND = 23,
    TRB_TRANSFER_EVENT = 32,
    TRB_COMMAND_EVENT = 33,
    TRB_PORT_EVENT = 34,
} TrbType;

/* Completion codes */
enum {
    CODE_SUCCESS = 1,
    CODE_BABBLE = 3,
    CODE_TRANSACTION_ERROR = 4,
    CODE_STALL = 6,
    CODE_SHORT_PACKET = 13,
    CODE_RING_STOPPED = 24,
    CODE_STOPPED = 26,
    CODE_STOPPED_SHORT = 28,
    CODE_SPLIT_ERROR = 36,
};

/* Each context takes 32 or 64 bytes, of which these are the start. */
typedef struct {
    uint32_t drop, add; /* a bit for the slot, then one for each endpoint */
} InputControl;

typedef struct {
    uint32_t route : 20, speed : 4, : 2, is_hub : 1, last_endpoint : 5;
    uint16_t exit_latency;
    uint8_t root_port, port_count;
    uint8_t translator_slot, translator_port;
    uint16_t think_time;
} SlotContext;

typedef struct {
    uint16_t state;
    uint8_t interval, payload_high;
    uint8_t : 1, tries : 2, type : 2, is_in : 1, : 2;
    uint8_t max_burst;
    uint16_t packet_size;
    uint32_t dequeue, dequeue_high;
    uint16_t average_length, payload;
} EndpointContext;

_Static_assert(sizeof(SlotContext) == 12 && sizeof(EndpointContext) == 20, "no padding");
