/* A world is a Tiled map: its pictures, which a View draws, and its logic, which is here.
 *
 * Properties that mean something to Tileboot (all bool):
 *     solid       on a tile, one of its collision shapes, an object, or a layer of tiles or
 *                 objects: world_move() stops at it
 *     platform    the same, but only from above
 *     dynamic     on a tile layer: layer_set_tile() may change it
 *     drawn_only  on a tile layer: to the game it is empty, which saves two bytes a cell
 *     foreground  on a layer: see view_draw_foreground()
 *     sprite      on a tile object, its tile or its layer: the game draws it, the map does not
 */
#pragma once

#include <tileboot/fixed.h>
#include <tileboot/sheet.h>

typedef struct World World;
typedef struct Layer Layer;

/* Tiled's custom properties, over the defaults of the owner's class. A member of a class property
 * is named "outer.inner". */
typedef struct {
    const World *world;              /* private */
    const struct PackProperty *item; /* private */
    unsigned set;                    /* private */
    int count;
} Properties;

typedef struct {
    const char *name, *class_name;
    Properties properties;
} TilesetInfo;

typedef struct {
    int id; /* in its tileset */
    const char *class_name;
    Properties properties;
    const TilesetInfo *tileset;
} Tile;

typedef struct {
    const char *name, *class_name;
    Point offset; /* with its groups' */
    bool visible;
} LayerInfo;

typedef enum {
    OBJECT_RECTANGLE,
    OBJECT_ELLIPSE,
    OBJECT_CAPSULE,
    OBJECT_POLYGON,
    OBJECT_POLYLINE,
    OBJECT_POINT,
    OBJECT_TEXT,
    OBJECT_TILE,
} ObjectShape;

typedef struct {
    int id;
    const char *name, *class_name; /* "" if it has none */
    Rect box;                      /* in the world's pixels, before any rotation */
    Properties properties;         /* its own, over its template's, its tile's and its class's */

    /* For a tile object with the property `sprite`; else the sheet is NULL. */
    const Sheet *sheet;
    int frame;
    Flip flip; /* of any tile object */

    Layer *layer;
    bool visible; /* false if it or its layer is hidden */
    ObjectShape shape;
    Rect bounds;      /* around what Tiled shows: `box`, unless it is turned */
    int angle;        /* clockwise, from 0 to ANGLE_TURN - 1 */
    const Tile *tile; /* NULL unless it is a tile object */
    const char *text; /* "" unless it is a text object */

    /* In the world's pixels: those of a polygon or a polyline, or the four corners of another shape
     * that is turned or lies on an isometric grid. */
    const Point *points;
    int point_count;
} Object;

/* Any property as Tiled saves it, or `fallback` if there is none of that name. */
const char *property_text(Properties properties, const char *name, const char *fallback);

/* An int, a bool (0 or 1), an object's id, a colour (0xAARRGGBB), a rounded float, or the length of
 * a list. */
int property_int(Properties properties, const char *name, int fallback);

/* A float or an int, as the nearest that a Fixed can hold. */
Fixed property_fixed(Properties properties, const char *name, Fixed fallback);

/* The object that a property refers to, or NULL. */
const Object *property_object(Properties properties, const char *name);

/* An item of a list, counted from 0. Its value has the name "", and a class's members have their
 * own names. Past the end, there is nothing of any name.
 *
 *     for (int i = 0; i < property_int(chest->properties, "loot", 0); i++)
 *         give(property_text(property_item(chest->properties, "loot", i), "", "dust"));
 */
Properties property_item(Properties properties, const char *name, int index);

Size world_size(const World *world);
const char *world_class(const World *world);
Properties world_properties(const World *world);

/* Whether world_layer() or world_object() would find one of that name. */
bool world_has_layer(const World *world, const char *name);
bool world_has_object(const World *world, const char *name);

/* Each finds the first of that name or class, or panics with those that exist. Tile layers come
 * before layers of objects and images. */
Layer *world_layer(World *world, const char *name);
const Object *world_object(const World *world, const char *name);
const Tile *world_tile(const World *world, const char *class_name);
const TilesetInfo *world_tileset(const World *world, const char *name);

/* The next one of a class (NULL: of any) after `previous` (NULL: the first), or NULL.
 *
 *     for (const Object *bat = NULL; (bat = world_next_object(world, "bat", bat));)
 */
const Object *world_next_object(const World *world, const char *class_name, const Object *previous);
const Object *layer_next_object(const Layer *layer, const char *class_name, const Object *previous);
Layer *world_next_layer(World *world, const char *class_name, const Layer *previous);

/* Between pixels and cells (column, row), on an orthogonal map. For a layer with an offset,
 * subtract that from the pixels first. */
Point world_cell_at(const World *world, Point point);
Rect world_cell_box(const World *world, Point cell);

/* The map's columns and rows that `box` touches; for a box of world_size(), all of them. */
Rect world_cells_under(const World *world, Rect box);

LayerInfo layer_info(const Layer *layer);
Properties layer_properties(const Layer *layer);

/* NULL for an empty cell, one off the map, or a layer that is not of tiles. */
const Tile *layer_tile(const Layer *layer, Point cell);

/* Changes a cell of a `dynamic` layer to a tile from a tileset that the layer uses, or to NULL. */
void layer_set_tile(Layer *layer, Point cell, const Tile *tile);

/* Acts as ticking or clearing the layer's property `solid` would. Tiles and objects that have the
 * property themselves stay as they are. */
void layer_set_solid(Layer *layer, bool solid);

/* With false, one of the world's objects stops nothing, whatever its layer says. With true it is
 * solid, unless the map makes it a platform. A `sprite` object is never solid until then. For a
 * solid box that moves, see mover_set_solid(). */
void object_set_solid(const Object *object, bool solid);

/* Which ways a move was cut short. */
typedef struct {
    bool left, right, up, down;
} Blocked;

/* Moves `box` by `step`, across and then up or down, as far as what is solid allows. However long
 * the step, it jumps no wall. The world's edges are open. A tile stops it by its collision shapes,
 * or if it has none by its whole cell.
 *
 * Going across, the box rises or dips along a slope of up to two pixels in one. If step.y is above
 * 0 it also follows the ground downhill, so give a walker a step.y of at least 1 while it stands.
 *
 * A box that starts inside something solid is first lifted out, if that takes no more than a
 * quarter of its width and height. Otherwise it can leave, but never goes deeper.
 *
 * A Mover has more: fractions of a pixel, layers to ignore, and sliding as seen from above. */
Blocked world_move(const World *world, Rect *box, Point step);

/* Whether any pixel of `box` is solid. Platforms do not count. */
bool world_touches_solid(const World *world, Rect box);
