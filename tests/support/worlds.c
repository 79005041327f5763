#include "worlds.h"
#include <math.h>

enum { TIMINGS = 3, TILES = 4, PACK_CAPACITY = 1 << 17 };

static int any_cell_side(Canvas *canvas)
{
    static const int usual[] = {8, 10, 16, 32};
    return one_in(canvas, 2) ? usual[pick(canvas, 0, 3)] : pick(canvas, 1, 45);
}

static int32_t any_parallax(Canvas *canvas)
{
    return one_in(canvas, 2) ? FIXED_ONE : pick(canvas, -FIXED_ONE, 2 * FIXED_ONE);
}

static void add_timing(Canvas *canvas, Pack *pack, PackList *timing, int steps)
{
    uint32_t *ends = BUILDER_LIST(pack, timing, uint32_t, (size_t)steps);
    for (int i = 0; i < steps; i++)
        ends[i] = (i > 0 ? ends[i - 1] : 0) + (uint32_t)pick(canvas, 1, 90);
}

/* Row 0 leaves each colour as it is. The others are noise, so that blending twice shows. */
void add_soft_alpha(Canvas *canvas, Pack *pack, PackSoftAlpha *soft_alpha, size_t pixel_count)
{
    enum { ROWS = 3 };
    uint8_t *blend_indices = BUILDER_LIST(pack, &soft_alpha->pixels, uint8_t, pixel_count);
    for (size_t i = 0; i < pixel_count; i++)
        blend_indices[i] = i / 9 % 3 == 0 ? 0 : (uint8_t)pick(canvas, 0, ROWS - 1);
    uint8_t *table = BUILDER_LIST(pack, &soft_alpha->table, uint8_t, (size_t)ROWS * PALETTE_SIZE);
    for (int i = 0; i < ROWS * PALETTE_SIZE; i++)
        table[i] = i < PALETTE_SIZE ? (uint8_t)i : any_colour(canvas);
}

uint8_t model_blend(const PackSoftAlpha *soft_alpha, int index, uint8_t behind)
{
    const int blend_index = ITEMS(uint8_t, &soft_alpha->pixels)[index];
    return ITEMS(uint8_t, &soft_alpha->table)[blend_index * PALETTE_SIZE + behind];
}

static void add_cells(Canvas *canvas, Pack *pack, PackPlane *plane, bool solid)
{
    enum { ANIMATIONS = 3, STEPS = 12 };
    plane->partial_count = (uint32_t)pick(canvas, 0, 3);
    plane->still_count = plane->partial_count + (uint32_t)pick(canvas, 1, 3);
    builder_plane_lists(pack, plane);
    for (uint32_t i = 0; i < plane->pixels.count; i++)
        ITEMS(uint8_t, &plane->pixels)[i] = one_in(canvas, 3) ? 0 : any_colour(canvas);

    plane->translucent_count = (uint32_t)pick(canvas, 0, (int)plane->partial_count);
    if (plane->translucent_count > 0)
        add_soft_alpha(canvas, pack, &plane->soft_alpha,
                       plane->translucent_count * (size_t)(plane->cell_width * plane->cell_height));

    const int lowest = solid ? (int)plane->partial_count + 1 : 0;
    PackAnimation *animations = BUILDER_LIST(pack, &plane->animations, PackAnimation, ANIMATIONS);
    for (int i = 0; i < ANIMATIONS; i++)
        animations[i] =
            (PackAnimation){(uint32_t)i % TIMINGS, (uint32_t)pick(canvas, 0, STEPS - 4)};
    uint16_t *steps = BUILDER_LIST(pack, &plane->steps, uint16_t, STEPS);
    for (int i = 0; i < STEPS; i++)
        steps[i] = (uint16_t)pick(canvas, lowest, (int)plane->still_count);
    const int highest = (int)plane->still_count + (one_in(canvas, 2) ? ANIMATIONS : 0);
    for (uint32_t i = 0; i < plane->grid.count; i++)
        ITEMS(uint16_t, &plane->grid)[i] = (uint16_t)pick(canvas, lowest, highest);
}

static void add_plane(Canvas *canvas, Pack *pack, const PackWorld *world, PackPlane *plane)
{
    plane->cell_width = any_cell_side(canvas);
    plane->cell_height = one_in(canvas, 2) ? plane->cell_width : any_cell_side(canvas);
    if (one_in(canvas, 2)) { /* so that it can hide the first, or be hidden */
        plane->cell_width = ITEMS(PackPlane, &world->planes)->cell_width;
        plane->cell_height = ITEMS(PackPlane, &world->planes)->cell_height;
    }
    plane->columns = int_min(world->width / plane->cell_width + 1, 40);
    plane->rows = int_min(world->height / plane->cell_height + 1, 40);
    if (one_in(canvas, 2)) {
        plane->x = pick(canvas, -40, 40);
        plane->y = pick(canvas, -40, 40);
        plane->columns = pick(canvas, 0, plane->columns);
        plane->rows = pick(canvas, 0, plane->rows);
    }
    if (one_in(canvas, 3))
        plane->flags = (uint32_t)pick(canvas, 0, 7);
    plane->parallax_x = any_parallax(canvas);
    plane->parallax_y = one_in(canvas, 4) ? any_parallax(canvas) : plane->parallax_x;
    add_cells(canvas, pack, plane, one_in(canvas, 3));
}

/* The planes are all alike but for parallax, which the first few may have, and have solid patches.
 */
static void add_level_plane(Canvas *canvas, Pack *pack, const PackWorld *world, PackPlane *plane)
{
    const PackPlane *first = pack_items(&world->planes);
    const int side = plane > first       ? first->cell_width
                     : one_in(canvas, 2) ? 16
                                         : pick(canvas, 8, 20);
    const bool is_far = (plane == first || plane[-1].parallax_x != FIXED_ONE) && !one_in(canvas, 3);
    plane->cell_width = plane->cell_height = side;
    plane->columns = world->width / side + 1;
    plane->rows = world->height / side + 1;
    plane->parallax_x = plane->parallax_y = is_far ? pick(canvas, 0, FIXED_ONE) : FIXED_ONE;
    add_cells(canvas, pack, plane, false);
    if (one_in(canvas, 2)) {
        plane->translucent_count = 0;
        plane->soft_alpha = (PackSoftAlpha){0};
    }
    for (int patches = pick(canvas, 0, 12); patches > 0; patches--) {
        const Rect patch = {pick(canvas, -9, plane->columns), pick(canvas, -9, plane->rows), 18,
                            14};
        for (int i = 0; i < plane->columns * plane->rows; i++)
            if (rect_contains(patch, (Point){i % plane->columns, i / plane->columns}))
                ITEMS(uint16_t, &plane->grid)
        [i] = (uint16_t)pick(canvas, (int)plane->partial_count + 1, (int)plane->still_count);
    }
}

typedef void PlaneMaker(Canvas *canvas, Pack *pack, const PackWorld *world, PackPlane *plane);

static void add_logic(Canvas *canvas, Pack *pack, PackWorld *world)
{
    PackLayer *layer = BUILDER_LIST(pack, &world->layers, PackLayer, 1);
    layer->plane = pick(canvas, 0, (int)world->planes.count - 1);
    PackPlane *plane = &ITEMS(PackPlane, &world->planes)[layer->plane];
    plane->flags &= PACK_PLANE_FOREGROUND;
    world->columns = plane->columns;
    world->rows = plane->rows;
    builder_text(pack, &layer->name, "changing");
    layer->properties = builder_flag(pack, world, "solid");
    BUILDER_LIST(pack, &layer->grid, uint16_t, plane->grid.count);
    builder_text(pack, &BUILDER_LIST(pack, &world->tiles, PackTile, TILES)->class_name, "first");
    uint16_t *cells = BUILDER_LIST(pack, &layer->tile_cells, uint16_t, TILES);
    for (int i = 0; i < TILES; i++)
        cells[i] = (uint16_t)pick(canvas, 0, (int)plane->still_count + 1);
}

static void add_hero(Canvas *canvas, Pack *pack, PackWorld *world)
{
    PackObject *hero = BUILDER_LIST(pack, &world->objects, PackObject, 1);
    *hero = (PackObject){.sheet = 1, .frame = 1};
    builder_text(pack, &hero->name, "hero");
    PackPicture *picture = builder_picture(pack, 1, 12, 6, 2);
    if (one_in(canvas, 2))
        add_soft_alpha(canvas, pack, &picture->soft_alpha, picture->pixels.count);
    PackFrame *frames = ITEMS(PackFrame, &picture->frames);
    frames[0] = (PackFrame){.width = 6, .height = 6};
    frames[1] = (PackFrame){.x = 6, .width = 6, .height = 6};
    add_timing(canvas, pack, &frames[1].ends, 2);
    BUILDER_LIST(pack, &frames[1].steps, uint32_t, 2)[1] = 1;
}

static Pack *pack_of_size(Canvas *canvas, Size size, PlaneMaker *add)
{
    Pack *pack = builder_start(PACK_CAPACITY, 2);
    PackWorld *world =
        builder_world(pack, 0, size.width, size.height, (uint32_t)pick(canvas, 1, 4));
    world->background = any_colour(canvas);
    world->parallax_origin_x = pick(canvas, -50, 200);
    world->parallax_origin_y = pick(canvas, -50, 200);
    PackList *timings = BUILDER_LIST(pack, &world->timings, PackList, TIMINGS);
    for (int i = 0; i < TIMINGS; i++)
        add_timing(canvas, pack, &timings[i], pick(canvas, 1, 4));
    for (uint32_t i = 0; i < world->planes.count; i++)
        add(canvas, pack, world, &ITEMS(PackPlane, &world->planes)[i]);
    add_logic(canvas, pack, world);
    add_hero(canvas, pack, world);
    builder_finish(pack);
    return pack;
}

Pack *any_pack(Canvas *canvas)
{
    const int width = pick(canvas, 1, 400);
    return pack_of_size(canvas, (Size){width, pick(canvas, 1, 200)}, add_plane);
}

Pack *any_large_pack(Canvas *canvas)
{
    return pack_of_size(canvas, (Size){480, 400}, add_level_plane);
}

const PackWorld *world_record(const Pack *pack)
{
    return pack_items(&ITEMS(PackAsset, &pack->assets)->record);
}

static int model_camera(int wanted, int view, int world)
{
    if (world < view)
        return -((view - world) / 2);
    return wanted < 0 ? 0 : wanted > world - view ? world - view : wanted;
}

void model_move_to(ViewModel *model, Point camera)
{
    model->camera.x = model_camera(camera.x, model->size.width, model->world->width);
    model->camera.y = model_camera(camera.y, model->size.height, model->world->height);
}

/* The plane's pixel along one axis, or -1. */
static int plane_position(int in_world, int from_origin, int32_t parallax, int extent, bool repeats)
{
    const int position = in_world - (int)floor((1 - parallax / 65536.0) * from_origin);
    if (repeats && extent > 0)
        return (position % extent + extent) % extent;
    return position >= 0 && position < extent ? position : -1;
}

static uint32_t model_id(const ViewModel *model, const PackPlane *plane, int column, int row)
{
    const uint32_t id = ITEMS(uint16_t, &plane->grid)[row * plane->columns + column];
    if (id <= plane->still_count)
        return id;
    const PackAnimation *animation =
        &ITEMS(PackAnimation, &plane->animations)[id - plane->still_count - 1];
    const PackList *timing = &ITEMS(PackList, &model->world->timings)[animation->timing];
    const uint32_t *ends = pack_items(timing);
    const uint32_t phase = model->ticks * 1000 / TICKS_PER_SECOND % ends[timing->count - 1];
    uint32_t ended = 0;
    for (uint32_t i = 0; i < timing->count; i++)
        ended += ends[i] <= phase;
    return ITEMS(uint16_t, &plane->steps)[animation->first_step + ended];
}

uint8_t model_pixel(const ViewModel *model, int x, int y, bool background_only)
{
    const PackWorld *world = model->world;
    const Point at = {model->camera.x + x, model->camera.y + y};
    const Point away = {model->camera.x + model->size.width / 2 - world->parallax_origin_x,
                        model->camera.y + model->size.height / 2 - world->parallax_origin_y};
    uint8_t colour = (uint8_t)world->background;
    if (at.x < 0 || at.x >= world->width || at.y < 0 || at.y >= world->height)
        return colour;
    for (uint32_t i = 0; i < world->planes.count; i++) {
        const PackPlane *plane = &ITEMS(PackPlane, &world->planes)[i];
        const int width = plane->cell_width;
        const int height = plane->cell_height;
        if (background_only && plane->flags & PACK_PLANE_FOREGROUND)
            break;
        const int across =
            plane_position(at.x - plane->x, away.x, plane->parallax_x, plane->columns * width,
                           plane->flags & PACK_PLANE_REPEATS_X);
        const int down = plane_position(at.y - plane->y, away.y, plane->parallax_y,
                                        plane->rows * height, plane->flags & PACK_PLANE_REPEATS_Y);
        const int id =
            across < 0 || down < 0 ? 0 : (int)model_id(model, plane, across / width, down / height);
        if (id == 0)
            continue;
        const int index = ((id - 1) * height + down % height) * width + across % width;
        const uint8_t own = ITEMS(uint8_t, &plane->pixels)[index];
        if (own != 0 || id > (int)plane->partial_count)
            colour = own;
        if (id <= (int)plane->translucent_count)
            colour = model_blend(&plane->soft_alpha, index, colour);
    }
    return colour;
}
