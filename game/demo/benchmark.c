/* Scene `benchmark`: plays a recording of each of the other scenes, and then shows on one screen
 * how fast they ran, and on what. A photograph of it is how the owner of a real PC can report. */
#include "game/demo/scenes.h"
#include "game/shell/shell.h"

#include <stdio.h>
#include <string.h>

enum { COLUMNS = STAGE_WIDTH / GLYPH_SIZE, ROWS = STAGE_HEIGHT / GLYPH_SIZE, LOG_KEPT = 8192 };

#define THE_END "420 tap escape\n"
#define WANDER                                                                                     \
    "1 down pad_3\n90 up pad_3\n90 down pad_9\n180 up pad_9\n180 down left\n330 up left\n"

static const struct {
    const Scene *playlist;
    const char *scene, *keys;
} TRIALS[] = {
    {tileboot_scenes, "world", WANDER "330 down pad_3\n419 up pad_3\n" THE_END},
    {tileboot_scenes, "classic", WANDER THE_END},
    {tileboot_scenes, "effects", THE_END},
    {tileboot_scenes, "invaders",
     "1 down space\n1 down right\n130 up right\n130 down left\n330 up left\n"
     "419 up space\n" THE_END},
    {tileboot_scenes, "platformer", /* Enter comes once the title has faded in */
     "16 tap enter\n17 down right\n17 down space\n53 up space\n89 down space\n"
     "95 up space\n131 down space\n191 up space\n221 down space\n233 up space\n"
     "317 down space\n341 up space\n371 up right\n371 down left\n419 up left\n" THE_END},
    {sprites_playlist, "sprites", THE_END},
};

enum { TRIAL_COUNT = sizeof TRIALS / sizeof *TRIALS };

/* The log's lines that begin with one of these describe the PC, and go into the report. */
static const char *const FACTS[] = {
    "cpu:",     "tileboot:", "clock:", "display:", "bus:", "framebuffer:",
    "retrace:", "keyboard:", "mouse:", "sound:",   "usb"};

static char report[ROWS][COLUMNS + 1];
static int report_rows;

/* Adds a line to the report, wrapped between words. */
static void add_text(const char *text, int length)
{
    for (int indent = 0; length > 0 && report_rows < ROWS; indent = 1) {
        const int room = int_min(length, COLUMNS - indent);
        int part = room;
        while (part < length && part > 0 && text[part] != ' ')
            part--;
        part = part > 0 ? part : room;
        (void)snprintf(report[report_rows++], sizeof *report, "%*s%.*s", indent, "", part, text);
        text += part;
        length -= part;
    }
}

/* The mean work of a frame, in tenths of a millisecond, from the sum of `frames` loads. */
static unsigned work_time(uint32_t load_percent, uint32_t frames)
{
    const uint32_t divisor = frames * (uint32_t)frame_stats().rate;
    return (load_percent * 100 + divisor / 2) / divisor;
}

static void add_figures(const char *scene, ShellFigures figures)
{
    const uint32_t ticks = figures.frames + figures.missed;
    const unsigned rate = (figures.frames * (uint32_t)frame_stats().rate * 10 + ticks / 2) / ticks;
    const unsigned mean = work_time(figures.total_load, figures.frames);
    const unsigned worst = work_time(figures.worst_load, 1);
    char line[COLUMNS + 1], even[sizeof "100%"] = "-"; /* with no retrace, nobody can tell */
    if (frame_stats().refresh != 0)
        (void)snprintf(even, sizeof even, "%u%%", (unsigned)(figures.even * 100 / figures.frames));
    (void)snprintf(line, sizeof line, "%-11s%3u.%u%7u.%u%7u.%u%6s", scene, rate / 10, rate % 10,
                   mean / 10, mean % 10, worst / 10, worst % 10, even);
    add_text(line, (int)strlen(line));
}

static void add_facts(void)
{
    char *log = memory_alloc(LOG_KEPT);
    log_read(log, LOG_KEPT);
    for (size_t i = 0; i < sizeof FACTS / sizeof *FACTS; i++)
        for (const char *line = log; *line != '\0'; line = strchr(line, '\n') + 1)
            if (strncmp(line, FACTS[i], strlen(FACTS[i])) == 0)
                add_text(line, (int)strcspn(line, "\n"));
}

static void show_report(void)
{
    *screen_palette() = palette_default;
    const Surface *stage = shell_open_stage("");
    for (int row = 0; row < report_rows; row++) {
        const uint8_t colour = row == 0             ? COLOUR_YELLOW
                               : row <= TRIAL_COUNT ? COLOUR_WHITE
                                                    : COLOUR_LIGHT_CYAN;
        const int gap = row > TRIAL_COUNT && report_rows < ROWS ? GLYPH_SIZE / 2 : 0;
        text_draw(stage, &font_default, (Point){0, row * GLYPH_SIZE + gap}, colour, report[row]);
    }
    shell_present();
    for (int row = 0; row < report_rows; row++)
        log_print("benchmark: %s", report[row]);
    log_print("benchmark: done");
    while (shell_running())
        shell_present();
}

void benchmark_play(void)
{
    static const char HEADING[] = "Tileboot  frames  mean ms worst ms  even";
    frame_fit_rate(); /* now, since it does nothing during a replay */
    add_text(HEADING, sizeof HEADING - 1);
    for (int i = 0; i < TRIAL_COUNT; i++) {
        input_replay(TRIALS[i].keys);
        playlist_play_one(TRIALS[i].playlist, TRIALS[i].scene);
        add_figures(TRIALS[i].scene, shell_figures());
    }
    add_facts();
    shell_run(show_report, false, false);
}
