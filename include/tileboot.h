/* Tileboot: everything that a game includes.
 *
 * A game defines game_main(). It loads its assets, then repeats three steps: draw into screen(),
 * call frame_present(), and move everything once for each tick that the call returned.
 *
 * Everything is integers, and everything that draws clips to the surface that it is given. */
#pragma once

/* The engine: pixels only. */
#include <tileboot/bands.h>
#include <tileboot/fixed.h>
#include <tileboot/geometry.h>
#include <tileboot/grid.h>
#include <tileboot/light.h>
#include <tileboot/mover.h>
#include <tileboot/palette.h>
#include <tileboot/put.h>
#include <tileboot/quad.h>
#include <tileboot/random.h>
#include <tileboot/shapes.h>
#include <tileboot/sheet.h>
#include <tileboot/sprite.h>
#include <tileboot/style.h>
#include <tileboot/surface.h>
#include <tileboot/text.h>
#include <tileboot/text_box.h>
#include <tileboot/view.h>
#include <tileboot/world.h>

/* The kernel: the PC. */
#include <tileboot/assets.h>
#include <tileboot/frame.h>
#include <tileboot/input.h>
#include <tileboot/memory.h>
#include <tileboot/save.h>
#include <tileboot/sound.h>
#include <tileboot/system.h>

/* Yours to write. When it returns, the PC powers off. */
void game_main(void);
