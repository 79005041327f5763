/* See sweep.h. */
#include "engine/world/sweep.h"

void nearby_overflow(Nearby *nearby)
{
    nearby->kinds |= NEARBY_OVERFLOWED;
    nearby->end = nearby->rects;
}

typedef struct {
    ShapeSearch search;
    Heading heading;
    unsigned kinds;
    Sweep sweep;
} SweepSearch;

static void meet_found(ShapeSearch *search)
{
    SweepSearch *state = (SweepSearch *)search;
    state->sweep = meet_all(search, state->sweep, &search->area, state->heading, state->kinds);
    search->end = search->rects;
}

Sweep sweep_by_search(const Nearby *nearby, const Edges *box, Heading heading, int distance,
                      unsigned kinds)
{
    SweepSearch state; /* an initialiser would clear all its rectangles */
    nearby_start(&state.search, nearby->world, nearby->ignores);
    state.search.make_room = meet_found;
    state.heading = heading;
    state.kinds = kinds;
    state.sweep = sweep_of(distance, 0);
    nearby_find(&state.search, path_of(box, heading, int_min(distance, SWEEP_LONGEST)));
    meet_found(&state.search);
    return state.sweep;
}

Sweep sweep_cells(const Nearby *nearby, const Edges *box, Heading heading, Sweep sweep,
                  unsigned kinds)
{
    const int sign = heading == HEADING_LEFT || heading == HEADING_UP ? -1 : 1;
    const int step = sign * sweep_distance(sweep);
    const int allowed = heading <= HEADING_RIGHT
                            ? solid_cells_across(nearby->world, box, step, kinds, nearby->ignores)
                            : solid_cells_down(nearby->world, box, step, kinds, nearby->ignores);
    return allowed != step ? sweep_of(sign * allowed, 0) : sweep;
}
