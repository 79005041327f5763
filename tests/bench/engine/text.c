/* A screen of 1,000 characters, as text and as a grid. Everyone uses Allegro's font. */
#include "bench.h"

enum { COLUMNS = 40, ROWS = 25, INK = 15, PAPER = 1, FIRST_CODE = ' ', LAST_CODE = '~' };

static Font our_font;
static Cutout glyphs[LAST_CODE + 1];
static char lines[ROWS + SETS][COLUMNS + 1];
static Character characters[ROWS + SETS][COLUMNS];

static void our_text(const Picture *target, const void *data, int frame)
{
    (void)data;
    for (int row = 0; row < ROWS; row++)
        text_draw(&target->ours, &our_font, (Point){0, row * GLYPH_SIZE}, INK,
                  lines[row + frame % SETS]);
}

/* With a grid as its data, it draws the background too. */
static void allegro_text(const Picture *target, const void *grid, int frame)
{
    for (int row = 0; row < ROWS; row++)
        textout_ex(target->allegro, font, lines[row + frame % SETS], 0, row * GLYPH_SIZE, INK,
                   grid ? PAPER : -1);
}

static void sdl_text(const Picture *target, const void *data, int frame)
{
    (void)data;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            sdl_put(target->sdl, glyphs[(int)lines[row + frame % SETS][column]].sdl,
                    (Point){column * GLYPH_SIZE, row * GLYPH_SIZE});
}

/* Rows that the top and bottom edges cut, and words that run off either side. */
static Point cut_place(int row)
{
    if (row % 2 == 0)
        return (Point){0, row % 4 == 0 ? -3 : SCREEN_SIZE.height - 5};
    return (Point){row % 4 == 1 ? 21 - COLUMNS * GLYPH_SIZE : SCREEN_SIZE.width - 21,
                   row * GLYPH_SIZE};
}

static void our_cut_text(const Picture *target, const void *data, int frame)
{
    (void)data;
    for (int row = 0; row < ROWS; row++)
        text_draw(&target->ours, &our_font, cut_place(row), INK, lines[row + frame % SETS]);
}

static void allegro_cut_text(const Picture *target, const void *data, int frame)
{
    (void)data;
    for (int row = 0; row < ROWS; row++)
        textout_ex(target->allegro, font, lines[row + frame % SETS], cut_place(row).x,
                   cut_place(row).y, INK, -1);
}

static void our_grid(const Picture *target, const void *grid, int frame)
{
    grid_draw(&target->ours, grid, (Point){0, frame % SETS * GLYPH_SIZE});
}

static void copy_allegro_font(void)
{
    for (int code = FIRST_CODE; code <= LAST_CODE; code++) {
        const Picture picture = picture_new((Size){GLYPH_SIZE, GLYPH_SIZE}, 8);
        textout_ex(picture.allegro, font, (char[]){(char)code, '\0'}, 0, 0, INK, -1);
        glyphs[code] = cutout_of(&picture);
        for (int i = 0; i < GLYPH_SIZE * GLYPH_SIZE; i++)
            if (picture.ours.pixels[i] != 0)
                our_font.glyphs[code].rows[i / GLYPH_SIZE] |= 0x80 >> i % GLYPH_SIZE;
    }
}

void measure_text(void)
{
    copy_allegro_font();
    for (int row = 0; row < ROWS + SETS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            lines[row][column] = (char)any(FIRST_CODE, LAST_CODE);
            characters[row][column] = (Character){(uint8_t)lines[row][column], INK};
        }
    }
    measure((Workload){"text", .ours = our_text, {{"Allegro", allegro_text}, {"SDL", sdl_text}}});
    measure((Workload){"text-cut", .ours = our_cut_text, {{"Allegro", allegro_cut_text}}});

    Grid grid = {&our_font, characters[0], COLUMNS, ROWS + SETS, .background = PAPER};
    measure((Workload){"grid", .data = &grid, our_grid, {{"Allegro", allegro_text}}});
    grid.double_width = true;
    measure((Workload){"grid-double-width", .data = &grid, our_grid});
    grid.double_width = false;
    grid.multicolour = true;
    measure((Workload){"grid-multicolour", .data = &grid, our_grid});
}
