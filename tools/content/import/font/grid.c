/* See grid.h.
 *
 * Real pixel fonts are seldom exact. Coordinates are rounded to the font's units, squares may be
 * fattened so that they overlap, and the grid may be off the origin, by a different amount in each
 * glyph. So each likely size is tried on the letters, and judged by how near to its lines their
 * corners lie. */
#include "tools/content/import/font/grid.h"

#include "formats/pack_typeface.h"
#include <complex.h>
#include <math.h>
#include <stdlib.h>

enum { SMALLEST_SIZE = 4, LARGEST_SIZE = 64, SUBPIXELS = 64 };

/* As many as ASCII has letters and digits. Other glyphs are often left over from another font. */
enum { SAMPLED_GLYPHS = 62 };

/* A corner that is farther from the grid's lines than this part of a square is a stray. */
static const double farthest_from_line = 0.15;
static const double most_strays = 0.02, least_square_corners = 0.9;

/* Sizes that are within this ratio are two guesses at one grid. */
static const double same_grid_ratio = 1.2;

typedef struct {
    FT_Vector *points;
    int count;
} Corners;

typedef struct {
    FontGrid grid;
    double error; /* the sum of the corners' distances from its lines */
} Fit;

static double off_line(double squares)
{
    return squares - round(squares);
}

/* A coordinate's place between two lines is like an angle, so places are averaged as angles are. */
static double complex as_turn(double squares)
{
    return cexp(2 * G_PI * I * squares);
}

static GridOffset mean_of_turns(double complex x, double complex y)
{
    return (GridOffset){carg(x) / (2 * G_PI), carg(y) / (2 * G_PI)};
}

static GridOffset offset_of(Corners corners, double squares_per_unit)
{
    double complex x = 0, y = 0;
    for (int i = 0; i < corners.count; i++) {
        x += as_turn((double)corners.points[i].x * squares_per_unit);
        y += as_turn((double)corners.points[i].y * squares_per_unit);
    }
    return mean_of_turns(x, y);
}

static double distance_from_lines(FT_Vector corner, double squares_per_unit, GridOffset offset)
{
    return fmax(fabs(off_line((double)corner.x * squares_per_unit - offset.x)),
                fabs(off_line((double)corner.y * squares_per_unit - offset.y)));
}

/* Its size is 0 if too many corners are strays. */
static Fit fit_of(const GArray *sample, double size, int units_per_em)
{
    const double squares_per_unit = size / units_per_em;
    double complex x = 0, y = 0;
    double error = 0, strays = 0, count = 0;
    for (guint glyph = 0; glyph < sample->len; glyph++) {
        const Corners corners = g_array_index(sample, Corners, glyph);
        const GridOffset offset = offset_of(corners, squares_per_unit);
        x += as_turn(offset.x);
        y += as_turn(offset.y);
        count += corners.count;
        for (const FT_Vector *at = corners.points; at < corners.points + corners.count; at++) {
            const double distance = distance_from_lines(*at, squares_per_unit, offset);
            error += distance;
            strays += distance > farthest_from_line;
        }
    }
    return (Fit){{strays <= count * most_strays ? size : 0, mean_of_turns(x, y)}, error};
}

/* A finer grid fits whatever a coarser one does, so the coarsest is the font's. */
static Fit better_fit(Fit best, Fit other)
{
    if (other.grid.size == 0 || best.grid.size == 0)
        return other.grid.size == 0 ? best : other;
    if (fmax(other.grid.size / best.grid.size, best.grid.size / other.grid.size) > same_grid_ratio)
        return other.grid.size < best.grid.size ? other : best;
    return other.error < best.error ? other : best;
}

static void clear_corners(void *corners)
{
    g_free(((Corners *)corners)->points);
}

static void sample_glyphs(GArray *sample, FT_Face face, const GArray *glyphs, bool only_letters)
{
    for (guint i = 0, tried = 0; i < glyphs->len && tried < SAMPLED_GLYPHS; i++) {
        const MappedGlyph mapped = g_array_index(glyphs, MappedGlyph, i);
        if (only_letters && !g_unichar_isalnum(mapped.code))
            continue;
        tried++;
        const FT_Outline *outline = &face->glyph->outline;
        if (FT_Load_Glyph(face, mapped.number, FT_LOAD_NO_SCALE) != 0 || outline->n_points <= 0)
            continue;
        const Corners corners = {
            g_memdup2(outline->points, (size_t)outline->n_points * sizeof(FT_Vector)),
            outline->n_points};
        g_array_append_val(sample, corners);
    }
}

/* The length of the side between two corners; -1 unless it is about upright or level. */
static FT_Pos side_between(FT_Vector a, FT_Vector b)
{
    enum { STEEPNESS = 8 };
    const FT_Pos across = labs(a.x - b.x), up = labs(a.y - b.y);
    return MIN(across, up) <= MAX(across, up) / STEEPNESS ? MAX(across, up) : -1;
}

/* The commonest length of a side, in the font's units; 0 if the glyphs are not made of squares. */
static FT_Pos commonest_side(const GArray *sample)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    FT_Pos commonest = 0;
    gsize most = 0;
    double square_corners = 0, all = 0;
    for (guint glyph = 0; glyph < sample->len; glyph++) {
        const Corners corners = g_array_index(sample, Corners, glyph);
        FT_Pos earlier = -1;
        for (int i = 0; i < corners.count; i++, all++) {
            /* A corner counts as square if either of its sides is upright or level, since the
             * "side" after a contour's last point really leads to the next contour. */
            const FT_Pos side =
                side_between(corners.points[i], corners.points[(i + 1) % corners.count]);
            square_corners += side >= 0 || earlier >= 0;
            earlier = side;
            void *key = GSIZE_TO_POINTER(side);
            const gsize seen = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, key)) + 1;
            g_hash_table_insert(counts, key, GSIZE_TO_POINTER(seen));
            if (side > 0 && seen > most) {
                commonest = side;
                most = seen;
            }
        }
    }
    return square_corners >= all * least_square_corners ? commonest : 0;
}

FontGrid font_grid_find(FT_Face face, const GArray *glyphs)
{
    enum { LONGEST_COMMON_SIDE = 8 }; /* in squares */
    if (!FT_IS_SCALABLE(face) || face->units_per_EM == 0)
        return (FontGrid){0};
    g_autoptr(GArray) sample = g_array_new(false, false, sizeof(Corners));
    g_array_set_clear_func(sample, clear_corners);
    sample_glyphs(sample, face, glyphs, true);
    if (sample->len == 0)
        sample_glyphs(sample, face, glyphs, false);
    const FT_Pos side = commonest_side(sample);
    Fit best = {0};
    for (int size = SMALLEST_SIZE; size <= LARGEST_SIZE && side > 0; size++)
        best = better_fit(best, fit_of(sample, size, face->units_per_EM));

    /* The em need not be a whole number of squares, but the commonest side is. */
    for (int squares = 1; squares <= LONGEST_COMMON_SIDE && side > 0; squares++) {
        const double size = (double)face->units_per_EM * squares / (double)side;
        if (size >= SMALLEST_SIZE && size <= LARGEST_SIZE)
            best = better_fit(best, fit_of(sample, size, face->units_per_EM));
    }
    return best.grid;
}

int font_grid_scale(FontGrid grid, int size)
{
    const long scale = grid.size > 0 ? lround(size / grid.size) : 0;
    const bool is_multiple =
        size == lround((double)scale * grid.size) || size == scale * lround(grid.size);
    return is_multiple ? (int)scale : 0;
}

/* What to take from a glyph's coordinates, in pixels, to put its lines between pixels. The font's
 * offset is rounded first, so that if it is near a half, every glyph moves the same way. */
static double shift_of(double font_offset, double glyph_offset, int scale)
{
    return off_line(scale * font_offset) + off_line(scale * off_line(glyph_offset - font_offset));
}

bool font_grid_draw(FT_Face face, FontGrid grid, int scale, uint32_t number)
{
    FT_GlyphSlot slot = face->glyph;
    if (FT_Load_Glyph(face, number, FT_LOAD_NO_SCALE) != 0)
        return false;
    const Corners corners = {slot->outline.points, slot->outline.n_points};
    const double squares_per_unit = grid.size / face->units_per_EM;
    const double pixels_per_unit = squares_per_unit * scale;
    const GridOffset offset = offset_of(corners, squares_per_unit);
    bool has_strays = false;
    for (FT_Vector *at = corners.points; at < corners.points + corners.count; at++) {
        has_strays |= distance_from_lines(*at, squares_per_unit, offset) > farthest_from_line;
        const double x = (double)at->x * pixels_per_unit - shift_of(grid.offset.x, offset.x, scale);
        const double y = (double)at->y * pixels_per_unit - shift_of(grid.offset.y, offset.y, scale);
        if (fmax(fabs(x), fabs(y)) > 2 * PACK_MAX_GLYPH_SIDE)
            return false;
        *at = (FT_Vector){lround(x * SUBPIXELS), lround(y * SUBPIXELS)};
    }
    slot->advance.x = lround((double)slot->advance.x * pixels_per_unit * SUBPIXELS);

    /* In greys, a pixel shows if half of it is covered, which is exact for squares. The other mode
     * adds pixels where a thin stroke would vanish, which suits a glyph that is off the grid. */
    return FT_Render_Glyph(slot, has_strays ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL) == 0;
}
