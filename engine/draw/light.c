/* Lights are added up in a mask, which has a sample at each corner of a grid of cells, 4x4 pixels
 * each. Only the samples of one row of cells exist at a time. A cell in full light is left alone,
 * and one in no light has a single shade. Across any other, the brightness slopes from corner to
 * corner, and an ordered dither turns that into a shade for each pixel. */
#include "engine/draw/light.h"
#include "engine/base/platform.h"
#include "engine/draw/blitter/look_up.h"
#include "engine/draw/dirty.h"
#include "engine/draw/matcher.h"

#include <string.h>

const ShadeTable *shade_table_new(const Palette *palette)
{
    Matcher matcher = {0};
    matcher_start(&matcher, palette);
    ShadeTable *shades = memory_alloc(sizeof(ShadeTable));
    for (int shade = SHADE_BLACK; shade < SHADE_FULL; shade++) {
        matcher_set_opacity(&matcher, FIXED_ONE - FIXED_ONE * shade / SHADE_FULL);
        matcher_fill_row(&matcher, (Colour){0}, shades->table[shade]);
    }
    for (int i = 0; i < PALETTE_SIZE; i++)
        shades->table[SHADE_FULL][i] = (uint8_t)i;
    return shades;
}

enum {
    CELL_WIDTH = WORD_SIZE,
    CELL_HEIGHT = 4,
    MASK_CELLS = 160, /* a wider target is done in strips */

    /* A sample counts quarters of a shade. Four of them plus the dither just fit in a byte. */
    SAMPLE_STEPS = 4,
    SAMPLE_FULL = SHADE_FULL * SAMPLE_STEPS,

    LIGHT_RADIUS_MIN = CELL_WIDTH,
    LIGHT_RADIUS_MAX = 2048,

    /* The square of a distance from a light is scaled so that the square of its radius is RIM. */
    RIM_BITS = 28,
    RIM = 1 << RIM_BITS,
    FALLOFF_BITS = 7,
    FALLOFF_SIZE = 1 << FALLOFF_BITS,
};

/* A light's sample, by the square of the distance: (1 - d^2)^2, made a quarter brighter so that the
 * middle is in full light. */
#define FALLOFF(i)                                                                                 \
    (SAMPLE_FULL * 5 / 4 * (FALLOFF_SIZE - (i)) * (FALLOFF_SIZE - (i)) >> 2 * FALLOFF_BITS)

/* A sample's share of the four pixels of the cell that it starts, a byte for each. */
#define SLOPE_DOWN(i) ((i)*0x01020304U)
#define SLOPE_UP(i)   ((i)*0x03020100U)

#define LIST_4(F, i)  F(i), F((i) + 1), F((i) + 2), F((i) + 3)
#define LIST_16(F, i) LIST_4(F, i), LIST_4(F, (i) + 4), LIST_4(F, (i) + 8), LIST_4(F, (i) + 12)
#define LIST_64(F, i)                                                                              \
    LIST_16(F, i), LIST_16(F, (i) + 16), LIST_16(F, (i) + 32), LIST_16(F, (i) + 48)

/* Tables, since a 486 multiplies slowly. */
static const uint8_t falloff[FALLOFF_SIZE] = {LIST_64(FALLOFF, 0), LIST_64(FALLOFF, 64)};
static const uint32_t slopes_down[] = {LIST_64(SLOPE_DOWN, 0)};
static const uint32_t slopes_up[] = {LIST_64(SLOPE_UP, 0)};

/* Bayer's 4x4 matrix, a word for each row. */
static const uint32_t dithers[] = {0x0A020800, 0x060E040C, 0x09010B03, 0x050D070F};

/* The samples at the ends of a cell's left side. */
typedef union {
    struct {
        uint8_t top, bottom;
    };
    uint16_t both;
} Side;

/* One row of cells, for one strip of the target. Lights are added to the bottom samples, which
 * become the next row's top ones. */
typedef struct {
    int x, y;                /* of the first bottom sample, on the target */
    int last;                /* the side after the last cell */
    int first_lit, last_lit; /* outside these, every side is `unlit` */
    Side unlit;
    Side sides[MASK_CELLS + 1];
} Mask;

/* Adds half of a light, from `side` on in a direction and no further than `last`, and returns where
 * it stopped. It starts `across` pixels beyond the light, counted in the same direction. */
ALWAYS_INLINE Side *add_half(Side *side, const Side *last, int direction, int across, int down,
                             int scale)
{
    int square = (across * across + down * down) * scale;
    int growth = (2 * across + CELL_WIDTH) * CELL_WIDTH * scale;
    const int acceleration = 2 * CELL_WIDTH * CELL_WIDTH * scale;
    for (; square < RIM; side += direction) {
        const int sum = side->bottom + falloff[square >> (RIM_BITS - FALLOFF_BITS)];
        side->bottom = (uint8_t)int_min(sum, SAMPLE_FULL);
        if (side == last)
            break;
        square += growth;
        growth += acceleration;
    }
    return side;
}

NEVER_INLINE void add_light(Mask *mask, const RoundLight *light)
{
    const int radius = int_min(light->radius, LIGHT_RADIUS_MAX);
    if (radius < LIGHT_RADIUS_MIN || light->at.y <= mask->y - radius ||
        light->at.y >= mask->y + radius || light->at.x <= mask->x - radius ||
        light->at.x >= mask->x + mask->last * CELL_WIDTH + radius)
        return;
    const int scale = RIM / (radius * radius);
    const int x = light->at.x - mask->x, down = light->at.y - mask->y;
    const int left = x < 0 ? -1 : int_min(x / CELL_WIDTH, mask->last), right = left + 1;
    Side *const sides = mask->sides;
    int first = 0, last = mask->last;
    if (left >= 0)
        first =
            (int)(add_half(sides + left, sides, -1, x - left * CELL_WIDTH, down, scale) - sides);
    if (right <= last)
        last = (int)(add_half(sides + right, sides + last, 1, right * CELL_WIDTH - x, down, scale) -
                     sides);
    mask->first_lit = int_min(mask->first_lit, first);
    mask->last_lit = int_max(mask->last_lit, last);
}

/* `shades_of_pixels` has a shade in each byte. */
ALWAYS_INLINE void shade_word(uint8_t *pixels, uint32_t shades_of_pixels, const uint8_t *table)
{
    KEEP_IN(EBX, shades_of_pixels);
    UNROLL(WORD_SIZE)
    for (int i = 0; i < WORD_SIZE; i++) {
        if (i == 2)
            shades_of_pixels >>= 16;
        const uint32_t index =
            word_with_byte(pixels[i], 1, (uint8_t)(shades_of_pixels >> i % 2 * 8));
        pixels[i] = table[index];
    }
}

ALWAYS_INLINE uint32_t dithered(uint32_t slope, uint32_t dither)
{
    return (slope + dither) >> 4 & word_of(SHADE_FULL);
}

/* The brightness across a cell's upper two rows, and across its lower two. */
typedef struct {
    uint32_t upper, lower;
} Slopes;

ALWAYS_INLINE Slopes slopes_of(const Side *side)
{
    const uint32_t top = slopes_down[side[0].top] + slopes_up[side[1].top];
    const uint32_t bottom = slopes_down[side[0].bottom] + slopes_up[side[1].bottom];
    return (Slopes){top, (top & bottom) + ((top ^ bottom) >> 1 & word_of(0x7F))}; /* bytes' means */
}

ALWAYS_INLINE bool is_even(const Side *side, Side as)
{
    return side[0].both == as.both && side[1].both == as.both;
}

/* Shades whole cells from `side` on, as far as `end` or a cell that is not lit. */
NEVER_INLINE FAST_CALL const Side *shade_lit_cells(Side unlit, const Side *side, const Side *end,
                                                   uint8_t *pixels, int pitch, const uint8_t *table)
{
    for (; side != end && !is_even(side, unlit); side++, pixels += CELL_WIDTH) {
        if (is_even(side, (Side){{SAMPLE_FULL, SAMPLE_FULL}}))
            continue;
        const Slopes slopes = slopes_of(side);
        uint8_t *row = pixels;
        UNROLL(CELL_HEIGHT)
        for (int y = 0; y < CELL_HEIGHT; y++, row += pitch) {
            IN_REGISTER(row);
            shade_word(row, dithered(y < 2 ? slopes.upper : slopes.lower, dithers[y]), table);
        }
    }
    return side;
}

/* Shades the columns of `strip` from `x` up to `end`, all alike. */
NEVER_INLINE void shade_evenly(const Surface *strip, int x, int end, const ShadeTable *shades,
                               int shade)
{
    if (x >= end)
        return;
    const Surface box = {strip->pixels + x, end - x, strip->height, .pitch = strip->pitch};
    if (shade == SHADE_BLACK)
        blitter_for(strip)->fill(box.pixels, box.pitch, box.width, box.height,
                                 shades->table[shade][0]);
    else
        look_up_box(&box, shades->table[shade]);
}

/* For the cells that the target's right or bottom edge cuts short. */
static void shade_cut_cells(const Surface *strip, int x, const Mask *mask, const ShadeTable *shades)
{
    for (; x < strip->width; x++) {
        const Slopes slopes = slopes_of(&mask->sides[x / CELL_WIDTH]);
        for (int y = 0; y < strip->height; y++) {
            const uint32_t four = dithered(y < 2 ? slopes.upper : slopes.lower, dithers[y]);
            uint8_t *pixel = pixel_address(strip, x, y);
            *pixel = shades->table[(uint8_t)(four >> x % CELL_WIDTH * 8)][*pixel];
        }
    }
}

/* `strip` is the pixels of the mask's row of cells. */
static void shade_strip(const Surface *strip, const Mask *mask, const ShadeTable *shades)
{
    const Side *const sides = mask->sides;
    const int unlit_shade = mask->unlit.top / SAMPLE_STEPS;
    const int whole_cells = strip->height == CELL_HEIGHT ? strip->width / CELL_WIDTH : 0;
    const int end = int_min(mask->last_lit + 1, whole_cells);
    int done = 0;
    for (int cell = int_max(mask->first_lit - 1, 0); cell < end; cell++) {
        if (is_even(sides + cell, mask->unlit))
            continue;
        shade_evenly(strip, done * CELL_WIDTH, cell * CELL_WIDTH, shades, unlit_shade);
        done = cell = (int)(shade_lit_cells(mask->unlit, sides + cell, sides + end,
                                            pixel_address(strip, cell * CELL_WIDTH, 0),
                                            strip->pitch, (const uint8_t *)shades->table) -
                            sides);
    }
    shade_evenly(strip, done * CELL_WIDTH, whole_cells * CELL_WIDTH, shades, unlit_shade);
    shade_cut_cells(strip, whole_cells * CELL_WIDTH, mask, shades);
}

/* Goes down to the row of cells whose bottom samples are at `y`. */
static void move_mask(Mask *mask, int y, const RoundLight *lights, int count)
{
    const Side unlit = mask->unlit;
    Side *first = mask->sides + mask->first_lit, *last = mask->sides + mask->last_lit;
    for (Side *side = first; side <= last; side++)
        *side = (Side){{side->bottom, unlit.bottom}};
    while (first <= last && first->both == unlit.both)
        first++;
    while (first < last && last->both == unlit.both)
        last--;
    mask->first_lit = first <= last ? (int)(first - mask->sides) : MASK_CELLS;
    mask->last_lit = first <= last ? (int)(last - mask->sides) : 0;
    mask->y = y;
    for (int i = 0; i < count; i++)
        add_light(mask, &lights[i]);
}

void surface_shade(const Surface *target, const ShadeTable *shades, Fixed darkness,
                   const RoundLight *lights, int count)
{
    const int unlit_shade =
        SHADE_FULL - fixed_to_int(int_clamp(darkness, 0, FIXED_ONE) * SHADE_FULL + FIXED_ONE / 2);
    if (unlit_shade == SHADE_FULL || rect_is_empty(surface_bounds(target)))
        return;
    const Surface whole = surface_to_draw(target, surface_bounds(target));
    const uint8_t ambient = (uint8_t)(unlit_shade * SAMPLE_STEPS);
    Surface strip = whole;
    for (int x = 0; x < whole.width; x += strip.width) {
        strip.width = int_min(whole.width - x, MASK_CELLS * CELL_WIDTH);
        Mask mask = {.x = x,
                     .last = (strip.width + CELL_WIDTH - 1) / CELL_WIDTH,
                     .unlit = {{ambient, ambient}}};
        memset(mask.sides, ambient, sizeof mask.sides);

        /* Samples lie a pixel down, since each serves two rows. */
        move_mask(&mask, 1, lights, count);
        for (int y = 0; y < whole.height; y += CELL_HEIGHT) {
            move_mask(&mask, y + 1 + CELL_HEIGHT, lights, count);
            strip.pixels = pixel_address(&whole, x, y);
            strip.height = int_min(whole.height - y, CELL_HEIGHT);
            shade_strip(&strip, &mask, shades);
        }
    }
}
