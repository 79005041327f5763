/* An HD Audio controller's link to its codecs: the reset, and the rings that carry commands. */
#pragma once

#include "drivers/drivers.h"

enum { HDA_CODECS = 8, HDA_RING_SIZE = 256, HDA_ALIGNMENT = 128 };

/* The controller reads and writes this. */
typedef struct {
    uint32_t commands[HDA_RING_SIZE];
    struct {
        uint32_t value, source;
    } responses[HDA_RING_SIZE];
} HdaRings;

typedef struct {
    const Services *services;
    volatile void *registers;
    volatile HdaRings *rings;
    uint16_t board;  /* the PCI subsystem's product number */
    unsigned codecs; /* a bit for each that is there, until it fails to answer */
    uint8_t last_command, last_response;
} HdaLink;

/* Resets the controller, and finds its codecs. The caller sets the first four fields. */
void hda_link_open(HdaLink *link);

/* Leaves the controller in reset, where it touches no memory. */
void hda_link_close(HdaLink *link);

/* Returns the response to a verb and its payload; 0 from a codec that does not answer. */
uint32_t hda_link_ask(HdaLink *link, unsigned codec, unsigned node, uint32_t verb);

/* Waits until the bits of `mask` in an 8-bit register are `value`. */
bool hda_link_await(const HdaLink *link, uint32_t offset, uint8_t mask, uint8_t value);
