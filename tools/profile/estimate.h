/* How fast a 486 would play what was measured, by a cost for each instruction, each write to video
 * memory and each pixel drawn. docs/testing.md says how far that can be trusted. */
#pragma once

#include "tools/profile/shares.h"

enum { ESTIMATED_PCS = 4 };

typedef struct {
    double rate;         /* frames a second */
    double milliseconds; /* of work, in a mean frame */
    double bus_share;    /* the part of that which goes on writing to the card */
} EstimateEnd;

typedef struct {
    const char *pc;
    EstimateEnd slowest, quickest;
} Estimate;

/* `pc` is below ESTIMATED_PCS. Only for a VGA's sizes. */
Estimate estimate_for(int pc, const Measurement *measurement, const Shares *shares);
