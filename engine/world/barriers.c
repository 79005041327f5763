/* Which of a world's layers and objects stop a box now. */
#include "engine/base/platform.h"
#include "engine/world/world.h"

void barriers_list(World *world)
{
    world->with_cells = world->with_shapes = NULL;
    world->objects_stop = false;
    for (uint32_t i = 0; i < world->record->layers.count; i++) {
        Layer *layer = &world->layers[i];
        if (layer->kind == 0 && layer->record->flags & PACK_LAYER_PASSABLE &&
            !layer->has_switched_on)
            continue;
        const bool is_shaped = world->solids && layer->record->flags & PACK_LAYER_SHAPED;
        world->objects_stop |= is_shaped && !layer->grid;
        if (layer->grid) {
            const Layer **list = is_shaped ? &world->with_shapes : &world->with_cells;
            layer->next_barrier = *list;
            *list = layer;
        }
    }
    world->has_rects = world->objects_stop || world->with_shapes || world->solid_mover_count > 0;
}

void layer_set_solid(Layer *layer, bool solid)
{
    layer->kind = (layer->kind & SHAPE_PLATFORM) | (solid ? SHAPE_SOLID : 0);
    barriers_list(layer->world);
}

void object_set_solid(const Object *object, bool solid)
{
    if (solid && (object->shape == OBJECT_POINT || object->shape == OBJECT_TEXT))
        panic("object %d cannot be solid: it is a point or text", object->id);
    Layer *layer = object->layer;
    World *world = layer->world;
    world->object_switches[object - world->objects] = solid ? SWITCHED_ON : SWITCHED_OFF;
    layer->has_switched_on |= solid;
    barriers_list(world);
}

LayerMask layer_mask(Layer *layer)
{
    World *world = layer->world;
    if (layer->mask == UNNAMED_LAYERS) {
        if (1U << world->mask_count == UNNAMED_LAYERS)
            panic("layer_mask() can tell only %d of a map's layers apart", world->mask_count);
        layer->mask = 1U << world->mask_count++;
    }
    return layer->mask;
}
