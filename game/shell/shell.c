/* The shell stands between a scene and frame_present(). The scene is paused during help and fades,
 * so those never add to the cost of its frames. */
#include "game/shell/shell.h"

#include "game/shell/controls.h"
#include "game/shell/overlay.h"

enum { FADE_TICKS = 12, IDLE_TICKS = 30 * TICKS_PER_SECOND };

#define TAB_HELP   "Tab\tnext (Shift: back)\n"
#define OTHER_HELP "F1\tthis help\nF2\tload meter\nM\tsound off or on\nEsc\tquit\n"

#define GAMEPAD_HELP  "Cross, stick\tmove\nA or B\tjump, fire or hurry\nStart\tstart, or pause\n"
#define SHOULDER_HELP "Shoulders\tback, next\n"
#define BUTTON_HELP   "Select\tthis help\nY\tload meter\nX\tsound off or on\nSelect+Start\tquit\n"

static const Palette ALL_BLACK;

static struct {
    Surface canvas; /* what the scene draws on: the screen, or a stage of its own */
    bool has_others, ends_when_idle, in_play, typing;
    ShellExit exit;
    bool started;  /* the scene has presented a frame */
    bool overlaid; /* the last frame had the hint or the meter on it */
    ShellFigures figures;
} shell;

static const Surface *open_canvas(Surface canvas, bool erasable, const char *keys)
{
    shell.canvas = canvas;
    surface_clear(screen(), COLOUR_BLACK);
    const HelpKeys keyboard = {keys, shell.has_others ? TAB_HELP OTHER_HELP : OTHER_HELP};
    const HelpKeys gamepad = {GAMEPAD_HELP,
                              shell.has_others ? SHOULDER_HELP BUTTON_HELP : BUTTON_HELP};
    overlay_open(&shell.canvas, erasable, keyboard, gamepad);
    return &shell.canvas;
}

const Surface *shell_open_screen(const char *keys)
{
    return open_canvas(*screen(), false, keys);
}

static const Surface *open_stage(Size size, const char *keys)
{
    bool fits = screen()->width == size.width && screen()->height == size.height;
    return open_canvas(fits ? *screen() : surface_new(size), true, keys);
}

const Surface *shell_open_stage(const char *keys)
{
    return open_stage((Size){STAGE_WIDTH, STAGE_HEIGHT}, keys);
}

const Surface *shell_open_page(const char *keys)
{
    return open_stage(
        (Size){int_min(screen()->width, STAGE_WIDTH), int_min(screen()->height, STAGE_HEIGHT)},
        keys);
}

/* Rows `first`, `first + n`, `first + 2n` and so on, as a surface that shares their pixels. */
static Surface every_nth_row(const Surface *surface, int n, int first)
{
    Surface rows = surface_window(surface, (Rect){0, first, surface->width, surface->height / n});
    rows.pitch *= n;
    return rows;
}

static void stretch(const Surface *target, const Surface *source)
{
    const Point corners[4] = {
        {0, 0}, {target->width, 0}, {target->width, target->height}, {0, target->height}};
    quad_draw(target, source, corners, QUAD_OPAQUE);
}

/* Copies all of a stage that is too large for the screen, keeping its shape. */
static Rect shrink_stage(void)
{
    const int width = int_min(screen()->width, screen()->height * STAGE_WIDTH / STAGE_HEIGHT);
    const int height = width * STAGE_HEIGHT / STAGE_WIDTH;
    const Rect small = {(screen()->width - width) / 2, (screen()->height - height) / 2, width,
                        height};
    const Surface window = surface_window(screen(), small);
    stretch(&window, &shell.canvas);
    return small;
}

/* Copies `area` of the stage to the screen, centred and as large as fits. Returns where it went. */
static Rect scale_stage(Rect area)
{
    const Surface *target = screen();
    const Size stage = surface_size(&shell.canvas);
    int scale = int_min(target->width / stage.width, target->height / stage.height);
    if (scale == 0)
        return shrink_stage();
    Rect large = {(target->width - stage.width * scale) / 2 + area.x * scale,
                  (target->height - stage.height * scale) / 2 + area.y * scale, area.width * scale,
                  area.height * scale};

    /* A quad stretches each row to its full width. Copies then fill the rows between. */
    const Surface source = surface_window(&shell.canvas, area);
    const Surface window = surface_window(target, large);
    const Surface first = every_nth_row(&window, scale, 0);
    stretch(&first, &source);
    for (int row = 1; row < scale; row++) {
        const Surface copy = every_nth_row(&window, scale, row);
        surface_put(&copy, &first, (Point){0, 0}, PUT_PSET);
    }
    return large;
}

static ShellExit read_exit(void)
{
    if (key_pressed(KEY_ESCAPE) || (key_down(KEY_GAMEPAD_SELECT) && key_down(KEY_GAMEPAD_START)))
        return SHELL_QUIT;
    if (!shell.has_others)
        return SHELL_STAY;
    if (key_pressed(KEY_GAMEPAD_LEFT_SHOULDER) || (key_pressed(KEY_TAB) && shell_shift_down()))
        return SHELL_PREVIOUS;
    return key_pressed(KEY_GAMEPAD_RIGHT_SHOULDER) || key_pressed(KEY_TAB) ? SHELL_NEXT
                                                                           : SHELL_STAY;
}

static void read_keys(void)
{
    const ShellExit exit = read_exit();
    if (exit != SHELL_STAY && shell.exit != SHELL_QUIT)
        shell.exit = exit;
    if (key_pressed(KEY_F2) || key_pressed(KEY_GAMEPAD_Y))
        overlay_toggle_meter();
    if ((key_pressed(KEY_M) && !shell.typing) || key_pressed(KEY_GAMEPAD_X)) {
        sound_mute(!sound_is_muted());
        if (shell_running()) /* during a fade out, the hint's memory is already freed */
            shell_hint(sound_is_muted() ? "Sound off" : "Sound on");
    }
}

/* Presents `area` of the canvas, or the whole screen for NULL. Every frame goes out through here,
 * so that no key is missed. */
static int show(const Rect *area)
{
    Rect changed = area ? *area : surface_bounds(&shell.canvas);
    if (shell.canvas.pixels != screen()->pixels)
        changed = scale_stage(changed);
    int ticks = area ? frame_present_area(changed) : frame_present();
    read_keys();
    return ticks;
}

/* A frame in which only the palette may change. */
static int show_again(void)
{
    return show(&(Rect){0});
}

static void fade(const Palette *from, const Palette *to)
{
    for (int tick = 1; tick < FADE_TICKS; tick += show_again())
        palette_fade(screen_palette(), from, to, tick, FADE_TICKS);
    *screen_palette() = *to;
    show_again();
}

static void fade_in(void)
{
    Palette full = *screen_palette();
    *screen_palette() = ALL_BLACK;
    show(NULL);
    fade(&ALL_BLACK, &full);
}

static void fade_out(void)
{
    Palette full;
    screen_read_palette(&full);
    fade(&full, &ALL_BLACK);
}

static bool is_idle(void)
{
    return input_idle_ticks() >= IDLE_TICKS && !shell.in_play;
}

/* Any key but Shift closes the help, and still has its usual effect. */
static bool help_dismissed(void)
{
    for (Key key = KEY_ESCAPE; key < KEY_COUNT; key++)
        if (key_pressed(key) && key != KEY_LEFT_SHIFT && key != KEY_RIGHT_SHIFT)
            return true;
    return is_idle();
}

static void show_help(void)
{
    overlay_draw_help(!key_pressed(KEY_F1));
    show(NULL);
    while (shell_running() && !help_dismissed())
        show_again();
    overlay_erase();
    show(NULL);
}

static void count_frame(FrameStats before)
{
    const FrameStats stats = frame_stats();
    shell.figures.frames++;
    shell.figures.missed += stats.missed - before.missed;
    shell.figures.even += stats.even - before.even;
    shell.figures.total_load += (uint32_t)stats.load_percent;
    shell.figures.worst_load = (uint32_t)int_max((int)shell.figures.worst_load, stats.load_percent);
}

/* `changed` is NULL for everything. */
static int present(const Rect *changed)
{
    static bool booted; /* the first scene of all appears at once, with no fade */
    overlay_watch_controls();
    bool overlaid = overlay_draw();
    if (!shell.started && booted)
        fade_in();

    /* `changed` only saves enlarging the stage. On the screen itself, the kernel's dirty rectangles
     * already say what to send. */
    bool is_enlarged = shell.canvas.pixels != screen()->pixels;
    bool whole = !changed || !is_enlarged || !shell.started || shell.overlaid || overlaid;
    const FrameStats before = frame_stats();
    int ticks = show(whole ? NULL : changed);
    if (shell.started)
        count_frame(before);
    shell.started = booted = true;
    shell.overlaid = overlaid;
    overlay_erase();
    overlay_advance(ticks);

    if ((key_pressed(KEY_F1) || key_pressed(KEY_GAMEPAD_SELECT)) && shell_running())
        show_help();
    if (shell.ends_when_idle && is_idle() && shell_running())
        shell.exit = SHELL_IDLE;
    return ticks;
}

int shell_present(void)
{
    return present(NULL);
}

int shell_present_area(Rect area)
{
    return present(&area);
}

ShellFigures shell_figures(void)
{
    return shell.figures;
}

bool shell_running(void)
{
    return shell.exit == SHELL_STAY;
}

void shell_hint(const char *text)
{
    if (controls_exist())
        overlay_hint(NULL, text);
}

void shell_set_in_play(bool in_play)
{
    shell.in_play = in_play;
}

void shell_set_typing(bool typing)
{
    shell.typing = typing;
}

bool shell_shift_down(void)
{
    return key_down(KEY_LEFT_SHIFT) || key_down(KEY_RIGHT_SHIFT);
}

bool shell_unattended(void)
{
    return is_idle() || !(controls_exist() || mouse_in_use());
}

ShellExit shell_run(void (*scene)(void), bool has_others, bool ends_when_idle)
{
    shell.has_others = has_others;
    shell.ends_when_idle = ends_when_idle;
    shell.in_play = shell.typing = false;
    shell.exit = SHELL_STAY;
    shell.started = false;
    shell.figures = (ShellFigures){0};

    /* The last scene's camera may have left video memory scrolled by an odd amount, which slows
     * every frame of a scene that has no camera of its own. */
    *screen()->camera_hint = (Point){0, 0};

    frame_fit_rate();
    scene_run(scene);
    if (shell_running())
        shell.exit = SHELL_NEXT;
    shell.canvas = *screen(); /* a stage is freed with the scene's memory */
    sound_music(NULL);
    sound_play("");
    if (shell.exit != SHELL_QUIT)
        fade_out();
    return shell.exit;
}
