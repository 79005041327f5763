/* The kernel's side of <tileboot/frame.h>. */
#pragma once

#include <tileboot/frame.h>

/* Makes the back buffer and opens a display for it. */
void frame_init(void);
