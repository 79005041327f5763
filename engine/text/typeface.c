/* Draws a typeface's glyphs. */
#include "engine/text/typeface.h"

#include "engine/base/platform.h"
#include "engine/draw/blitter/words.h"
#include "engine/draw/clip.h"
#include "engine/draw/dirty.h"
#include "engine/draw/sheet.h"
#include "engine/text/utf8.h"

/* Glyphs are gathered first, so that one dirty rectangle serves for many. */
enum { BATCH_MAX = 64 };

typedef struct {
    const PackGlyph *glyph;
    int x; /* of its left edge on the target */
} Placed;

/* Draws one strip of a glyph: a column with a byte for each row. `width` is 4 or 8 pixels. */
ALWAYS_INLINE void draw_strip(uint8_t *target, int pitch, const uint8_t *rows, int height,
                              uint32_t ink, int width)
{
    const uint8_t *end = rows + height;
    do {
        const uint32_t *masks = glyph_row_masks[*rows];
        word_write(target, word_select(masks[0], ink, word_read(target)));
        if (width > WORD_SIZE)
            word_write(target + WORD_SIZE,
                       word_select(masks[1], ink, word_read(target + WORD_SIZE)));
        target += pitch;
    } while (++rows < end);
}

/* Reads and rewrites up to 3 pixels beyond the glyph's right edge. */
ALWAYS_INLINE void draw_whole(uint8_t *corner, int pitch, const PackGlyph *glyph,
                              const uint8_t *rows, int height, uint32_t ink)
{
    int width = glyph->width;
    for (; width > WORD_SIZE; width -= PACK_STRIP_WIDTH) {
        draw_strip(corner, pitch, rows, height, ink, PACK_STRIP_WIDTH);
        if (width <= PACK_STRIP_WIDTH)
            return;
        corner += PACK_STRIP_WIDTH;
        rows += glyph->height;
    }
    draw_strip(corner, pitch, rows, height, ink, WORD_SIZE);
}

/* Draws a glyph that is at an edge of the target. `origin` is from origin_to_draw(). */
static void draw_cut(const Surface *target, uint8_t *origin, const PackGlyph *glyph,
                     const uint8_t *bits, Point at, uint8_t colour)
{
    Rect part;
    if (!clip_picture(target, at, (Size){glyph->width, glyph->height}, &part))
        return;
    const int pitch = target->pitch;
    uint8_t *corner = origin + (ptrdiff_t)(at.y + part.y) * pitch + at.x + part.x;
    if (at.x >= 0 && at.x + glyph->width + WORD_SIZE - 1 <= target->width) {
        draw_whole(corner, pitch, glyph, bits + part.y, part.height, word_of(colour));
        return;
    }
    for (int x = part.x; x < part.x + part.width; x++, corner++) {
        const uint8_t *rows = bits + (ptrdiff_t)(x / PACK_STRIP_WIDTH) * glyph->height + part.y;
        for (ptrdiff_t y = 0; y < part.height; y++)
            if (rows[y] & PACK_LEFTMOST_BIT >> x % PACK_STRIP_WIDTH)
                corner[y * pitch] = colour;
    }
}

static inline Rect batch_bounds(const Placed *batch, const Placed *end, int y)
{
    int left = INT32_MAX, right = INT32_MIN, top = INT32_MAX, bottom = INT32_MIN;
    for (const Placed *placed = batch; placed < end; placed++) {
        left = int_min(left, placed->x);
        right = int_max(right, placed->x + placed->glyph->width);
        top = int_min(top, placed->glyph->y);
        bottom = int_max(bottom, placed->glyph->y + placed->glyph->height);
    }
    return (Rect){left, y + top, right - left, bottom - top};
}

static void draw_batch(const Surface *target, const uint8_t *bits, const Placed *batch,
                       const Placed *end, const TextRun *run)
{
    const Rect bounds = batch_bounds(batch, end, run->at.y);
    const Rect shown = rect_intersect(bounds, surface_bounds(target));
    if (rect_is_empty(shown))
        return;
    uint8_t *origin = origin_to_draw(target, shown);
    const int pitch = target->pitch, top = run->at.y;
    const int room = shown.height == bounds.height ? target->width - (WORD_SIZE - 1) : 0;
    const uint32_t ink = word_of(run->colour);
    for (const Placed *placed = batch; placed < end; placed++) {
        const PackGlyph *glyph = placed->glyph;
        const Point at = {placed->x, top + glyph->y};
        if (at.x >= 0 && at.x + glyph->width <= room)
            draw_whole(origin + (ptrdiff_t)at.y * pitch + at.x, pitch, glyph,
                       bits + glyph->first_byte, glyph->height, ink);
        else
            draw_cut(target, origin, glyph, bits + glyph->first_byte, at, run->colour);
    }
}

static void draw_run(const Surface *target, const Typeface *typeface, const TextRun *run)
{
    Placed batch[BATCH_MAX];
    const int8_t *kerning = typeface->kerning;
    int pen = run->at.x;
    for (const char *text = run->text; text < run->end;) {
        Placed *end = batch;
        while (text < run->end && end < batch + BATCH_MAX) {
            const uint32_t code = utf8_next(&text);
            if (code & UTF8_IGNORED)
                continue;
            const PackGlyph *glyph = typeface_glyph(typeface, code);
            pen += kerning[glyph->kerning_column];
            if (glyph->frame > 0 && !run->is_shadow)
                sprite_draw(target, &typeface->sheet->frames[glyph->frame - 1],
                            (Point){pen + glyph->x, run->at.y + glyph->y}, FLIP_NONE);
            else if (glyph->width > 0)
                *end++ = (Placed){glyph, pen + glyph->x};
            pen += glyph->advance;
            kerning = typeface_kerning_after(typeface, glyph);
        }
        if (end > batch)
            draw_batch(target, typeface->bits, batch, end, run);
    }
}

const Typeface *typeface_open(const PackTypeface *record, const Sheet *sheet)
{
    Typeface *typeface = memory_alloc(sizeof *typeface);
    *typeface = (Typeface){.glyphs = pack_items(&record->glyphs),
                           .glyph_count = record->glyphs.count,
                           .latin = record->latin,
                           .kerning = pack_items(&record->kerning),
                           .kerning_columns = record->kerning_columns,
                           .line_height = record->line_height,
                           .draw = draw_run,
                           .bits = pack_items(&record->bits),
                           .sheet = sheet};
    return typeface;
}
