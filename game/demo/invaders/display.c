/* The screen as a display list of character grids, with sprites on top.
 *
 * No invader is ever drawn at a position. They stand still in their grid, and march because its
 * band scrolls; the same goes for the saucer. The score line above them stays put. */
#include "game/demo/invaders/game.h"
#include "game/shell/controls.h"

enum {
    LINE_COLUMNS = STAGE_WIDTH / GLYPH_SIZE,
    RANK_COLUMNS = SWARM_COLUMNS * COLUMN_PITCH / GLYPH_SIZE,
    RANK_ROWS = SWARM_ROWS * ROW_PITCH / GLYPH_SIZE,
    SAUCER_COLUMNS = SAUCER_WIDTH / GLYPH_SIZE,
    STEPS_PER_POSE = 8,
    STAR_COUNT = 60,
    GLOW_TOP = GROUND_TOP - GLOW_SHADES * GLYPH_SIZE,
    MESSAGE_TOP = 120,
};

static Point stars[STAR_COUNT];

/* Stars and ground are the same in every game, so their seed is fixed. */
void display_open(const Surface *stage)
{
    Random dice = {1988};
    for (Point *star = stars; star < stars + STAR_COUNT; star++) {
        star->x = random_between(&dice, 0, STAGE_WIDTH - 1);
        star->y = random_between(&dice, LANE_TOP, GLOW_TOP - 1);
    }

    for (int y = GROUND_TOP; y < STAGE_HEIGHT; y++)
        for (int x = 0; x < STAGE_WIDTH; x++) {
            int depth = y - GROUND_TOP;
            int shade = depth == 0 ? 0 : 1 + (depth + random_between(&dice, 0, 3)) / 4;
            surface_write(stage, (Point){x, y}, INK_GROUND + int_min(shade, GROUND_SHADES - 1));
        }
}

static void write_number(const Grid *line, int column, int digits, int value)
{
    for (int i = digits - 1; i >= 0; i--, value /= 10)
        line->characters[column + i] = (Character){'0' + value % 10, COLOUR_WHITE};
}

static void write_score_line(const Grid *line, const Game *game)
{
    grid_write(line, (Point){0, 0}, COLOUR_LIGHT_BLUE, "SCORE        BEST        WAVE");
    write_number(line, 6, 5, game->score);
    write_number(line, 18, 5, game->best);
    write_number(line, 30, 2, game->wave);
    for (int life = 1; life <= game->lives; life++)
        line->characters[LINE_COLUMNS - 1 - life] = (Character){CODE_LIFE, COLOUR_LIGHT_GREEN};
}

static void write_shape(Character *first, int code, int count, uint8_t colour)
{
    for (int i = 0; i < count; i++)
        first[i] = (Character){code + i, colour};
}

static void write_ranks(const Grid *ranks, const Swarm *swarm)
{
    for (const Invader *invader = swarm->invaders; invader < swarm->invaders + SWARM_SIZE;
         invader++) {
        Point cell = {invader->place.x / GLYPH_SIZE, invader->place.y / GLYPH_SIZE};
        Character *first = &ranks->characters[cell.y * ranks->columns + cell.x];
        if (invader->alive)
            write_shape(first, CODE_INVADERS + 2 * invader->kind, 2, INK_INVADERS + invader->kind);
        else if (invader->burst_ticks > 0)
            write_shape(first, CODE_BURST, 2, COLOUR_WHITE);
    }
}

/* The sky is one grid of characters in several bands, which differ only in their background. On the
 * Atari, an interrupt changed that colour as the beam went down. */
static void list_sky(Band *bands, Grid *grids, Grid ranks, Point corner)
{
    for (int i = 0, top = SKY_TOP; i < GLOW_SHADES; top += bands[i++].height) {
        grids[i] = ranks;
        grids[i].background = i == 0 ? COLOUR_BLACK : INK_GLOW + i;
        bands[i] = (Band){GLOW_TOP + (i + 1) * GLYPH_SIZE - top, .grid = &grids[i],
                          .scroll = {-corner.x, top - corner.y}};
    }
}

static void draw_bands(const Surface *stage, const Game *game)
{
    const Font *font = &game->art->font;
    Character line_characters[LINE_COLUMNS] = {0}, rank_characters[RANK_COLUMNS * RANK_ROWS] = {0};
    Grid line = {font, line_characters, .columns = LINE_COLUMNS, .rows = 1};
    Grid ranks = {font, rank_characters, .columns = RANK_COLUMNS, .rows = RANK_ROWS};
    Grid lane = {font,
                 (Character[SAUCER_COLUMNS]){{0}},
                 SAUCER_COLUMNS,
                 1,
                 .multicolour = true,
                 .shared_colours = {COLOUR_LIGHT_RED, COLOUR_LIGHT_CYAN}};

    const Swarm *swarm = &game->swarm;
    write_score_line(&line, game);
    write_ranks(&ranks, swarm);
    art_pose_invaders(swarm->steps / STEPS_PER_POSE % 2);
    if (game->saucer.heading != 0)
        write_shape(lane.characters, CODE_SAUCER, SAUCER_COLUMNS,
                    game->clock / 8 % 2 ? COLOUR_YELLOW : COLOUR_RED);

    Grid skies[GLOW_SHADES];
    Band bands[2 + GLOW_SHADES] = {
        {LANE_TOP, .grid = &line, .scroll = {-4, -3}},
        {SKY_TOP - LANE_TOP, .grid = &lane, .scroll = {-game->saucer.x, 0}},
    };
    list_sky(bands + 2, skies, ranks, swarm->corner);
    bands_draw(stage, bands, 2 + GLOW_SHADES);
}

static void draw_stars(const Surface *stage, int clock)
{
    for (int i = 0; i < STAR_COUNT; i++)
        if (surface_read(stage, stars[i]) == COLOUR_BLACK)
            surface_write(stage, stars[i], INK_STARS + (i + clock / (12 + i)) % STAR_SHADES);
}

static void draw_fighters(const Surface *stage, const Game *game)
{
    const Art *art = game->art;
    if (game->phase != PHASE_HIT && game->phase != PHASE_OVER)
        sprite_draw(stage, &art->cannon, game->cannon, FLIP_NONE);
    if (game->shot.flying)
        sprite_draw(stage, &art->shot, game->shot.at, FLIP_NONE);
    for (const Missile *bomb = game->bombs; bomb < game->bombs + BOMBS_MAX; bomb++)
        if (bomb->flying)
            sprite_draw(stage, &art->bombs[bomb->at.y / 6 % 2], bomb->at, FLIP_NONE);
    if (game->saucer.prize_ticks > 0)
        text_print(stage, &art->font, (Point){game->saucer.x, LANE_TOP}, COLOUR_YELLOW, "%d",
                   game->saucer.prize);
}

/* A heading in double-width characters and a line of text, on a plate that hides any invaders. */
static void draw_message(const Surface *stage, const char *heading, const char *text)
{
    int width = int_max(2 * text_size(heading).width, text_size(text).width) + 2 * GLYPH_SIZE;
    Surface plate =
        surface_window(stage, (Rect){(STAGE_WIDTH - width) / 2, MESSAGE_TOP - 6, width, 30});
    Grid large = {&font_default, (Character[LINE_COLUMNS]){{0}}, LINE_COLUMNS, 1,
                  .double_width = true};

    grid_write(&large, (Point){0, 0}, COLOUR_YELLOW, heading);
    grid_draw(&plate, &large, (Point){text_size(heading).width - width / 2, -5});
    text_draw(&plate, &font_default, (Point){(width - text_size(text).width) / 2, 17}, COLOUR_WHITE,
              text);
    shape_rectangle(&plate, surface_bounds(&plate), COLOUR_LIGHT_BLUE);
}

void display_draw(const Surface *stage, const Game *game)
{
    Rect above_ground = {0, 0, STAGE_WIDTH, GROUND_TOP};
    Surface field = surface_window(stage, above_ground);

    draw_bands(&field, game);
    draw_stars(&field, game->clock);
    shields_draw(&field, &game->shields);
    draw_fighters(&field, game);
    sparks_draw(&field, &game->sparks);

    if (game->phase == PHASE_READY && game->wave == 1)
        draw_message(&field, "INVADERS",
                     controls_prompt("Arrows move, Space fires", "The cross moves, A fires"));
    else if (game->phase == PHASE_CLEARED)
        draw_message(&field, "WAVE CLEARED", "More are on their way");
    else if (game->phase == PHASE_OVER)
        draw_message(&field, "GAME OVER",
                     controls_prompt("Enter plays again", "Start plays again"));
}
