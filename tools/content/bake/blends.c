/* Finds the colours that a world's translucent pixels make, so that the palette can hold them.
 *
 * The world is cut into squares. Those with a translucent cell are drawn in full colour, from
 * random cameras and at random times, since parallax and animation change what lies behind what. In
 * a large world only a sample of the pixels is drawn. */
#include "tools/content/bake/baked.h"

#include "engine/draw/clip.h"
#include "tools/content/bake/layout.h"
#include "tools/content/palette/blending.h"
#include <math.h>
#include <tileboot/fixed.h>
#include <tileboot/random.h>

enum {
    LEAST_SIDE = 8,
    MOST_PROBES = 1 << 22,  /* squares, times planes */
    MOST_LOOKUPS = 1 << 21, /* pixels, times planes */
    LEAST_ROUNDS = 2,       /* the first is at time 0 */
    MOST_ROUNDS = 16,
    LATEST_MILLISECOND = 1 << 24,
};

static const Size usual_view = {320, 200};

typedef struct {
    Point corner;
    Point away; /* the view's centre, from the parallax origin */
} Square;

typedef struct {
    Blending *blending;
    GArray *shown, *covered; /* Rgb666: see WorldBlends */
    Colours *settled;        /* if it is not NULL, `error` is the sum of the errors of `shown` */
    double error;
} Found;

static const BakedPlane *plane_at(const BakedWorld *world, guint index)
{
    return world->planes->pdata[index];
}

/* The id of the cell that a plane shows at the world's pixel `at`. That point is changed to be
 * measured from the cell's corner. */
static uint32_t cell_at(const BakedPlane *plane, Point away, Point *at)
{
    const PackPlane *header = &plane->header;
    const Size size = {header->columns * header->cell_width, header->rows * header->cell_height};
    int x = at->x - header->x - fixed_multiply(FIXED_ONE - header->parallax_x, away.x);
    int y = at->y - header->y - fixed_multiply(FIXED_ONE - header->parallax_y, away.y);
    x = header->flags & PACK_PLANE_REPEATS_X ? floor_modulo(x, size.width) : x;
    y = header->flags & PACK_PLANE_REPEATS_Y ? floor_modulo(y, size.height) : y;
    if (x < 0 || y < 0 || x >= size.width || y >= size.height)
        return 0;
    *at = (Point){x % header->cell_width, y % header->cell_height};
    return plane
        ->grid[(ptrdiff_t)(y / header->cell_height) * header->columns + x / header->cell_width];
}

/* What a plane shows at the world's pixel `at`. */
static Pixel pixel_at(const BakedWorld *world, const BakedPlane *plane, Point away, Point at,
                      uint32_t milliseconds)
{
    uint32_t id = cell_at(plane, away, &at);
    if (id > plane->cells->len) {
        const PackAnimation animation =
            g_array_index(plane->animations, PackAnimation, id - plane->cells->len - 1);
        const guint step = timing_step_at(world->timings->pdata[animation.timing], milliseconds);
        id = g_array_index(plane->steps, uint16_t, animation.first_step + step);
    }
    if (id == 0)
        return PIXEL_CLEAR;
    const Art cell = g_array_index(plane->cells, Art, id - 1);
    return cell.pixels[at.y * plane->header.cell_width + at.x];
}

static bool may_be_translucent(const BakedWorld *world, Square square, int side)
{
    for (guint i = 0; i < world->planes->len; i++) {
        const BakedPlane *plane = plane_at(world, i);
        for (int corner = 0; plane->header.translucent_count > 0 && corner < 4; corner++) {
            Point at = {square.corner.x + corner % 2 * (side - 1),
                        square.corner.y + corner / 2 * (side - 1)};
            const uint32_t id = cell_at(plane, square.away, &at);
            if (id > 0 && (id <= plane->header.translucent_count || id > plane->cells->len))
                return true;
        }
    }
    return false;
}

/* Along one axis, the centre of a random view that shows `position`. */
static int any_centre(Random *random, int position, int view, int world)
{
    const int centre = position + random_between(random, -view / 2, view / 2);
    return world <= view ? world / 2 : int_clamp(centre, view / 2, world - view / 2);
}

static GArray *list_squares(const BakedWorld *world, int side, Random *random)
{
    const Rect canvas = world->canvas;
    const Point origin = {layout_round(world->map->parallax_origin.x) - canvas.x,
                          layout_round(world->map->parallax_origin.y) - canvas.y};
    GArray *squares = g_array_new(false, false, sizeof(Square));
    for (int y = 0; y < canvas.height; y += side) {
        for (int x = 0; x < canvas.width; x += side) {
            Square square = {.corner = {x, y}};
            square.away.x = any_centre(random, x, usual_view.width, canvas.width) - origin.x;
            square.away.y = any_centre(random, y, usual_view.height, canvas.height) - origin.y;
            if (may_be_translucent(world, square, side))
                g_array_append_val(squares, square);
        }
    }
    return squares;
}

static void add_blends_at(Found *found, const BakedWorld *world, Point away, Point at,
                          uint32_t milliseconds)
{
    const guint first_covered = found->covered->len;
    Rgb666 colour = world->background;
    uint32_t rgb = 0; /* `colour` at 8 bits a channel, once it is a blend */
    bool is_blend = false;
    uint8_t index = found->settled ? colours_index_over(found->settled, colour, 0) : 0;
    for (guint i = 0; i < world->planes->len; i++) {
        const Pixel pixel = pixel_at(world, plane_at(world, i), away, at, milliseconds);
        if (found->settled)
            index = colours_index_over(found->settled, pixel, index);
        if (pixel_is_translucent(pixel)) {
            if (is_blend) {
                g_array_append_val(found->covered, colour);
                if (!found->settled)
                    blending_remember(found->blending, &(uint32_t){rgb | ARGB_OPAQUE}, 1);
            } else {
                rgb = blending_rgb_of(found->blending, colour);
            }
            rgb = blending_rgb_through(found->blending, pixel, rgb);
            colour = rgb666_from_rgb(rgb);
            is_blend = true;
        } else if (pixel_is_opaque(pixel)) {
            colour = pixel;
            is_blend = false;
            if (found->covered->len > first_covered)
                g_array_set_size(found->covered, first_covered);
        }
    }
    if (is_blend)
        g_array_append_val(found->shown, colour);
    if (is_blend && found->settled)
        found->error += colours_error_of(found->settled, colour, index);
}

/* Draws one in every `stride` pixels of the squares. */
static void sample(Found *found, const BakedWorld *world, const GArray *squares, int side,
                   int stride, Random *random, bool at_start)
{
    const uint64_t area = (uint64_t)side * (uint64_t)side;
    for (uint64_t next = 0; next < squares->len * area;
         next += (uint64_t)random_between(random, 1, 2 * stride - 1)) {
        const Square square = g_array_index(squares, Square, next / area);
        const Point at = {square.corner.x + (int)(next % area % (uint64_t)side),
                          square.corner.y + (int)(next % area / (uint64_t)side)};
        const int time = at_start ? 0 : random_between(random, 0, LATEST_MILLISECOND);
        if (at.x < world->canvas.width && at.y < world->canvas.height)
            add_blends_at(found, world, square.away, at, (uint32_t)time);
    }
}

/* Whether it looks the same from every camera and at every time. */
static bool is_still(const BakedWorld *world)
{
    for (guint i = 0; i < world->planes->len; i++) {
        const BakedPlane *plane = plane_at(world, i);
        if (plane->animations->len > 0 || plane->header.parallax_x != FIXED_ONE ||
            plane->header.parallax_y != FIXED_ONE)
            return false;
    }
    return true;
}

static Art art_of(const GArray *colours)
{
    return (Art){(const Pixel *)(void *)colours->data, colours->len, false};
}

static Found found_new(Job *job, Colours *settled)
{
    return (Found){blending_of(job), job_array(job, sizeof(Rgb666)), job_array(job, sizeof(Rgb666)),
                   settled, 0};
}

/* `effort`, up to 1, scales the limits on the work. Returns WorldBlends.share. */
static double find_blends(Found *found, const BakedWorld *world, double effort)
{
    const double planes = world->planes->len;
    const double area = (double)world->canvas.width * world->canvas.height;
    const int side =
        MAX(LEAST_SIDE, (int)ceil(sqrt(area * planes * LIMIT_DIVISOR / (MOST_PROBES * effort))));
    Random random = {1};
    g_autoptr(GArray) squares = list_squares(world, side, &random);
    const double pixels = MAX((double)squares->len * side * side, 1);
    const double coverings = MOST_LOOKUPS * effort / (pixels * planes * LIMIT_DIVISOR);
    const int rounds = is_still(world) ? 1 : (int)CLAMP(coverings, LEAST_ROUNDS, MOST_ROUNDS);
    const int stride = (int)MIN(ceil(rounds / coverings), 1 << 29);
    for (int round = 0; round < rounds; round++)
        sample(found, world, squares, side, stride, &random, round == 0);
    return MIN((double)found->shown->len * stride / rounds / area, 1);
}

WorldBlends bake_blends(Job *job, const BakedWorld *world)
{
    Found found = found_new(job, NULL);
    const double share = find_blends(&found, world, 1);
    return (WorldBlends){art_of(found.shown), art_of(found.covered), share};
}

double bake_blend_error(const BakedWorld *world, Colours *settled)
{
    Found found = found_new(settled->job, settled);
    find_blends(&found, world, 1.0 / 8);
    return found.error / MAX(found.shown->len, 1);
}
