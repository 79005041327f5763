/* The tile renderer, with a painter that makes each cell from a glyph as it goes. */
#include "engine/draw/blitter/words.h"
#include "engine/draw/cells.h"
#include "engine/draw/clip.h"
#include "engine/text/grid_memory.h"
#include "engine/text/text.h"
#include "engine/text/utf8.h"
#include <tileboot/put.h>

enum { WIDE_CHARACTER = 2 * GLYPH_SIZE, PAIRS_PER_ROW = GLYPH_SIZE / 2, GLYPH_SHIFT = 3 };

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

/* Each pair of bits picks one of four patterns, of which `width` pixels, 2 or 4, are drawn. */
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

/* `count` of its rows, from `first`. */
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
    const bool is_cut = part.width < grid_character_width(grid);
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
    const bool whole = part.width == grid_character_width(grid) && part.height == GLYPH_SIZE;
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

static Size grid_size(const Grid *grid)
{
    return (Size){grid->columns * grid_character_width(grid), grid->rows * GLYPH_SIZE};
}

/* The columns and rows under an area of the grid's pixels, which may be far off it. */
static inline Rect cells_under(const Grid *grid, Rect area)
{
    const int shift = grid->double_width ? GLYPH_SHIFT + 1 : GLYPH_SHIFT;
    const int left = int_max(area.x >> shift, 0), top = int_max(area.y >> GLYPH_SHIFT, 0);
    const int right = int_min((area.x + area.width - 1) >> shift, grid->columns - 1);
    const int bottom = int_min((area.y + area.height - 1) >> GLYPH_SHIFT, grid->rows - 1);
    return left <= right && top <= bottom ? (Rect){left, top, right - left + 1, bottom - top + 1}
                                          : (Rect){0};
}

static inline bool are_blank(const Grid *grid, Rect cells)
{
    for (ptrdiff_t row = cells.y; row < cells.y + cells.height; row++)
        if (count_blank(grid->font->glyphs, grid->characters + row * grid->columns + cells.x,
                        cells.width) < cells.width)
            return false;
    return true;
}

static void draw_area(const Surface *window, const Grid *grid, Point scroll, Rect area)
{
    const Surface target = surface_to_draw(window, area);
    scroll = point_add(scroll, rect_corner(area));
    if (are_blank(grid, cells_under(grid, rect_at(scroll, surface_size(&target))))) {
        blitter_for(&target)->fill(target.pixels, target.pitch, target.width, target.height,
                                   grid->background);
        return;
    }
    const Lattice lattice = {.cell = {grid_character_width(grid), GLYPH_SIZE},
                             .columns = grid->columns,
                             .rows = grid->rows};
    clip_surround(&target, grid_size(grid), scroll, grid->background);
    cells_walk(&target, &lattice, scroll, paint_characters, grid);
}

void grid_draw(const Surface *target, const Grid *grid, Point scroll)
{
    const Rect bounds = surface_bounds(target), place = journal_locate(target);
    if (rect_is_empty(bounds))
        return;
    scroll = (Point){int_clamp(scroll.x, -SCROLL_LIMIT, SCROLL_LIMIT),
                     int_clamp(scroll.y, -SCROLL_LIMIT, SCROLL_LIMIT)};
    AreaList list;
    Backdrop *backdrop = grid_memory_update(
        place, grid, scroll, cells_under(grid, rect_at(scroll, surface_size(target))), &list);
    if (list.budget < 0)
        draw_area(target, grid, scroll, bounds);
    for (int i = 0; i < list.count && list.budget >= 0; i++)
        draw_area(target, grid, scroll, list.areas[i]);
    if (backdrop)
        *backdrop = backdrop_at(place);
}

void grid_write(const Grid *grid, Point cell, uint8_t colour, const char *text)
{
    if (cell.y < 0 || cell.y >= grid->rows)
        return;
    for (text = utf8_start(text); *text != '\0' && cell.x < grid->columns; cell.x++) {
        const uint8_t code = utf8_next_font_code(&text);
        if (cell.x >= 0)
            grid->characters[cell.y * grid->columns + cell.x] = (Character){code, colour};
    }
}
