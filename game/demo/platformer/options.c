/* The options screen: two volumes, and the keys. It needs no more than a gamepad's cross and A. */
#include "game/demo/platformer/panels.h"
#include "game/demo/platformer/screens.h"
#include "game/demo/platformer/sounds.h"
#include "game/shell/shell.h"

#include <stdio.h>
#include <string.h>

/* The lines that can be chosen. The first are the Volumes, in their order. */
enum {
    LINE_FIRST_ACTION = VOLUME_COUNT,
    LINE_DEFAULTS = LINE_FIRST_ACTION + ACTION_COUNT,
    LINE_DONE,
    LINE_COUNT,
};

enum { PANEL_WIDTH = 236, PANEL_LINES = 12, GAP = 6, COLUMN_X = 74, COLUMN_WIDTH = 78 };
enum { NOTCHES = 10, NOTCH = SOUND_VOLUME_MAX / NOTCHES, NOTCH_WIDTH = 9, BASELINE = 10 };

/* The wait for a key ends by itself, since any key that could cancel it might be the one wanted. */
enum { WAIT_TICKS = 5 * TICKS_PER_SECOND, NOTICE_TICKS = 3 * TICKS_PER_SECOND / 2 };

static const char *const NAMES[LINE_COUNT] = {"Music", "Effects", "Run left", "Run right",
                                              "Jump",  "Pause",   "Defaults", "Done"};

static char help[160];

const char *options_apply(void)
{
    const Options *options = &saved.options;
    sound_set_volumes(options->volumes[VOLUME_MUSIC], options->volumes[VOLUME_EFFECTS]);
    (void)snprintf(help, sizeof help,
                   "%s\trun left\n%s\trun right\n%s\tjump; hold to swim\n%s\tpause\n"
                   "Up, Down\tchoose in a menu\n",
                   keyboard_name(ACTION_LEFT), keyboard_name(ACTION_RIGHT),
                   keyboard_name(ACTION_JUMP), keyboard_name(ACTION_PAUSE));
    return help;
}

static bool is_action(int line)
{
    return line >= LINE_FIRST_ACTION && line < LINE_DEFAULTS;
}

/* From the top of the panel's room. The keys have a heading, and each group a gap before it. */
static int line_y(int line)
{
    return line * LINE_HEIGHT + (line >= LINE_FIRST_ACTION ? GAP + LINE_HEIGHT : 0) +
           (line >= LINE_DEFAULTS ? GAP : 0);
}

/* A row of bars that grow to the right, and the figure. */
static void draw_slider(const Surface *field, Point at, int volume, Ink ink)
{
    for (int notch = 0; notch < NOTCHES; notch++) {
        const int height = 2 + notch * 2 / 3;
        const Rect bar = {at.x + notch * NOTCH_WIDTH, at.y + BASELINE - height, NOTCH_WIDTH - 2,
                          height};
        draw_bar(field, bar, notch * NOTCH < volume ? ink : INK_FAINT);
    }
    char figure[8];
    (void)snprintf(figure, sizeof figure, volume > 0 ? "%d" : "Off", volume);
    draw_words(field, (Point){at.x + (NOTCHES + 1) * NOTCH_WIDTH, at.y}, ALIGN_LEFT, ink, figure);
}

/* Under the heading "Gamepad", "Gamepad A" is just "A". */
static const char *short_name(Key key)
{
    const char *name = key_name(key);
    return key_device(key) == DEVICE_GAMEPAD ? strrchr(name, ' ') + 1 : name;
}

static void draw_keys(const Surface *field, Point at, Action action, Ink ink)
{
    for (Device device = 0; device < DEVICE_COUNT; device++, at.x += COLUMN_WIDTH)
        draw_words(field, at, ALIGN_LEFT, ink, short_name(saved.options.keys.of[action][device]));
}

/* With `prompt`, that stands in place of the chosen line's keys. */
static void draw_options(const Surface *field, int chosen, const char *prompt, const char *footer)
{
    const Rect room = draw_panel(field, PANEL_WIDTH, PANEL_LINES, "Options");
    const Point heading = {room.x + COLUMN_X, room.y + line_y(LINE_FIRST_ACTION) - LINE_HEIGHT};
    draw_words(field, heading, ALIGN_LEFT, INK_DIM, "Keyboard");
    draw_words(field, (Point){heading.x + COLUMN_WIDTH, heading.y}, ALIGN_LEFT, INK_DIM, "Gamepad");
    for (int line = 0; line < LINE_COUNT; line++) {
        const Point at = {room.x + COLUMN_X, room.y + line_y(line)};
        const Ink ink = line == chosen ? INK_GOLD : INK_PLAIN;
        draw_choice(field, (Point){room.x, at.y}, NAMES[line], line == chosen);
        if (line < VOLUME_COUNT)
            draw_slider(field, at, saved.options.volumes[line], ink);
        else if (line == chosen && prompt)
            draw_words(field, at, ALIGN_LEFT, ink, prompt);
        else if (is_action(line))
            draw_keys(field, at, (Action)(line - LINE_FIRST_ACTION), ink);
    }
    const int footer_y = room.y + room.height - LINE_HEIGHT;
    draw_bar(field, (Rect){room.x, footer_y - GAP, room.width, 1}, INK_FAINT);
    draw_words(field, (Point){field->width / 2, footer_y}, ALIGN_CENTRE, INK_DIM, footer);
}

static const char *advice(int line)
{
    if (line < VOLUME_COUNT)
        return "Left and Right set the volume";
    if (is_action(line))
        return controls_prompt("Press Enter, then the new key", "Press A, then the new button");
    return line == LINE_DEFAULTS ? "Puts back the volumes and keys" : "Saves, and goes back";
}

static void ask_for_key(const Attempt *attempt, int line)
{
    char footer[48] = "";
    Key refused = KEY_NONE;
    shell_set_typing(true); /* so that M is refused without also muting */
    for (int left = WAIT_TICKS; shell_running() && left > 0;) {
        if (refused != KEY_NONE)
            (void)snprintf(footer, sizeof footer, "The demo needs %s", key_name(refused));
        else
            (void)snprintf(footer, sizeof footer, "Or wait: no change in %d",
                           (left - 1) / TICKS_PER_SECOND + 1);
        draw_options(attempt_draw(attempt), line, "Press a key or button", footer);
        left -= shell_present();
        const Key key = input_pressed_key();
        if (key_can_be_bound(key)) {
            keys_bind(&saved.options.keys, (Action)(line - LINE_FIRST_ACTION), key);
            play_effect("coin");
            break;
        }
        if (key_device(key) != DEVICE_COUNT)
            refused = key;
    }
    shell_set_typing(false);
}

static void turn_volume(Volume which, int notches)
{
    uint8_t *volume = &saved.options.volumes[which];
    *volume = (uint8_t)int_clamp(*volume + notches * NOTCH, 0, SOUND_VOLUME_MAX);
    if (which == VOLUME_EFFECTS) /* the music is its own sample */
        play_effect("coin");
}

static void save_options(const Attempt *attempt)
{
    if (shell_running()) {
        draw_options(attempt_draw(attempt), LINE_DONE, NULL, "Saving...");
        shell_present();
    }
    const bool is_saved = saved_write();
    log_print("platformer: options %s", is_saved ? "saved" : "not saved");
    for (int left = NOTICE_TICKS; !is_saved && shell_running() && left > 0;) {
        draw_options(attempt_draw(attempt), LINE_DONE, NULL, "Kept until you switch off");
        left -= shell_present();
        if (pressed_confirm())
            break;
    }
}

void show_options(const Attempt *attempt)
{
    const Options before = saved.options;
    for (int line = 0; shell_running(); options_apply()) {
        draw_options(attempt_draw(attempt), line, NULL, advice(line));
        shell_present();
        line = move_pointer(line, LINE_COUNT);
        const int notches = menu_direction().x;
        if (pressed_back() || (pressed_confirm() && line == LINE_DONE))
            break;
        if (line < VOLUME_COUNT && notches != 0)
            turn_volume((Volume)line, notches);
        else if (pressed_confirm() && is_action(line))
            ask_for_key(attempt, line);
        else if (pressed_confirm() && line == LINE_DEFAULTS)
            saved.options = default_options();
    }
    if (memcmp(&before, &saved.options, sizeof before) != 0)
        save_options(attempt);
}
