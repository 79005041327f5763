/* Sprites with soft alpha or a style, and translucent fills. */
#include "crowd.h"
#include "engine/draw/sheet.h"
#include "engine/draw/translucency.h"
#include "tests/support/pack_builder.h"

static const Translucency *half;
static const Sprite *soft_sprites[KINDS];
static COLOR_MAP blends, lights;

enum { LIGHT_MAPPED, LIGHT_FLASH };

const uint8_t *blend_table_in_use(void)
{
    if (!half) {
        half = translucency_new(&palette_default, FIXED_ONE / 2);
        memcpy(blends.data, half->table, sizeof blends.data);
    }
    color_map = &blends;
    return half->table;
}

/* Every pixel of the pictures becomes a blend index. They share one table, as a palette group's do.
 */
static void make_soft_sprites(const Crowd *crowd)
{
    Pack *pack = builder_start(1 << 17, KINDS);
    for (int i = 0; i < KINDS; i++) {
        const Surface *picture = &crowd->pictures[i].ours;
        PackPicture *record = builder_picture(pack, i, picture->width, picture->height, 1);
        *ITEMS(PackFrame, &record->frames) =
            (PackFrame){.width = picture->width, .height = picture->height};
        PackSoftAlpha *soft_alpha = &record->soft_alpha;
        memcpy(BUILDER_LIST(pack, &soft_alpha->pixels, uint8_t, record->pixels.count),
               picture->pixels, record->pixels.count);
        soft_alpha->table =
            (PackList){.offset = (const char *)half->table - (const char *)&soft_alpha->table,
                       .count = sizeof half->table};
        soft_sprites[i] = sheet_frame(sheet_open(record), 0);
    }
}

#define STYLED(...)                                                                                \
    sprite_draw_styled(&target->ours, &crowd->cutouts[kind].ours, at, (SpriteStyle){__VA_ARGS__})
#define BITMAPS target->allegro, crowd->pictures[kind].allegro
#define SIDE    (crowd->pictures[kind].ours.width)

static int angle_of(unsigned member, int frame)
{
    return (int)(member * 37 + (unsigned)frame % SETS * 5);
}

FOR_CROWD(our_soft, sprite_draw(&target->ours, soft_sprites[kind], at, FLIP_NONE))
FOR_CROWD(our_translucent, STYLED(.translucency = half))
FOR_CROWD(allegro_translucent, draw_trans_sprite(BITMAPS, at.x, at.y))
FOR_CROWD(our_mapped, STYLED(.colour_map = lights.data[LIGHT_MAPPED]))
FOR_CROWD(allegro_mapped, draw_lit_sprite(BITMAPS, at.x, at.y, LIGHT_MAPPED))
FOR_CROWD(our_flashed, STYLED(.flash = true, .flash_colour = COLOUR_WHITE))
FOR_CROWD(allegro_flashed, draw_lit_sprite(BITMAPS, at.x, at.y, LIGHT_FLASH))
FOR_CROWD(our_larger, STYLED(.scale = FIXED_ONE * 3 / 2))
FOR_CROWD(allegro_larger, stretch_sprite(BITMAPS, at.x, at.y, SIDE * 3 / 2, SIDE * 3 / 2))
FOR_CROWD(our_smaller, STYLED(.scale = FIXED_ONE * 3 / 4))
FOR_CROWD(allegro_smaller, stretch_sprite(BITMAPS, at.x, at.y, SIDE * 3 / 4, SIDE * 3 / 4))
FOR_CROWD(our_turned, STYLED(.scale = FIXED_ONE * 3 / 2, .angle = angle_of(i, frame),
                             .pivot = {SIDE / 2, SIDE / 2}))
FOR_CROWD(allegro_turned,
          rotate_scaled_sprite(BITMAPS, at.x - SIDE * 3 / 4, at.y - SIDE * 3 / 4,
                               itofix(angle_of(i, frame)) / (ANGLE_TURN / 256), FIXED_ONE * 3 / 2))
FOR_CROWD(our_fills, surface_fill_translucent(&target->ours, (Rect){at.x, at.y, 2 * SIDE, SIDE},
                                              (uint8_t)(kind + 1), half))
FOR_CROWD(allegro_fills, rectfill(target->allegro, at.x, at.y, at.x + 2 * SIDE - 1, at.y + SIDE - 1,
                                  (int)kind + 1))

static void measure_styled(const char *name, const Crowd *crowd, Draw *ours, Draw *allegro)
{
    char row[32];
    snprintf(row, sizeof row, "%s-%d", name, crowd->pictures[0].ours.width);
    measure((Workload){row,
                       .data = crowd,
                       ours,
                       {{"Allegro", allegro}},
                       .pixels_differ =
                           ours == our_turned || ours == our_larger || ours == our_smaller});
}

static void measure_crowd(const Crowd *crowd)
{
    blend_table_in_use();
    make_soft_sprites(crowd);
    measure_styled("soft-sprites", crowd, our_soft, allegro_translucent);
    measure_styled("style-translucent", crowd, our_translucent, allegro_translucent);
    drawing_mode(DRAW_MODE_TRANS, NULL, 0, 0);
    measure_styled("style-fill", crowd, our_fills, allegro_fills);
    solid_mode();
    color_map = &lights;
    measure_styled("style-colour-map", crowd, our_mapped, allegro_mapped);
    measure_styled("style-flash", crowd, our_flashed, allegro_flashed);
    measure_styled("style-larger", crowd, our_larger, allegro_larger);
    measure_styled("style-smaller", crowd, our_smaller, allegro_smaller);
    measure_styled("style-turned", crowd, our_turned, allegro_turned);
}

void measure_styles(void)
{
    for (int i = 0; i < PALETTE_SIZE; i++) {
        lights.data[LIGHT_MAPPED][i] = (uint8_t)any(1, 255);
        lights.data[LIGHT_FLASH][i] = COLOUR_WHITE;
    }
    measure_crowd(crowd_new(16, 256));
    measure_crowd(crowd_new(32, 64));
}
