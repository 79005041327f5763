/* The outlines of objects, and the pixels inside them. */
#pragma once

#include "formats/pack_logic.h"
#include "tools/content/import/tiled/map.h"

/* Each gives Vectors in Tiled's pixels, before any layer's offset: projected onto the map's grid,
 * and then turned. The corners are those of the object's box, or a polygon's points. The caller
 * unrefs the result. */
GArray *outline_corners(const TiledMap *map, const TiledObject *object);
GArray *outline_of(const TiledMap *map, const TiledObject *object); /* with its curves */

void outline_move(GArray *outline, Vector distance);

/* The least and the most of each coordinate. The outline must have a point. */
void outline_bounds(const GArray *outline, Vector *least, Vector *most);

/* Whether it has a side that is neither level nor upright. */
bool outline_is_sloped(const GArray *outline, bool is_closed);

/* The rectangles (Edges) of a PackShape, not yet measured from its corner. A closed outline gives
 * the pixels whose centres are inside it. An open one, or one too thin for that, gives a line one
 * pixel thick, and so does the thin end of a polygon that is a ramp. The caller unrefs the result.
 */
GArray *outline_rects(const Node *node, const GArray *outline, ObjectShape form);
