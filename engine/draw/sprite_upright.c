/* A sprite that is scaled but not turned. Every row takes the same columns, and a row that repeats
 * is fetched once. */
#include "engine/draw/blitter/gather.h"
#include "engine/draw/blitter/scale.h"
#include "engine/draw/clip.h"
#include "engine/draw/dirty.h"
#include "engine/draw/sprite_mapped.h"

enum { COLUMNS_AT_ONCE = 256, VECTORS_PAY_FROM = 40, FETCHED_MAX = 4096 };

/* For each tier, the scale from which fetching a repeated row only once is worth its tests. */
static const Fixed repeats_pay_from[] = {
    [TIER_BASE] = FIXED_ONE * 3 / 2, [TIER_SSE2] = FIXED_ONE * 2};

/* Along one axis: `count` pixels of the target, from `first`, show the sprite from `start`. Each
 * moves on by `step`. Those two are in 16.16. */
typedef struct {
    int first, count;
    Fixed start, step;
} Stretch;

/* The stretch of a sprite whose pivot is at the target's pixel 0. */
ALWAYS_INLINE Stretch stretch_new(int length, int pivot, Fixed step)
{
    Stretch stretch = {.start = step >> 1, .step = step};
    if (pivot != 0) {
        stretch.first = -floor_divide(pivot * FIXED_ONE, step);
        stretch.start += floor_modulo(pivot * FIXED_ONE, step);
        if (stretch.start >= step) {
            stretch.first--;
            stretch.start -= step;
        }
    }
    stretch.count = (length * FIXED_ONE - stretch.start + step - 1) / step;
    return stretch;
}

/* Turns it by half a turn about the pivot. */
ALWAYS_INLINE Stretch stretch_turned(Stretch stretch)
{
    return (Stretch){-stretch.first - stretch.count, stretch.count,
                     stretch.start + (stretch.count - 1) * stretch.step, -stretch.step};
}

ALWAYS_INLINE Stretch stretch_flipped(Stretch stretch, int length)
{
    return (Stretch){stretch.first, stretch.count, length * FIXED_ONE - 1 - stretch.start,
                     -stretch.step};
}

/* Moves the pivot to `at`, and clips to `limit` pixels. False if none is left. */
ALWAYS_INLINE bool stretch_place(Stretch *stretch, int at, int limit)
{
    const int first = stretch->first + at;
    stretch->first = int_max(first, 0);
    stretch->count = int_min(first + stretch->count, limit) - stretch->first;
    if (stretch->count <= 0)
        return false;
    if (first < 0)
        stretch->start -= first * stretch->step;
    return true;
}

/* Fills `count` rows of `pitch` bytes, which is a multiple of WORD_SIZE. */
NEVER_INLINE void fetch_rows(uint8_t *fetched, int pitch, int count, const Scaling *scaling,
                             const int *columns, Fixed v)
{
    const uint8_t *const source = scaling->source;
    const ptrdiff_t source_pitch = scaling->source_pitch;
    const Fixed step = scaling->step.y;
    for (int last = -1; count > 0; count--, v += step) {
        const uint8_t *const end = fetched + pitch;
        if (fixed_to_int(v) == last) {
            for (; fetched != end; fetched += WORD_SIZE)
                word_write(fetched, word_read(fetched - pitch));
            continue;
        }
        last = fixed_to_int(v);
        const uint8_t *row = source + last * source_pitch;
        for (const int *x = columns; fetched != end; fetched += WORD_SIZE, x += WORD_SIZE)
            /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): all `pitch` columns are set */
            word_write(fetched, word_gather(row, x[0], x[1], x[2], x[3]));
    }
}

/* Paints `width` columns of the box from `left`. `width` is at most COLUMNS_AT_ONCE. */
NEVER_INLINE void paint_columns(const Scaling *scaling, int left, int width, Paint paint)
{
    const Surface *box = &scaling->box;
    int columns[COLUMNS_AT_ONCE];
    _Alignas(WORD_SIZE) uint8_t fetched[FETCHED_MAX];
    const int pitch = (width + WORD_SIZE - 1) & -WORD_SIZE;
    for (int x = pitch - WORD_SIZE; x < pitch; x++)
        columns[x] = 0;
    Fixed u = scaling->start.x + left * scaling->step.x;
    for (int x = 0; x < width; x++, u += scaling->step.x)
        columns[x] = fixed_to_int(u);

    const int rows_at_once = pitch * box->height <= FETCHED_MAX ? box->height : FETCHED_MAX / pitch;
    for (int y = 0; y < box->height; y += rows_at_once) {
        const Block block = {.target = pixel_address(box, left, y),
                             .source = fetched,
                             .target_pitch = box->pitch,
                             .source_pitch = pitch,
                             .width = width,
                             .height = int_min(rows_at_once, box->height - y)};
        fetch_rows(fetched, pitch, block.height, scaling, columns,
                   scaling->start.y + y * scaling->step.y);
        if (paint_is_plain(paint))
            blitter_for(box)->overlay_keyed(&block);
        else
            paint_block(&block, paint, false);
    }
}

ALWAYS_INLINE void draw_scaling(const Scaling *scaling, Paint paint)
{
    const int width = scaling->box.width;
    const bool has_vectors = scaling->box.tier == TIER_SSE2;
    const bool repeats = paint.style->scale_y >= repeats_pay_from[scaling->box.tier];
    if (!paint_is_plain(paint) || width < WORD_SIZE ||
        (repeats && has_vectors && width >= VECTORS_PAY_FROM))
        for (int x = 0; x < width; x += COLUMNS_AT_ONCE)
            paint_columns(scaling, x, int_min(width - x, COLUMNS_AT_ONCE), paint);
    else if (repeats)
        scale_repeating(scaling);
    else if (has_vectors)
        scale_sse2(scaling);
    else
        scale_base(scaling);
}

void sprite_draw_upright(const Surface *target, const Surface *image, Point at, Paint paint)
{
    const SpriteStyle *style = paint.style;
    Stretch u = stretch_new(image->width, style->pivot.x, step_at_scale(style->scale));
    Stretch v =
        stretch_new(image->height, style->pivot.y,
                    style->scale_y == style->scale ? u.step : step_at_scale(style->scale_y));
    if (style->angle != 0) {
        u = stretch_turned(u);
        v = stretch_turned(v);
    }
    if (style->flip & FLIP_X)
        u = stretch_flipped(u, image->width);
    if (style->flip & FLIP_Y)
        v = stretch_flipped(v, image->height);
    if (!stretch_place(&u, at.x, target->width) || !stretch_place(&v, at.y, target->height))
        return;
    const Scaling scaling = {surface_to_draw(target, (Rect){u.first, v.first, u.count, v.count}),
                             image->pixels,
                             image->pitch,
                             {u.start, v.start},
                             {u.step, v.step}};
    draw_scaling(&scaling, paint);
}
