/* A display list: the screen as a stack of horizontal bands, each scrolling by itself.
 * It is drawn into the back buffer like anything else, so a change shows whole in one frame. */
#pragma once

#include <tileboot/grid.h>
#include <tileboot/view.h>

typedef struct {
    int height;

    /* The source: set one, or none for a black band. A view should be the size of its band. Bands
     * may share a source; two bands of one world are faster with a view each. A surface is black
     * beyond its edges, and must not share pixels with the target. */
    View *view;
    const Grid *grid;
    const Surface *surface;

    /* The source's pixel at the band's top left corner. It takes the place of a view's camera. */
    Point scroll;

    /* Optional: `height` numbers, each added to scroll.x for its line. */
    const int16_t *line_offsets;
} Band;

/* Draws the bands from the top of `target` down. */
void bands_draw(const Surface *target, const Band *bands, int count);
