#include "game/demo/platformer/lift.h"

static void advance(Lift *lift, Fixed distance)
{
    const Size size = {lift->object->box.width, lift->object->box.height};
    lift->body.box = box_standing_at(path_advance(&lift->path, distance), size);
}

Lift lift_new(const Object *object, World *world)
{
    const Object *line = property_object(object->properties, "path");
    if (!line)
        panic("the lift %d needs the object property \"path\"", object->id);
    Lift lift = {
        .object = object,
        .path = path_new(line),
        .pace = property_fixed(object->properties, "pace", FIXED(0.5)),
        .body = {.platform = true, .ignores = ALL_LAYERS},
    };
    advance(&lift, 0);
    mover_set_solid(&lift.body, world, true);
    return lift;
}

/* The path places it, so it has no speed. The step tells the world where it is now. */
void lift_step(Lift *lift, const World *world)
{
    advance(lift, lift->pace);
    mover_step(&lift->body, world);
}
