/* A world is a Tiled map: its pictures, which a View draws, and its logic, which is here.
 *
 * Properties that mean something to Tileboot (all bool):
 *     solid       on a tile or a tile layer: world_move() stops at it
 *     platform    on a tile or a tile layer: world_move() stops at it only from above
 *     dynamic     on a tile layer: layer_set_tile() may change it
 *     foreground  on a layer: see view_draw_foreground()
 *     sprite      on a tile object, its tile or its layer: the game draws it, the map does not
 */
#pragma once

#include <tileboot/sheet.h>

typedef struct World World;
typedef struct Layer Layer;

/* Tiled's custom properties. A member of a class property is named "outer.inner". */
typedef struct {
    const struct PackProperty *list; /* private */
    int count;
} Properties;

typedef struct {
    int id; /* in its tileset */
    const char *class_name;
    Properties properties;
} Tile;

typedef struct {
    int id;
    const char *name, *class_name; /* "" if it has none */
    Rect box;                      /* in the world's pixels, before any rotation */
    Properties properties;         /* its own, over its template's and its tile's */

    /* For a tile object with the property `sprite`; else the sheet is NULL. */
    const Sheet *sheet;
    int frame;
    Flip flip;
} Object;

/* Any property as Tiled saves it, or `fallback` if there is none of that name. */
const char *property_text(Properties properties, const char *name, const char *fallback);

/* An int, a bool (0 or 1), an object's id, a colour (0xAARRGGBB) or a rounded float. */
int property_int(Properties properties, const char *name, int fallback);

Size world_size(const World *world);
Properties world_properties(const World *world);

/* Each finds the first of that name or class, or panics with those that exist. */
Layer *world_layer(World *world, const char *name);
const Object *world_object(const World *world, const char *name);
const Tile *world_tile(const World *world, const char *class_name);

/* The next object of a class (NULL: of any) after `previous` (NULL: the first), or NULL.
 *
 *     for (const Object *bat = NULL; (bat = world_next_object(world, "bat", bat));)
 */
const Object *world_next_object(const World *world, const char *class_name, const Object *previous);

/* Between pixels and cells (column, row). These and world_move() are for orthogonal maps. */
Point world_cell_at(const World *world, Point point);
Rect world_cell_box(const World *world, Point cell);

/* The map's columns and rows that `box` touches; for a box of world_size(), all of them. */
Rect world_cells_under(const World *world, Rect box);

Properties layer_properties(const Layer *layer);

/* NULL for an empty cell, or one off the map. */
const Tile *layer_tile(const Layer *layer, Point cell);

/* Changes a cell of a `dynamic` layer to a tile from a tileset that the layer uses, or to NULL. */
void layer_set_tile(Layer *layer, Point cell, const Tile *tile);

/* Which ways a move was cut short. */
typedef struct {
    bool left, right, up, down;
} Blocked;

/* Moves `box` by `step`, across and then up or down, as far as solid tiles allow. However long
 * the step, it jumps no wall. The world's edges are open. */
Blocked world_move(const World *world, Rect *box, Point step);
