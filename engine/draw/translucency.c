/* A table has 65,536 mixes to match, and searching the whole palette for each would take a 486 half
 * a minute. So colour space is cut into cubes, each with a list of the few colours that can be the
 * nearest to anything in it. */
#include "engine/draw/translucency.h"
#include "engine/base/platform.h"
#include "engine/draw/blitter/gather.h"
#include "engine/draw/dirty.h"
#include <string.h>

enum {
    DIFFERENCES = 2 * COLOUR_LEVEL_MAX + 1,
    CUBE_SIDE = 8,
    CUBES_ACROSS = (COLOUR_LEVEL_MAX + 1) / CUBE_SIDE,
    LISTED_MAX = 16 * 1024,
};

typedef struct {
    uint16_t first, count; /* in `listed`; a count of 0 until it is needed */
} Cube;

typedef struct {
    Palette palette;
    uint8_t lowest[PALETTE_SIZE]; /* for each index, the lowest one with the same colour */
    Cube cubes[CUBES_ACROSS][CUBES_ACROSS][CUBES_ACROSS];
    uint16_t listed[LISTED_MAX]; /* each cube's candidates, nearest first, as rank_of() */
    int listed_count;

    /* Indexed by a difference of levels plus COLOUR_LEVEL_MAX, since a 486 multiplies slowly. */
    int32_t squares[DIFFERENCES];
    int8_t moves[DIFFERENCES]; /* how far the level behind goes towards the one in front */
} Matcher;

static Colour as_shown(Colour colour)
{
    return (Colour){colour.red & COLOUR_LEVEL_MAX, colour.green & COLOUR_LEVEL_MAX,
                    colour.blue & COLOUR_LEVEL_MAX};
}

static void take_palette(Matcher *matcher, const Palette *palette)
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
    return (Cube){(uint16_t)first, (uint16_t)(matcher->listed_count - first)};
}

static uint8_t nearest(Matcher *matcher, Colour mix)
{
    Cube *cube = &matcher->cubes[mix.red / CUBE_SIDE][mix.green / CUBE_SIDE][mix.blue / CUBE_SIDE];
    if (cube->count == 0)
        *cube = list_cube(matcher, mix);
    const int32_t *red = matcher->squares + COLOUR_LEVEL_MAX - mix.red;
    const int32_t *green = matcher->squares + COLOUR_LEVEL_MAX - mix.green;
    const int32_t *blue = matcher->squares + COLOUR_LEVEL_MAX - mix.blue;
    const uint16_t *next = matcher->listed + cube->first;
    int best = INT32_MAX;
    for (const uint16_t *const end = next + cube->count; next != end && *next < best; next++) {
        const uint8_t index = (uint8_t)*next;
        const Colour *colour = &matcher->palette.colours[index];
        best = int_min(
            best, rank_of(red[colour->red] + green[colour->green] + blue[colour->blue], index));
    }
    return (uint8_t)best;
}

static void fill_row(Matcher *matcher, Colour front, uint8_t *row)
{
    const int8_t *moves = matcher->moves + COLOUR_LEVEL_MAX;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        const Colour behind = matcher->palette.colours[i];
        const Colour mix = {(uint8_t)(behind.red + moves[front.red - behind.red]),
                            (uint8_t)(behind.green + moves[front.green - behind.green]),
                            (uint8_t)(behind.blue + moves[front.blue - behind.blue])};
        row[i] = matcher->lowest[i] < i ? row[matcher->lowest[i]] : nearest(matcher, mix);
    }
}

/* To find the blended pixels of a test that has failed, the command writes a colour over the dash,
 * and every mix becomes that colour (tools/image/blend_marks.h). */
char translucency_marker[2] = "-";

const Translucency *translucency_new(const Palette *palette, Fixed opacity)
{
    Matcher matcher = {0};
    take_palette(&matcher, palette);
    for (int i = 0; i < DIFFERENCES; i++) {
        const int difference = i - COLOUR_LEVEL_MAX;
        matcher.squares[i] = difference * difference;
        matcher.moves[i] =
            (int8_t)fixed_to_int(difference * int_clamp(opacity, 0, FIXED_ONE) + FIXED_ONE / 2);
    }
    Translucency *translucency = memory_alloc(sizeof(Translucency));
    for (int i = 0; i < PALETTE_SIZE; i++) {
        uint8_t *row = (uint8_t *)translucency_row(translucency, (uint8_t)i);
        if (translucency_marker[0] != '-')
            memset(row, translucency_marker[0], PALETTE_SIZE);
        else if (matcher.lowest[i] < i)
            memcpy(row, translucency_row(translucency, matcher.lowest[i]), PALETTE_SIZE);
        else
            fill_row(&matcher, matcher.palette.colours[i], row);
        translucency->table[i] = (uint8_t)i;
    }
    return translucency;
}

/* Does the columns from `x` in whole steps of `step` pixels, and returns where it stopped. */
ALWAYS_INLINE int fill_in_steps(const Surface *box, const uint8_t *table, int x, int step)
{
    const int width = (box->width - x) & -step;
    if (width == 0)
        return x;
    const int gap = box->pitch - width;
    uint8_t *next = box->pixels + x;
    for (int rows = box->height; rows > 0; rows--, next += gap) {
        const uint8_t *const end = next + width;
        do {
            if (step == 1)
                *next = table[*next];
            UNROLL(8)
            for (int i = 0; i + WORD_SIZE <= step; i += WORD_SIZE)
                word_write(next + i, word_look_up(next + i, table));
            next += step;
            KEEP_IN(EDI, next);
            KEEP_IN(ESI, table);
        } while (next != end);
    }
    return x + width;
}

void surface_fill_translucent(const Surface *target, Rect area, uint8_t colour,
                              const Translucency *translucency)
{
    const Rect part = rect_intersect(area, surface_bounds(target));
    if (rect_is_empty(part))
        return;
    const uint8_t *table = translucency_row(translucency, colour);
    const Surface box = surface_to_draw(target, part);
    int x = fill_in_steps(&box, table, 0, 8 * WORD_SIZE);
    x = fill_in_steps(&box, table, x, WORD_SIZE);
    fill_in_steps(&box, table, x, 1);
}
