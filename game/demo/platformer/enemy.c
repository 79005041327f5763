/* An enemy's patrol. */
#include "game/demo/platformer/enemy.h"

enum { SWOOP_WAVELENGTH = 64 }; /* in pixels */

Enemy enemy_new(const Object *object)
{
    const Object *line = property_object(object->properties, "path");
    return (Enemy){
        .object = object,
        .range = property_int(object->properties, "range", 32),
        .pace = property_fixed(object->properties, "pace", FIXED(0.5)),
        .swoop = property_int(object->properties, "swoop", 0),
        .spiky = property_int(object->properties, "spiky", false),
        .faint = property_int(object->properties, "faint", false),
        .path = line ? path_new(line) : (Path){0},
        .feet = feet_of(object->box),
        .facing = -1,
    };
}

static void follow_path(Enemy *enemy)
{
    enemy->feet = path_advance(&enemy->path, enemy->pace);
    const int heading = path_heading(&enemy->path);
    if (heading != 0)
        enemy->facing = heading;
}

static void go_to_and_fro(Enemy *enemy)
{
    enemy->strayed += enemy->facing * enemy->pace;
    if (int_abs(enemy->strayed) >= enemy->range * FIXED_ONE)
        enemy->facing = -enemy->facing;

    const int angle = fixed_multiply(enemy->strayed, ANGLE_TURN / SWOOP_WAVELENGTH);
    const Point offset = {enemy->strayed / FIXED_ONE,
                          fixed_multiply(fixed_sin(angle), enemy->swoop)};
    enemy->feet = point_add(feet_of(enemy->object->box), offset);
}

void enemy_step(Enemy *enemy)
{
    if (enemy->path.line)
        follow_path(enemy);
    else
        go_to_and_fro(enemy);
}

Rect enemy_box(const Enemy *enemy)
{
    return box_standing_at(enemy->feet, (Size){14, 11});
}
