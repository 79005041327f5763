/* One line on a terminal that shows how far a long build has got. Short builds show nothing. */
#pragma once

void progress_show(const char *name, double fraction);
void progress_clear(void);
