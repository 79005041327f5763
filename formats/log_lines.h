/* How the lines begin that the kernel logs for the command's sake. */
#pragma once

/* Only the kernel says these. A game's line that looks like one is put after SERIAL_GAME. */
#define SERIAL_READY     "ready" /* the whole line */
#define SERIAL_HOLD      "hold: "
#define SERIAL_FRAME     "running: "
#define SERIAL_INPUT     "input: "
#define SERIAL_SAVED     "save: written"
#define SERIAL_PANIC     "panic: "
#define SERIAL_BACKTRACE "backtrace: "

/* A whole line, which asks `run` to keep the save on the emulated disk. One byte answers. */
#define SERIAL_KEEP "save: keep it?"
enum { SERIAL_KEPT = 'y', SERIAL_NOT_KEPT = 'n' };

#define SERIAL_GAME "game: "

/* A whole line. No frame follows it, even on a PC that cannot switch itself off. */
#define SERIAL_POWER_OFF "power: off"

/* The viewer's, when it is watched. The rest of the line is its next boot option game.place. */
#define SERIAL_PLACE "place: "

/* These count only before the game starts, which is after SERIAL_DISPLAY. */
#define SERIAL_FRAMEBUFFER "framebuffer: "
#define SERIAL_DISPLAY     "display: "

/* The whole of start-up's last line. Kernels of 0.2.0 and before do not say it. */
#define SERIAL_GAME_MAIN "start: game_main"
