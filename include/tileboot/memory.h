/* Memory belongs to a scene, and is released all at once when the scene returns. */
#pragma once

#include <stddef.h>

/* Zeroed, and aligned for any type. Panics, saying how much it needed, rather than fail. */
void *memory_alloc(size_t size) __attribute__((malloc, returns_nonnull));

size_t memory_available(void);

/* Calls `scene`, then releases what it allocated, loaded and opened. Scenes may nest, and
 * game_main() is the outermost.
 *
 * The caller gets its own palette group and screen_palette() back. If the scene had faded out, the
 * screen stays so for one more frame, so a fade in that follows does not flash. */
void scene_run(void (*scene)(void));

/* The same, for a scene that takes an argument: which level to play, or where to put its result. */
void scene_run_with(void (*scene)(void *argument), void *argument);
