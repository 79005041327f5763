/* Four domes that wear away pixel by pixel. */
#include "game/demo/invaders/shields.h"

#include "game/demo/invaders/art.h"

enum { WIDTH = 29, HEIGHT = 2 * SHIELD_SHADES, LEFT = 41, PITCH = 70 };
enum { HOLE_RADIUS = 2, CHIPS = 10, CHIP_REACH = 4 };

static Point corner_of(int shield)
{
    return (Point){LEFT + shield * PITCH, SHIELDS_TOP};
}

Shields shields_new(void)
{
    Shields shields;
    for (int i = 0; i < SHIELD_COUNT; i++)
        shields.pictures[i] = surface_new((Size){WIDTH, HEIGHT});
    return shields;
}

void shields_repair(const Shields *shields)
{
    for (int i = 0; i < SHIELD_COUNT; i++) {
        const Surface *dome = &shields->pictures[i];
        for (int shade = 0; shade < SHIELD_SHADES; shade++)
            shape_disc(dome, (Point){WIDTH / 2, HEIGHT + shade / 2}, HEIGHT - shade * 2 / 3,
                       INK_SHIELD + shade);
        shape_disc(dome, (Point){WIDTH / 2, HEIGHT + 2}, HEIGHT / 2, 0);
    }
}

bool shields_absorb(const Shields *shields, Point point, Random *dice)
{
    for (int i = 0; i < SHIELD_COUNT; i++) {
        const Surface *dome = &shields->pictures[i];
        Point hit = point_subtract(point, corner_of(i));
        if (surface_read(dome, hit) == 0)
            continue;

        shape_disc(dome, hit, HOLE_RADIUS, 0);
        for (int chip = 0; chip < CHIPS; chip++) {
            int x = hit.x + random_between(dice, -CHIP_REACH, CHIP_REACH);
            int y = hit.y + random_between(dice, -CHIP_REACH, CHIP_REACH);
            surface_write(dome, (Point){x, y}, 0);
        }
        return true;
    }
    return false;
}

void shields_erase(const Shields *shields, Rect area)
{
    if (area.y + area.height <= SHIELDS_TOP)
        return;
    for (int i = 0; i < SHIELD_COUNT; i++) {
        Point at = point_subtract(rect_corner(area), corner_of(i));
        surface_fill(&shields->pictures[i], (Rect){at.x, at.y, area.width, area.height}, 0);
    }
}

/* Drawn as quads: a sprite is compiled once, and so would not show the damage. */
void shields_draw(const Surface *stage, const Shields *shields)
{
    static const Point CORNERS[4] = {{0, 0}, {WIDTH, 0}, {WIDTH, HEIGHT}, {0, HEIGHT}};
    for (int i = 0; i < SHIELD_COUNT; i++) {
        Surface place = surface_window(stage, rect_at(corner_of(i), (Size){WIDTH, HEIGHT}));
        quad_draw(&place, &shields->pictures[i], CORNERS, QUAD_TRANSPARENT);
    }
}
