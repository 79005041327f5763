/* Finds the colours that a world's translucent pixels make, so that the palette can hold them. The
 * world is cut into squares, and those with a translucent cell are drawn in RGB666 colours, each
 * from its own camera and at its own time. Every pixel is drawn if there are few enough, and
 * otherwise a sample. */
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

static const BakedPlane *plane_at(const BakedWorld *world, guint index)
{
    return world->planes->pdata[index];
}

/* The id of the cell that a plane shows at the world's pixel `at`, which becomes the cell's. */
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

/* The plane's pixel at `at`; empty where there is no cell. */
static Art art_at(const BakedWorld *world, const BakedPlane *plane, Point away, Point at,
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
        return (Art){0};
    const Art cell = g_array_index(plane->cells, Art, id - 1);
    return (Art){&cell.pixels[at.y * plane->header.cell_width + at.x], 1, cell.keyed};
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

/* Along one axis, the centre of some view that shows `position`. */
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

static void add_blends_at(const Blending *blending, const BakedWorld *world, GArray *blends,
                          Point away, Point at, uint32_t milliseconds)
{
    const guint first = blends->len;
    Blend blend = {.behind = world->background};
    uint32_t rgb = 0;
    for (guint i = 0; i < world->planes->len; i++) {
        const Art pixel = art_at(world, plane_at(world, i), away, at, milliseconds);
        const Pixel colour = pixel.count > 0 ? *pixel.pixels : PIXEL_CLEAR;
        if (pixel_is_translucent(colour)) {
            if (blend.is_over_blend)
                g_array_index(blends, Blend, blends->len - 1).is_covered = true;
            else
                rgb = blending_rgb_of(blending, blend.behind);
            rgb = blending_rgb_through(blending, colour, rgb);
            blend.front = colour;
            blend.result = rgb666_from_rgb(rgb);
            g_array_append_val(blends, blend);
            blend = (Blend){.is_over_blend = true};
        } else if (colour != PIXEL_CLEAR) {
            blend = (Blend){.behind = colour, .is_keyed = pixel.keyed};
            if (blends->len > first)
                g_array_set_size(blends, first);
        }
    }
}

/* Draws one in every `stride` pixels of the squares. */
static void sample(const Blending *blending, const BakedWorld *world, const GArray *squares,
                   int side, int stride, Random *random, bool at_start, GArray *blends)
{
    const uint64_t area = (uint64_t)side * (uint64_t)side;
    for (uint64_t next = 0; next < squares->len * area;
         next += (uint64_t)random_between(random, 1, 2 * stride - 1)) {
        const Square square = g_array_index(squares, Square, next / area);
        const Point at = {square.corner.x + (int)(next % area % (uint64_t)side),
                          square.corner.y + (int)(next % area / (uint64_t)side)};
        const int time = at_start ? 0 : random_between(random, 0, LATEST_MILLISECOND);
        if (at.x < world->canvas.width && at.y < world->canvas.height)
            add_blends_at(blending, world, blends, square.away, at, (uint32_t)time);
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

WorldBlends bake_blends(Job *job, const BakedWorld *world)
{
    GArray *blends = job_array(job, sizeof(Blend));
    const double planes = world->planes->len;
    const double area = (double)world->canvas.width * world->canvas.height;
    const int side = MAX(LEAST_SIDE, (int)ceil(sqrt(area * planes * LIMIT_DIVISOR / MOST_PROBES)));
    Random random = {1};
    g_autoptr(GArray) squares = list_squares(world, side, &random);
    const double pixels = MAX((double)squares->len * side * side, 1);
    const double coverings = MOST_LOOKUPS / (pixels * planes * LIMIT_DIVISOR);
    const int rounds = is_still(world) ? 1 : (int)CLAMP(coverings, LEAST_ROUNDS, MOST_ROUNDS);
    const int stride = (int)MIN(ceil(rounds / coverings), 1 << 29);
    for (int round = 0; round < rounds; round++)
        sample(blending_of(job), world, squares, side, stride, &random, round == 0, blends);
    guint shown = 0;
    for (guint i = 0; i < blends->len; i++)
        shown += !g_array_index(blends, Blend, i).is_covered;
    return (WorldBlends){blends, shown, MIN((double)shown * stride / rounds / area, 1)};
}
