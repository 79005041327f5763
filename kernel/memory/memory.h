/* kernel/memory hands out the RAM, and maps it and the devices (paging.h).
 * This header is the kernel's side of <tileboot/memory.h>. */
#pragma once

#include "boot/info.h"
#include "drivers/drivers.h"

#include <tileboot/memory.h>

/* Takes all the RAM that the BIOS, the kernel and the pack leave. */
void memory_init(const BootInfo *boot, uintptr_t kernel_end);

/* All the RAM that was found, in use or not. */
unsigned memory_total_kb(void);

/* The address after the last byte of RAM that the kernel can use. */
uintptr_t memory_end(void);

/* So that memory which is taken in every frame can be blamed. */
void memory_set_frame_counter(uint32_t (*count)(void));

/* Zeroed, and never released, whatever scene is running. NULL if there is no room. */
void *memory_alloc_dma(DmaRequest request);

/* The part of scene_run_with() that releases what the scene allocated. */
void memory_run_scene(void (*scene)(void *argument), void *argument);

/* Is told of each scene. `end` gets what `begin` returned, before the scene's memory is released.
 */
typedef struct {
    uint32_t (*begin)(void);
    void (*end)(uint32_t note);
} SceneWatcher;

/* There is only one. Call before game_main(). */
void scene_set_watcher(const SceneWatcher *watcher);

/* Panics with the memory that the PC needs, and the memory that it has. */
_Noreturn void memory_report_shortage(const char *purpose, unsigned needed_kb);
