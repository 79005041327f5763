/* The tile renderer, with a painter that makes each cell from a glyph as it goes. */
#include "engine/draw/blitter/words.h"
#include "engine/draw/cells.h"
#include "engine/draw/clip.h"
#include "engine/draw/dirty.h"
#include "engine/text/text.h"
#include "engine/text/utf8.h"
#include <tileboot/grid.h>

enum { WIDE_CHARACTER = 2 * GLYPH_SIZE, PAIRS_PER_ROW = GLYPH_SIZE / 2 };

static inline int character_width(const Grid *grid)
{
    return grid->double_width ? WIDE_CHARACTER : GLYPH_SIZE;
}

ALWAYS_INLINE void draw_plain(uint8_t *target, int pitch, const uint8_t *rows, int count,
                              uint32_t ink, uint32_t paper)
{
    UNROLL(8)
    for (int y = 0; y < count; y++, target += pitch) {
        const uint32_t *masks = glyph_row_masks[rows[y]];
        word_write(target, word_select(masks[0], ink, paper));
        word_write(target + WORD_SIZE, word_select(masks[1], ink, paper));
    }
}

/* Each pair of bits picks one of four patterns, and draws `width` pixels of it: 2 or 4. */
ALWAYS_INLINE void draw_pairs(uint8_t *target, int pitch, const uint8_t *rows, int count,
                              const uint32_t patterns[], int width)
{
    for (const uint8_t *end = rows + count; rows != end; rows++, target += pitch) {
        const unsigned bits = *rows;
        UNROLL(4)
        for (ptrdiff_t pair = 0; pair < PAIRS_PER_ROW; pair++)
            __builtin_memcpy(target + pair * width, &patterns[bits >> (6 - 2 * pair) & 3],
                             (size_t)width);
    }
}

/* Draws `count` of a character's rows, from `first`. */
ALWAYS_INLINE void draw_rows(uint8_t *target, int pitch, const Grid *grid, Character character,
                             int first, int count)
{
    const uint8_t *rows = grid->font->glyphs[character.code].rows + first;
    const uint32_t ink = word_of(character.colour);
    const uint32_t paper = word_of(grid->background);
    if (grid->multicolour) {
        const uint32_t patterns[] = {paper, word_of(grid->shared_colours[0]),
                                     word_of(grid->shared_colours[1]), ink};
        if (grid->double_width)
            draw_pairs(target, pitch, rows, count, patterns, 4);
        else
            draw_pairs(target, pitch, rows, count, patterns, 2);
    } else if (grid->double_width) {
        const uint32_t left_half = 0x0000FFFF;
        const uint32_t patterns[] = {paper, word_select(~left_half, ink, paper),
                                     word_select(left_half, ink, paper), ink};
        draw_pairs(target, pitch, rows, count, patterns, 4);
    } else {
        draw_plain(target, pitch, rows, count, ink, paper);
    }
}

static void draw_character(uint8_t *target, int pitch, const Grid *grid, Character character)
{
    draw_rows(target, pitch, grid, character, 0, GLYPH_SIZE);
}

static void draw_part(uint8_t *target, int pitch, const Grid *grid, Character character, Rect part)
{
    uint8_t rows[GLYPH_SIZE][WIDE_CHARACTER];
    const bool is_cut = part.width < character_width(grid);
    draw_rows(is_cut ? rows[0] : target, is_cut ? WIDE_CHARACTER : pitch, grid, character, part.y,
              part.height);
    if (is_cut)
        blitter_base.copy(&(Block){.target = target,
                                   .source = rows[0] + part.x,
                                   .target_pitch = pitch,
                                   .source_pitch = WIDE_CHARACTER,
                                   .width = part.width,
                                   .height = part.height});
}

/* How many of these characters, from the first, are blank. */
static inline int count_blank(const Glyph *glyphs, const Character *characters, int count)
{
    int blank = 0;
    while (blank < count && glyph_is_blank(&glyphs[characters[blank].code]))
        blank++;
    return blank;
}

static void paint_characters(const CellBlock *cells, const void *context)
{
    const Grid *grid = context;
    const Glyph *glyphs = grid->font->glyphs;
    const Rect part = cells->part;
    const bool whole = part.width == character_width(grid) && part.height == GLYPH_SIZE;
    for (ptrdiff_t row = 0; row < cells->rows; row++) {
        const Character *characters =
            grid->characters + (cells->first.y + row) * grid->columns + cells->first.x;
        uint8_t *target = cells->target + row * part.height * cells->pitch;
        for (const Character *end = characters + cells->columns; characters < end;) {
            if (RARELY(glyph_is_blank(&glyphs[characters->code]))) {
                const int blank = count_blank(glyphs, characters, (int)(end - characters));
                blitter_base.fill(target, cells->pitch, blank * part.width, part.height,
                                  grid->background);
                characters += blank;
                target += blank * part.width;
                continue;
            }
            if (whole)
                draw_character(target, cells->pitch, grid, *characters++);
            else
                draw_part(target, cells->pitch, grid, *characters++, part);
            target += part.width;
        }
    }
}

void grid_draw(const Surface *target, const Grid *grid, Point scroll)
{
    const Surface whole = surface_to_draw(target, surface_bounds(target));
    const GridLayout layout = {
        .cell = {character_width(grid), GLYPH_SIZE}, .columns = grid->columns, .rows = grid->rows};
    scroll = (Point){int_clamp(scroll.x, -SCROLL_LIMIT, SCROLL_LIMIT),
                     int_clamp(scroll.y, -SCROLL_LIMIT, SCROLL_LIMIT)};
    clip_surround(&whole, (Size){grid->columns * layout.cell.width, grid->rows * GLYPH_SIZE},
                  scroll, grid->background);
    cells_walk(&whole, &layout, scroll, paint_characters, grid);
}

void grid_write(const Grid *grid, Point cell, uint8_t colour, const char *text)
{
    if (cell.y < 0 || cell.y >= grid->rows)
        return;
    for (text = utf8_skip_ignored(text); *text != '\0' && cell.x < grid->columns; cell.x++) {
        const uint8_t code = utf8_next_font_code(&text);
        if (cell.x >= 0)
            grid->characters[cell.y * grid->columns + cell.x] = (Character){code, colour};
    }
}
