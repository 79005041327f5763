#include "engine/text/grid_memory.h"
#include "engine/base/bits.h"
#include "engine/draw/clip.h"
#include "engine/text/text.h"
#include <string.h>

/* Enough for a screen of 320x200 in a dozen bands. */
enum { GRIDS_MAX = 12, CHARACTERS_MAX = 1536, AREA_OVERHEAD = 150 };

/* A bit for each code. */
typedef struct {
    uint32_t words[FONT_GLYPHS / WORD_BITS];
} Codes;

typedef struct {
    Backdrop backdrop;
    Grid style;
    Point scroll;
    Rect cells;
    Character *characters;
    int capacity;
    Codes used; /* by those characters, now or earlier */
    Font *font; /* a copy of their glyphs, since a game may redefine them */
} ShownGrid;

static ShownGrid grids[GRIDS_MAX];
static Font fonts[GRIDS_MAX];
static Character characters[CHARACTERS_MAX];
static int grids_used, characters_used;

static ShownGrid *find_at(Rect place, int capacity)
{
    static int next; /* grids are mostly drawn in the same order */
    for (int tries = 0; tries < grids_used; tries++) {
        next = next + 1 < grids_used ? next + 1 : 0;
        const Rect *area = &grids[next].backdrop.area;
        if (area->y == place.y && area->x == place.x && grids[next].capacity == capacity)
            return &grids[next];
    }

    if (grids_used == GRIDS_MAX || characters_used + capacity > CHARACTERS_MAX)
        grids_used = characters_used = 0;
    grids[grids_used] = (ShownGrid){.characters = characters + characters_used,
                                    .capacity = capacity,
                                    .font = &fonts[grids_used]};
    characters_used += capacity;
    return &grids[grids_used++];
}

static bool is_same_style(const Grid *a, const Grid *b)
{
    return a->columns == b->columns && a->rows == b->rows && a->background == b->background &&
           a->double_width == b->double_width && a->multicolour == b->multicolour &&
           a->shared_colours[0] == b->shared_colours[0] &&
           a->shared_colours[1] == b->shared_colours[1];
}

static inline bool codes_have(const Codes *codes, uint8_t code)
{
    return codes->words[code / WORD_BITS] >> code % WORD_BITS & 1;
}

static bool has_ink(const ShownGrid *shown, Character character)
{
    return !glyph_is_blank(&shown->font->glyphs[character.code]);
}

/* Blank characters look the same wherever they are. So after a small scroll, each row changes only
 * where its ink, from the first character to the last, was or now is. */
static void list_moved(const ShownGrid *shown, Point scroll, AreaList *list)
{
    const Rect bounds = {0, 0, shown->backdrop.area.width, shown->backdrop.area.height};
    const int width = grid_character_width(&shown->style);
    for (int row = 0; row < shown->cells.height; row++) {
        const Point step = point_subtract(scroll, shown->scroll);
        const Character *line = shown->characters + (ptrdiff_t)row * shown->cells.width;
        int first = 0, end = shown->cells.width;
        while (first < end && !has_ink(shown, line[first]))
            first++;
        while (first < end && !has_ink(shown, line[end - 1]))
            end--;
        const Rect swept = {(shown->cells.x + first) * width - scroll.x + int_min(step.x, 0),
                            (shown->cells.y + row) * GLYPH_SIZE - scroll.y + int_min(step.y, 0),
                            (end - first) * width + int_abs(step.x), GLYPH_SIZE + int_abs(step.y)};
        const Rect part = rect_intersect(swept, bounds);
        if (first < end && !rect_is_empty(part))
            area_list_add(part, list);
    }
}

/* Remembers the glyphs in use. Returns whether any has been redefined. */
static bool update_glyphs(ShownGrid *shown, const Font *font, Codes *redefined)
{
    bool is_any = false;
    for (int word = 0; word < FONT_GLYPHS / WORD_BITS; word++) {
        redefined->words[word] = 0;
        for (uint32_t rest = shown->used.words[word]; rest != 0; rest &= rest - 1) {
            const int code = word * WORD_BITS + bits_lowest(rest);
            if (!glyphs_are_equal(&shown->font->glyphs[code], &font->glyphs[code])) {
                shown->font->glyphs[code] = font->glyphs[code];
                redefined->words[word] |= rest & -rest;
                is_any = true;
            }
        }
    }
    return is_any;
}

static inline void remember(ShownGrid *shown, Character *place, Character character)
{
    *place = character;
    if (!codes_have(&shown->used, character.code)) {
        shown->used.words[character.code / WORD_BITS] |= 1U << character.code % WORD_BITS;
        shown->font->glyphs[character.code] = shown->style.font->glyphs[character.code];
    }
}

static inline bool has_changed(Character before, Character now, const Codes *redefined)
{
    return before.code != now.code || before.colour != now.colour ||
           codes_have(redefined, now.code);
}

/* Remembers one row of the cells, and lists each run of characters that changed. */
static void update_row(ShownGrid *shown, int row, const Character *now, const Codes *redefined,
                       AreaList *list)
{
    const Rect cells = shown->cells;
    const Rect bounds = {0, 0, shown->backdrop.area.width, shown->backdrop.area.height};
    const int width = grid_character_width(&shown->style);
    Character *before = shown->characters + (ptrdiff_t)row * cells.width;
    for (int next = 0; next < cells.width; next++) {
        const int first = next;
        for (; next < cells.width &&
               (list->budget < 0 || has_changed(before[next], now[next], redefined));
             next++)
            remember(shown, &before[next], now[next]);
        if (next > first) {
            const Rect run = {(cells.x + first) * width - shown->scroll.x,
                              (cells.y + row) * GLYPH_SIZE - shown->scroll.y,
                              (next - first) * width, GLYPH_SIZE};
            area_list_add(rect_clip(run, bounds), list);
        }
    }
}

static void update_characters(ShownGrid *shown, AreaList *list)
{
    const Grid *grid = &shown->style;
    const Rect cells = shown->cells;
    Codes redefined;
    const bool is_any_redefined = update_glyphs(shown, grid->font, &redefined);
    const bool may_be_same = !is_any_redefined && list->budget >= 0;
    const Character *now = grid->characters + (ptrdiff_t)cells.y * grid->columns + cells.x;
    const size_t row_bytes = (size_t)cells.width * sizeof *now;
    if (may_be_same && cells.width == grid->columns &&
        memcmp(shown->characters, now, (size_t)cells.height * row_bytes) == 0)
        return;
    for (int row = 0; row < cells.height; row++, now += grid->columns)
        if (!may_be_same ||
            memcmp(shown->characters + (ptrdiff_t)row * cells.width, now, row_bytes) != 0)
            update_row(shown, row, now, &redefined, list);
}

Backdrop *grid_memory_update(Rect place, const Grid *grid, Point scroll, Rect cells, AreaList *list)
{
    list->budget = -1;
    list->count = 0;
    const int capacity = int_min(grid->columns, place.width / grid_character_width(grid) + 2) *
                         int_min(grid->rows, place.height / GLYPH_SIZE + 2);
    if (rect_is_empty(place) || grid->rows <= 0 || capacity <= 0 || capacity > CHARACTERS_MAX)
        return NULL;

    ShownGrid *shown = find_at(place, capacity);
    if (backdrop_is_at(&shown->backdrop, place) && is_same_style(&shown->style, grid) &&
        rect_equals(shown->cells, cells)) {
        backdrop_uncover(&shown->backdrop, AREA_OVERHEAD, list);
        if (shown->scroll.x != scroll.x || shown->scroll.y != scroll.y)
            list_moved(shown, scroll, list);
    }
    shown->style = *grid;
    shown->scroll = scroll;
    shown->cells = cells;
    if (list->budget < 0)
        shown->used = (Codes){0};
    if (cells.height > 0)
        update_characters(shown, list);
    return &shown->backdrop;
}
