/* Following the fox. */
#include "game/demo/platformer/camera.h"

/* In pixels. The camera looks LEAD ahead of the fox, and HEADROOM above the ground. The two slacks
 * are a dead zone: the fox can get that far from its last footing before the view moves. */
enum { LEAD = 40, HEADROOM = 36, SLACK_ABOVE = 72, SLACK_BELOW = 4 };

Camera camera_new(const Hero *hero)
{
    const Point feet = feet_of(hero->body.box);
    return (Camera){{feet.x + LEAD, feet.y - HEADROOM}, LEAD, feet.y};
}

/* Faster the further it has to go, but never so slow that it falls behind a running fox. */
static int ease(int value, int goal)
{
    return int_approach(value, goal, 2 + int_abs(goal - value) / 8);
}

void camera_follow(Camera *camera, const Hero *hero)
{
    const Point feet = feet_of(hero->body.box);
    if (hero->body.speed.x != 0)
        camera->lead = int_approach(camera->lead, hero->facing * LEAD, 1);
    camera->ground = hero->on_ground
                         ? feet.y
                         : int_clamp(camera->ground, feet.y - SLACK_BELOW, feet.y + SLACK_ABOVE);

    camera->centre.x = ease(camera->centre.x, feet.x + camera->lead);
    camera->centre.y = ease(camera->centre.y, camera->ground - HEADROOM);
}
