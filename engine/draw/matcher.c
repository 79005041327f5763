/* A table has 65,536 mixes to match, and searching the whole palette for each would take a 486 half
 * a minute. So colour space is cut into cubes, each with a list of the few colours that can be the
 * nearest to anything in it. */
#include "engine/draw/matcher.h"
#include "engine/base/colour.h"
#include "engine/base/compiler.h"
#include <string.h>
#include <tileboot/geometry.h>

static Colour as_shown(Colour colour)
{
    return (Colour){colour.red & COLOUR_LEVEL_MAX, colour.green & COLOUR_LEVEL_MAX,
                    colour.blue & COLOUR_LEVEL_MAX};
}

void matcher_start(Matcher *matcher, const Palette *palette)
{
    Colour *colours = matcher->palette.colours;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        const Colour colour = colours[i] = as_shown(palette->colours[i]);
        int same = 0;
        while (colours[same].red != colour.red || colours[same].green != colour.green ||
               colours[same].blue != colour.blue)
            same++;
        matcher->lowest[i] = (uint8_t)same;
    }
    for (int i = 0; i < DIFFERENCES; i++)
        matcher->squares[i] = (i - COLOUR_LEVEL_MAX) * (i - COLOUR_LEVEL_MAX);
}

void matcher_set_opacity(Matcher *matcher, Fixed opacity)
{
    for (int i = 0; i < DIFFERENCES; i++)
        matcher->moves[i] = (int8_t)fixed_to_int(
            (i - COLOUR_LEVEL_MAX) * int_clamp(opacity, 0, FIXED_ONE) + FIXED_ONE / 2);
}

/* The square of a level's distance to the near or the far side of a cube. */
ALWAYS_INLINE int square_to(const Matcher *matcher, int level, int in_cube, bool far)
{
    const int past_start = level - (in_cube & -CUBE_SIDE);
    const int before_end = CUBE_SIDE - 1 - past_start;
    const int distance =
        far ? int_max(past_start, before_end) : int_min(int_min(past_start, before_end), 0);
    return matcher->squares[COLOUR_LEVEL_MAX + distance];
}

ALWAYS_INLINE int distance_to(const Matcher *matcher, int index, Colour in_cube, bool far)
{
    const Colour *colour = &matcher->palette.colours[index];
    return square_to(matcher, colour->red, in_cube.red, far) +
           square_to(matcher, colour->green, in_cube.green, far) +
           square_to(matcher, colour->blue, in_cube.blue, far);
}

/* A key that sorts colours by distance, and then by index. The index is its lowest byte. */
ALWAYS_INLINE int rank_of(int distance, int index)
{
    return distance * PALETTE_SIZE + index;
}

/* Lists a cube's candidates. Some colour is within `limit` of every point in the cube, so a colour
 * that is further than that from all of them can never be the nearest. */
NEVER_INLINE Cube list_cube(Matcher *matcher, Colour in_cube)
{
    if (matcher->listed_count > LISTED_MAX - PALETTE_SIZE) {
        memset(matcher->cubes, 0, sizeof matcher->cubes);
        matcher->listed_count = 0;
    }
    int limit = INT32_MAX;
    for (int i = 0; i < PALETTE_SIZE; i++)
        if (matcher->lowest[i] == i)
            limit = int_min(limit, distance_to(matcher, i, in_cube, true));
    const int first = matcher->listed_count;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        const int least =
            matcher->lowest[i] == i ? distance_to(matcher, i, in_cube, false) : INT32_MAX;
        if (least > limit)
            continue;
        const uint16_t rank = (uint16_t)rank_of(int_min(least, UINT8_MAX), i);
        int place = matcher->listed_count++;
        for (; place > first && matcher->listed[place - 1] > rank; place--)
            matcher->listed[place] = matcher->listed[place - 1];
        matcher->listed[place] = rank;
    }
    return (Cube){(uint16_t)first, (uint16_t)(matcher->listed_count - first), (uint16_t)limit};
}

/* The lower of `best` and the rank of `index`, by blend_distance(). */
ALWAYS_INLINE int better_rank(const Matcher *matcher, Colour mix, int hue_weight, int index,
                              int best)
{
    const int32_t *squares = matcher->squares + COLOUR_LEVEL_MAX;
    const Colour *colour = &matcher->palette.colours[index];
    const int red = colour->red - mix.red, green = colour->green - mix.green,
              blue = colour->blue - mix.blue;
    const int distance = squares[red] + squares[green] + squares[blue];
    if (rank_of(distance, index) >= best)
        return best;
    return int_min(best, rank_of(distance + hue_weight * tint_of(red, green, blue), index));
}

static uint8_t nearest(Matcher *matcher, Colour mix)
{
    Cube *cube = &matcher->cubes[mix.red / CUBE_SIDE][mix.green / CUBE_SIDE][mix.blue / CUBE_SIDE];
    if (cube->count == 0)
        *cube = list_cube(matcher, mix);
    const int hue_weight = hue_weight_of(mix);
    const uint16_t *next = matcher->listed + cube->first;
    int best = INT32_MAX;
    for (const uint16_t *const end = next + cube->count; next != end && *next < best; next++)
        best = better_rank(matcher, mix, hue_weight, (uint8_t)*next, best);

    /* If all the near colours have the wrong hue, a far one may be better. */
    if (best > rank_of(cube->reach, UINT8_MAX))
        for (int i = 0; i < PALETTE_SIZE; i++)
            if (matcher->lowest[i] == i)
                best = better_rank(matcher, mix, hue_weight, i, best);
    return (uint8_t)best;
}

/* To find the blended pixels of a test that has failed, the command writes a colour over the dash,
 * and every mix becomes that colour (tools/image/blend_marks.h). */
char translucency_marker[2] = "-";

void matcher_fill_row(Matcher *matcher, Colour front, uint8_t row[PALETTE_SIZE])
{
    if (translucency_marker[0] != '-') {
        memset(row, translucency_marker[0], PALETTE_SIZE);
        return;
    }
    const int8_t *moves = matcher->moves + COLOUR_LEVEL_MAX;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        const Colour behind = matcher->palette.colours[i];
        const Colour mix = {(uint8_t)(behind.red + moves[front.red - behind.red]),
                            (uint8_t)(behind.green + moves[front.green - behind.green]),
                            (uint8_t)(behind.blue + moves[front.blue - behind.blue])};
        row[i] = matcher->lowest[i] < i ? row[matcher->lowest[i]] : nearest(matcher, mix);
    }
}
