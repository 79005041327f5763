/* Lets the command tell a game that is slow from one that has hung. */
#pragma once

#include "formats/options.h"

/* With `hold` and `pace=off`, as `shot` boots, the log says about once a second that frames are
 * still coming, and a non-maskable interrupt stops the game where it is. That interrupt also
 * works under `make watch`, whose frames kernel/frame.c reports. */
void watch_init(const Options *options);
