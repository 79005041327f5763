/* A dark screen with three lights. Allegro adds pictures of the
 * lights into a light map, and draws that over the screen through a light table. */
#include "bench.h"
#include "engine/draw/light.h"

enum { LIGHTS = 3, SHADES = SHADE_FULL + 1 };

static const int radii[LIGHTS] = {80, 44, 44};
static RoundLight sets[SETS][LIGHTS];
static const ShadeTable *shades;

static COLOR_MAP sums, light_table;
static Picture light_map;
static RLE_SPRITE *glows[LIGHTS];

static void ours(const Picture *target, const void *unlit_shade, int frame)
{
    const Fixed darkness = FIXED_ONE - *(const int *)unlit_shade * FIXED_ONE / SHADE_FULL;
    surface_shade(&target->ours, shades, darkness, sets[frame % SETS], LIGHTS);
}

static void allegro(const Picture *target, const void *unlit_shade, int frame)
{
    clear_to_color(light_map.allegro, *(const int *)unlit_shade);
    color_map = &sums;
    for (int i = 0; i < LIGHTS; i++) {
        const RoundLight *light = &sets[frame % SETS][i];
        draw_trans_rle_sprite(light_map.allegro, glows[i], light->at.x - light->radius,
                              light->at.y - light->radius);
    }
    color_map = &light_table;
    draw_trans_sprite(target->allegro, light_map.allegro, 0, 0);
}

/* Our own light on white gives Allegro's picture of it, in shades. */
static RLE_SPRITE *glow_of(int radius)
{
    static ShadeTable numbers;
    for (int shade = 0; shade < SHADES; shade++)
        numbers.table[shade][SHADE_FULL] = (uint8_t)shade;
    const Picture glow = picture_new((Size){2 * radius, 2 * radius}, 8);
    surface_clear(&glow.ours, SHADE_FULL);
    surface_shade(&glow.ours, &numbers, FIXED_ONE, &(RoundLight){{radius, radius}, radius}, 1);
    return get_rle_sprite(glow.allegro);
}

void measure_lights(void)
{
    shades = shade_table_new(&palette_default);
    memcpy(light_table.data, shades->table, sizeof shades->table);
    for (int first = 0; first < SHADES; first++)
        for (int second = 0; second < SHADES; second++)
            sums.data[first][second] = (uint8_t)int_min(first + second, SHADE_FULL);
    light_map = picture_new(SCREEN_SIZE, 8);
    for (int i = 0; i < LIGHTS; i++) {
        glows[i] = glow_of(radii[i]);
        for (int set = 0; set < SETS; set++)
            sets[set][i] = (RoundLight){{any(40, 280), any(40, 160)}, radii[i]};
    }
    measure((Workload){"lights-in-black",
                       .data = &(int){SHADE_BLACK},
                       ours,
                       {{"Allegro", allegro}},
                       .pixels_differ = true});
    measure((Workload){
        "lights-in-gloom", .data = &(int){3}, ours, {{"Allegro", allegro}}, .pixels_differ = true});
}
