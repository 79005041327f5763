/* Pictures put on the screen: sprites, GET and PUT, quads and bands. */
#include "crowd.h"

FOR_CROWD(our_sprites, sprite_draw(&target->ours, &crowd->cutouts[kind].ours, at, FLIP_NONE))
FOR_CROWD(allegro_sprites,
          draw_rle_sprite(target->allegro, crowd->cutouts[kind].allegro, at.x, at.y))
FOR_CROWD(sdl_sprites, sdl_put(target->sdl, crowd->cutouts[kind].sdl, at))
FOR_CROWD(our_flipped, sprite_draw(&target->ours, &crowd->cutouts[kind].ours, at, FLIP_X))
FOR_CROWD(allegro_flipped,
          draw_sprite_h_flip(target->allegro, crowd->pictures[kind].allegro, at.x, at.y))
FOR_CROWD(our_puts, surface_put(&target->ours, &crowd->pictures[kind].ours, at, crowd->action))
FOR_CROWD(allegro_puts, blit(crowd->pictures[kind].allegro, target->allegro, 0, 0, at.x, at.y,
                             INT16_MAX, INT16_MAX))
FOR_CROWD(sdl_puts, sdl_put(target->sdl, crowd->pictures[kind].sdl, at))

static void get_into_array(const Picture *target, Point at, Size size)
{
    static uint8_t array[4096];
    const Surface window = surface_window(&target->ours, rect_at(at, size));
    surface_to_array(&window, array, sizeof array);
}

FOR_CROWD(our_gets, get_into_array(target, at, surface_size(&crowd->pictures[kind].ours)))

/* Every pair's boxes overlap, so that each test comes down to the pixels. */
FOR_CROWD(our_collisions,
          target->ours.pixels[i] = sprite_touches(&crowd->cutouts[kind].ours,
                                                  (Point){at.x & 15, at.y & 15}, FLIP_NONE,
                                                  &crowd->cutouts[0].ours, (Point){0, 0}, FLIP_X))

typedef struct {
    Picture texture;
    QuadMode mode;
    int scale; /* of an upright quad, or 0 for a turning one */
} Quad;

/* A turning one is a square of about 150 pixels a side, and a little bent. */
static Point quad_corner(const Quad *quad, int frame, int corner)
{
    const int side = quad->scale * quad->texture.ours.width;
    if (side > 0)
        return (Point){frame % SETS + (corner == 1 || corner == 2 ? side : 0),
                       corner >= 2 ? side : 0};
    const int angle = frame % SETS * ANGLE_TURN / SETS + corner * ANGLE_TURN / 4 + 20;
    const int radius = 100 + 4 * corner;
    return (Point){160 + fixed_multiply(fixed_cos(angle), radius),
                   100 + fixed_multiply(fixed_sin(angle), radius)};
}

static void our_quad(const Picture *target, const void *data, int frame)
{
    const Quad *quad = data;
    Point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = quad_corner(quad, frame, i);
    quad_draw(&target->ours, &quad->texture.ours, corners, quad->mode);
}

static void allegro_quad(const Picture *target, const void *data, int frame)
{
    const Quad *quad = data;
    const int side = quad->texture.ours.width;
    V3D corners[4];
    for (int i = 0; i < 4; i++) {
        const Point at = quad_corner(quad, frame, i);
        corners[i] = (V3D){.x = itofix(at.x),
                           .y = itofix(at.y),
                           .u = itofix(i == 1 || i == 2 ? side : 0),
                           .v = itofix(i >= 2 ? side : 0)};
    }
    polygon3d(target->allegro, quad->mode == QUAD_OPAQUE ? POLYTYPE_ATEX : POLYTYPE_ATEX_MASK,
              quad->texture.allegro, 4,
              (V3D *[]){&corners[0], &corners[1], &corners[2], &corners[3]});
}

typedef struct {
    Picture picture;
    int16_t offsets[200 + SETS];
} Waves;

static void our_waves(const Picture *target, const void *data, int frame)
{
    const Waves *waves = data;
    const Band band = {.height = target->ours.height,
                       .surface = &waves->picture.ours,
                       .line_offsets = waves->offsets + frame % SETS};
    bands_draw(&target->ours, &band, 1);
}

static void allegro_waves(const Picture *target, const void *data, int frame)
{
    const Waves *waves = data;
    for (int y = 0; y < target->ours.height; y++)
        blit(waves->picture.allegro, target->allegro, waves->offsets[y + frame % SETS], y, 0, y,
             target->ours.width, 1);
}

static void measure_puts(Crowd *crowd)
{
    measure((Workload){
        "put-pset", .data = crowd, our_puts, {{"Allegro", allegro_puts}, {"SDL", sdl_puts}}});
    const char *const names[] = {[PUT_PRESET] = "put-preset",
                                 [PUT_AND] = "put-and",
                                 [PUT_OR] = "put-or",
                                 [PUT_XOR] = "put-xor"};
    for (crowd->action = PUT_PRESET; crowd->action <= PUT_XOR; crowd->action++)
        measure((Workload){names[crowd->action], .data = crowd, our_puts});
}

static void measure_quads(void)
{
    const Picture solid = picture_solid((Size){64, 64});
    const Picture holed = picture_blob((Size){64, 64});
    const struct {
        const char *name;
        Quad quad;
    } rows[] = {{"quad", {solid, QUAD_OPAQUE, 0}},
                {"quad-transparent", {holed, QUAD_TRANSPARENT, 0}},
                {"quad-upright", {solid, QUAD_OPAQUE, 3}},
                {"quad-unscaled", {holed, QUAD_TRANSPARENT, 1}}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        measure((Workload){rows[i].name,
                           .data = &rows[i].quad,
                           our_quad,
                           {{"Allegro", allegro_quad}},
                           .pixels_differ = true});
}

void measure_sprites(void)
{
    Crowd *small = crowd_new(16, 256);
    const Peer allegro = {"Allegro", allegro_sprites};
    const Peer sdl = {"SDL", sdl_sprites};
    measure((Workload){"sprites-16", .data = small, our_sprites, {allegro, sdl}});
    measure((Workload){"sprites-32", .data = crowd_new(32, 64), our_sprites, {allegro, sdl}});
    measure((Workload){"sprites-21", .data = crowd_new(21, 128), our_sprites, {allegro, sdl}});
    measure(
        (Workload){"sprites-flipped", .data = small, our_flipped, {{"Allegro", allegro_flipped}}});
    measure((Workload){"collisions", .data = small, our_collisions});
    measure((Workload){"get", .data = small, our_gets});
    measure_puts(small);

    measure_quads();

    Waves waves = {.picture = picture_solid((Size){384, 200})};
    for (int y = 0; y < 200 + SETS; y++)
        waves.offsets[y] = (int16_t)(32 + fixed_multiply(fixed_sin(y * 16), 30));
    measure((Workload){"bands-wavy", .data = &waves, our_waves, {{"Allegro", allegro_waves}}});
}
