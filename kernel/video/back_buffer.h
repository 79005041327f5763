/* The back buffer's memory. The game is given a second mapping of it, whose dirty bits show where
 * it was written without the journal's knowing: see engine/draw/journal.h. That mapping is absent
 * while the picture may slide: see engine/draw/slide.h. */
#pragma once

#include <tileboot/surface.h>

/* Black, and watched by the journal. Call once. */
Surface back_buffer_new(Size size);

/* Brings the journal up to date. It may move the picture, so call it before reading that. */
void back_buffer_end_frame(void);
