/* Standard output for those who must not wait, however slowly it is read. */
#pragma once

#include <stdbool.h>

/* --verbose. Without it the command prints only notes, totals and the game's own lines. */
extern bool printer_is_verbose;

void printer_add_line(const char *line);

/* Waits until all is printed. This also happens at exit. */
void printer_finish(void);
