/* Finding the tiles' shapes in an area, on any grid. */
#include "engine/world/solid_cells.h"

/* `number` is the cell's tile, and `corner` is measured from the grid's. */
NEVER_INLINE void search_cell(const Layer *layer, ShapeSearch *search, int number, Point corner)
{
    corner = point_add(corner, layer->corner);
    const World *world = layer->world;
    const PackTile *tile = (const PackTile *)pack_items(&world->record->tiles) + number - 1;
    const PackShape *shapes = pack_items(&world->solids->shapes);
    const unsigned kind = layer->kind | world->tile_kinds[number - 1];
    if (tile->shape_count == 0 && kind != 0) {
        const Edges cell = {corner.x, corner.y, corner.x + world->record->tile_width,
                            corner.y + world->record->tile_height};
        if (edges_overlap(&cell, &search->area))
            search_add(search, cell, kind);
    }
    for (uint32_t i = 0; i < tile->shape_count; i++) {
        const PackShape *shape = &shapes[tile->first_shape + i];
        const Edges bounds = edges_moved(shape->bounds, corner.x, corner.y);
        if (edges_overlap(&bounds, &search->area))
            solid_shape_search(search, shape, corner, shape_kind(shape, kind));
    }
}

/* The cells whose corners are in `corners`, which is measured from the grid's. */
static Edges upright_cells(const PackWorld *record, Edges corners)
{
    return (Edges){first_from(corners.left, record->tile_width),
                   first_from(corners.top, record->tile_height),
                   first_from(corners.right, record->tile_width),
                   first_from(corners.bottom, record->tile_height)};
}

static int64_t cross(Point a, Point b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

/* The range of columns, or of rows, of a slanted grid whose cells may have their corners in
 * `corners`.
 *
 * A point's cross product with `normal`, divided by `area`, is its distance along the axis in pairs
 * of cells. `normal` is the grid's other axis, and `area` the cross product of the two, both with
 * the sign that makes `area` positive. */
static void slanted_range(const PackSlant *slant, Edges corners, Point normal, int64_t area,
                          int32_t *first, int32_t *end)
{
    const Point least = {normal.y > 0 ? corners.left : corners.right,
                         normal.x < 0 ? corners.top : corners.bottom};
    const Point most = {corners.left + corners.right - least.x,
                        corners.top + corners.bottom - least.y};
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
    for (int i = 0; i < 4; i++) {
        const int64_t from = cross(point_subtract(least, slant->corners[i]), normal);
        const int64_t to = cross(point_subtract(most, slant->corners[i]), normal);
        low = from < low ? from : low;
        high = to > high ? to : high;
    }
    const int64_t limit = area * PACK_MAX_COORDINATE;
    *first = low <= 0 ? 0 : 2 * (int32_t)((low < limit ? low + area - 1 : limit) / area);
    *end = high < 0 ? 0 : 2 * (int32_t)((high < limit ? high : limit) / area) + 2;
}

NEVER_INLINE Edges slanted_cells(const PackSlant *slant, Edges corners)
{
    const int64_t area = cross(slant->across, slant->down);
    const int sign = area < 0 ? -1 : 1;
    Edges cells = {0, 0, INT32_MAX, INT32_MAX};
    if (area != 0 && area * sign <= INT64_MAX / PACK_MAX_COORDINATE) {
        slanted_range(slant, corners, point_scale(slant->down, sign), area * sign, &cells.left,
                      &cells.right);
        slanted_range(slant, corners, point_scale(slant->across, -sign), area * sign, &cells.top,
                      &cells.bottom);
    }
    return cells;
}

static Point slanted_corner(const PackSlant *slant, int column, int row)
{
    const Point pair =
        point_add(point_scale(slant->across, column / 2), point_scale(slant->down, row / 2));
    return point_add(pair, slant->corners[row % 2 * 2 + column % 2]);
}

/* Where a cell's corner must be, measured from the grid's, for its shapes to reach into `area`. */
static Edges corners_near(const Layer *layer, const Edges *area)
{
    const Edges *reach = &layer->world->solids->reach;
    const Edges corners = {area->left - reach->right + 1, area->top - reach->bottom + 1,
                           area->right - reach->left, area->bottom - reach->top};
    return edges_moved(corners, -layer->corner.x, -layer->corner.y);
}

/* `slant` is NULL on an orthogonal grid. */
ALWAYS_INLINE void search_grid(const Layer *layer, ShapeSearch *search, const PackSlant *slant)
{
    const PackWorld *record = layer->world->record;
    const Edges corners = corners_near(layer, &search->area);
    const Edges cells = slant ? slanted_cells(slant, corners) : upright_cells(record, corners);
    const uint32_t *offsets = layer->world->cell_offsets;
    const int right = int_min(cells.right, record->columns);
    const int bottom = int_min(cells.bottom, record->rows);
    for (int row = cells.top; row < bottom; row++) {
        const uint16_t *numbers = cell_row(layer, row, offsets);
        for (int column = cells.left; column < right; column++) {
            const int number = cell_in_row(numbers, column, offsets);
            if (USUALLY(number == 0))
                continue;
            const Point corner =
                slant ? slanted_corner(slant, column, row)
                      : (Point){column * record->tile_width, row * record->tile_height};
            search_cell(layer, search, number, corner);
        }
    }
}

FAST_CALL void solid_tiles_search(const Layer *layer, ShapeSearch *search)
{
    const PackList *slants = &layer->world->solids->slant;
    if (slants->count == 0)
        search_grid(layer, search, NULL);
    else
        search_grid(layer, search, pack_items(slants));
}
