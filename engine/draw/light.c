/* Lights are added up in a mask, which has one sample for each cell of 4x2 pixels, and of which
 * only one row exists at a time. A cell in full light is left alone, and one in no light has a
 * single shade. Across any other, the brightness slopes from its own sample to the next, and an
 * ordered dither turns that into a shade for each pixel. */
#include "engine/draw/light.h"
#include "engine/base/platform.h"
#include "engine/draw/blitter/look_up.h"
#include "engine/draw/dirty.h"
#include "engine/draw/matcher.h"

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
    CELL_HEIGHT = 2,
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

/* One row of the mask, for one strip of the target. */
typedef struct {
    int x, y;                /* of its first sample, on the target; y is that of the lower row */
    int last;                /* the sample after the last cell */
    int first_lit, last_lit; /* outside these, every sample is `ambient` */
    uint32_t ambient;
    uint32_t samples[MASK_CELLS + 1];
} Mask;

/* Adds a light to the samples from `sample` on, in a direction and no further than `last`, and
 * returns where it stopped. It starts `across` pixels beyond the light, counted in the same
 * direction. */
ALWAYS_INLINE uint32_t *add_side(uint32_t *sample, const uint32_t *last, int direction, int across,
                                 int down, int scale)
{
    int square = (across * across + down * down) * scale;
    int growth = (2 * across + CELL_WIDTH) * CELL_WIDTH * scale;
    const int acceleration = 2 * CELL_WIDTH * CELL_WIDTH * scale;
    for (; square < RIM; sample += direction) {
        *sample = (uint32_t)int_min((int)*sample + falloff[square >> (RIM_BITS - FALLOFF_BITS)],
                                    SAMPLE_FULL);
        if (sample == last)
            break;
        square += growth;
        growth += acceleration;
    }
    return sample;
}

static void add_light(Mask *mask, const RoundLight *light)
{
    const int radius = int_min(light->radius, LIGHT_RADIUS_MAX);
    if (radius < LIGHT_RADIUS_MIN || light->at.y <= mask->y - radius ||
        light->at.y >= mask->y + radius || light->at.x <= mask->x - radius ||
        light->at.x >= mask->x + mask->last * CELL_WIDTH + radius)
        return;
    const int scale = RIM / (radius * radius);
    const int x = light->at.x - mask->x, down = light->at.y - mask->y;
    const int left = x < 0 ? -1 : int_min(x / CELL_WIDTH, mask->last), right = left + 1;
    uint32_t *const samples = mask->samples;
    int first = 0, last = mask->last;
    if (left >= 0)
        first = (int)(add_side(samples + left, samples, -1, x - left * CELL_WIDTH, down, scale) -
                      samples);
    if (right <= last)
        last = (int)(add_side(samples + right, samples + last, 1, right * CELL_WIDTH - x, down,
                              scale) -
                     samples);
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

ALWAYS_INLINE uint32_t slope_of(const uint32_t *sample)
{
    return slopes_down[sample[0]] + slopes_up[sample[1]];
}

/* Shades whole cells from `sample` on, as far as `end` or a cell that is not lit. */
NEVER_INLINE FAST_CALL const uint32_t *shade_lit_cells(const Mask *mask, const uint32_t *sample,
                                                       const uint32_t *end, uint8_t *pixels,
                                                       int pitch, const uint8_t *table)
{
    const uint32_t *const dither = &dithers[(mask->y - 1) & 2];
    const uint32_t upper = dither[0], lower = dither[1];
    const uint32_t unlit = word_of((uint8_t)(mask->ambient * CELL_WIDTH));
    for (; sample != end; sample++, pixels += CELL_WIDTH) {
        const uint32_t slope = slope_of(sample);
        if (slope == word_of(SAMPLE_FULL * CELL_WIDTH))
            continue;
        if (slope == unlit)
            break;
        shade_word(pixels, dithered(slope, upper), table);
        shade_word(pixels + pitch, dithered(slope, lower), table);
    }
    return sample;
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
        const uint32_t slope = slope_of(&mask->samples[x / CELL_WIDTH]);
        for (int y = 0; y < strip->height; y++) {
            const uint32_t four = dithered(slope, dithers[(mask->y - 1 + y) & 3]);
            uint8_t *pixel = pixel_address(strip, x, y);
            *pixel = shades->table[(uint8_t)(four >> x % CELL_WIDTH * 8)][*pixel];
        }
    }
}

/* `strip` is the pixels of the mask's row of cells. */
static void shade_strip(const Surface *strip, const Mask *mask, const ShadeTable *shades)
{
    const uint32_t *const samples = mask->samples;
    const int unlit_shade = (int)mask->ambient / SAMPLE_STEPS;
    const int whole_cells = strip->height == CELL_HEIGHT ? strip->width / CELL_WIDTH : 0;
    const int end = int_min(mask->last_lit + 1, whole_cells);
    int done = 0;
    for (int cell = int_max(mask->first_lit - 1, 0); cell < end; cell++) {
        if (samples[cell] + samples[cell + 1] == 2 * mask->ambient)
            continue;
        shade_evenly(strip, done * CELL_WIDTH, cell * CELL_WIDTH, shades, unlit_shade);
        done = cell = (int)(shade_lit_cells(mask, samples + cell, samples + end,
                                            pixel_address(strip, cell * CELL_WIDTH, 0),
                                            strip->pitch, (const uint8_t *)shades->table) -
                            samples);
    }
    shade_evenly(strip, done * CELL_WIDTH, whole_cells * CELL_WIDTH, shades, unlit_shade);
    shade_cut_cells(strip, whole_cells * CELL_WIDTH, mask, shades);
}

static void fill_samples(Mask *mask, int first, int last)
{
    const uint32_t ambient = mask->ambient;
    for (int i = first; i <= last; i++)
        mask->samples[i] = ambient;
}

void surface_shade(const Surface *target, const ShadeTable *shades, Fixed darkness,
                   const RoundLight *lights, int count)
{
    const int unlit_shade =
        SHADE_FULL - fixed_to_int(int_clamp(darkness, 0, FIXED_ONE) * SHADE_FULL + FIXED_ONE / 2);
    if (unlit_shade == SHADE_FULL || rect_is_empty(surface_bounds(target)))
        return;
    const Surface whole = surface_to_draw(target, surface_bounds(target));
    Mask mask = {.ambient = (uint32_t)unlit_shade * SAMPLE_STEPS};
    fill_samples(&mask, 0, MASK_CELLS);
    Surface strip = whole;
    for (mask.x = 0; mask.x < whole.width; mask.x += strip.width) {
        strip.width = int_min(whole.width - mask.x, MASK_CELLS * CELL_WIDTH);
        mask.last = (strip.width + CELL_WIDTH - 1) / CELL_WIDTH;
        for (int y = 0; y < whole.height; y += CELL_HEIGHT) {
            strip.pixels = pixel_address(&whole, mask.x, y);
            strip.height = int_min(whole.height - y, CELL_HEIGHT);
            mask.y = y + 1;
            mask.first_lit = mask.last + 1;
            mask.last_lit = -1;
            for (int i = 0; i < count; i++)
                add_light(&mask, &lights[i]);
            shade_strip(&strip, &mask, shades);
            fill_samples(&mask, mask.first_lit, mask.last_lit);
        }
    }
}
