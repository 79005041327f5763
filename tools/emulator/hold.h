/* Waiting for the frame that `hold` names, while watching for a game that will never get there. */
#pragma once

#include "tools/emulator/pc_log.h"

/* A game has hung after this many seconds of QEMU's processor time with no frame. */
enum { HOLD_FRAME_MAX = 20 };
#define HOLD_NO_FRAME                                                                              \
    "the game presented no frame in %d s of work; does its loop call frame_present()?"

/* Fails if the PC stops, panics or hangs first, and says where in the game that was. */
void hold_await(PcLog *log);
