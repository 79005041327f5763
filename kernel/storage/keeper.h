/* Under `run` the disk is a temporary copy, so a save lasts only if the command keeps it. */
#pragma once

#include <stdbool.h>

/* Asks over the serial port, once the save is on the disk. */
bool keeper_keeps_save(void);
