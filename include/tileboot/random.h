/* Random numbers that repeat for the same seed:  Random dice = {system_seed()}; */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t state; /* any value will do as a seed */
} Random;

uint32_t random_next(Random *random);

/* From `lowest` to `highest`, both included. */
int random_between(Random *random, int lowest, int highest);
