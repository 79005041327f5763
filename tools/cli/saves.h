/* Which save each command starts with, and where that of a run is kept. */
#pragma once

#include "tools/cli/arguments.h"

/* For `build`: puts the save of --saves, if any, into the new image, and sets aside a different one
 * in the file that it replaces. Adds to the payload's inputs and report. */
void saves_build_into(const Arguments *arguments, const Payload *payload, GBytes *image);

/* For `shot`, a replay and a recording: that of --saves, or else the image's own. */
void saves_start_afresh(const Arguments *arguments, Disk *disk);

/* For `run`: the last run's. Each new one is kept when the kernel asks for that. */
void saves_resume(const Arguments *arguments, Disk *disk);

/* For a watched run that boots again to replay its input: the save that the run began with, so that
 * the replay does not add to what was saved since. */
void saves_rewind(const Arguments *arguments, Disk *disk);

/* Keeps a save that the kernel has written without asking, as those of 0.2.0 do. */
void saves_keep_unasked(void);
