/* The best times of each level, which are kept in the save: see saved.h. */
#pragma once

#include "game/shell/typing.h"

#include <tileboot.h>

enum { TIMES_KEPT = 5, NAME_LENGTH = 8, NAME_SIZE = TYPING_SIZE(NAME_LENGTH) };

typedef struct {
    int ticks; /* 0 for a place that is still free */
    char name[NAME_SIZE];
} BestTime;

/* TIMES_KEPT of them, the fastest first. */
const BestTime *times_of(int level);

/* Puts a time in its place, with no name yet. NULL if it is too slow for any. */
BestTime *times_insert(int level, int ticks);

/* Such as "1:05.42". The text lasts until the next call. */
const char *time_text(int ticks);
