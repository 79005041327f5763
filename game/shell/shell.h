/* game/shell: what the demo and the viewer share. It steps through a program's scenes (playlist.h),
 * and gives each one Tab, Esc, help, mute, hints, the load meter and the fades. It also has the
 * scenes that show a map or a picture (file_scenes.h). It uses only the public headers. A scene is:
 *
 *     void pong_scene(void)
 *     {
 *         const Surface *stage = shell_open_stage("Up, Down\tmove the bat\n");
 *         while (shell_running()) {
 *             draw(stage);
 *             for (int ticks = shell_present(); ticks > 0; ticks--)
 *                 step();
 *         }
 *     }
 *
 * The shell's keys are Tab, Esc, F1, F2 and M, and a gamepad's shoulders, Select, X and Y. It stops
 * the sound when the scene returns. */
#pragma once

#include <tileboot.h>

enum { STAGE_WIDTH = 320, STAGE_HEIGHT = 200 };

typedef enum { SHELL_STAY, SHELL_NEXT, SHELL_PREVIOUS, SHELL_IDLE, SHELL_QUIT } ShellExit;

/* Plays a scene, releases its memory, and returns why it ended. Tab works if it `has_others`.
 * With `ends_when_idle`, 30 seconds without input end it too. */
ShellExit shell_run(void (*scene)(void), bool has_others, bool ends_when_idle);

/* A scene loads its assets, calls one of these, and draws on the black surface that it returns.
 * The stage is always 320x200, is scaled to suit any other screen, and keeps its pixels from frame
 * to frame. A page is the same, but is made smaller on a small screen, so that its text stays
 * whole. shell_open_screen() gives all of screen(), and the scene must redraw it in every frame.
 *
 * `keys` is the scene's part of the help: up to six lines of "keys\twhat they do\n", with at most
 * 12 characters before the tab and 20 after it. It is not copied. */
const Surface *shell_open_stage(const char *keys);
const Surface *shell_open_page(const char *keys);
const Surface *shell_open_screen(const char *keys);

/* How the last scene ran. Its first frame, the fades and the help are not counted. */
typedef struct {
    uint32_t frames, missed, even;
    uint32_t total_load, worst_load; /* the sum and the largest of FrameStats.load_percent */
} ShellFigures;

ShellFigures shell_figures(void);

/* False once the scene should return. */
bool shell_running(void);

/* frame_present(), with the overlays on top. The scene is paused in here while help is shown. */
int shell_present(void);

/* The same for a scene that has changed only `area` since its last frame. */
int shell_present_area(Rect area);

/* Shows one line along the bottom of the picture for a few seconds. The text is copied. */
void shell_hint(const char *text);

/* While this is set, 30 idle seconds neither end the scene nor close the help. */
void shell_set_in_play(bool in_play);

/* While this is set, M is a letter and does not mute. */
void shell_set_typing(bool typing);

bool shell_shift_down(void);

/* Whether nobody is at the controls, so that a scene should show itself off. */
bool shell_unattended(void);
