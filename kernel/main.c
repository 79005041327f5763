/* kernel/ runs the PC for a game. Each folder in it is one subsystem, and knows nothing of the
 * files beside this one, which join them up: start-up, boot options, assets and the frame loop.
 *
 * This file is start-up. What a panic needs comes first, so that every later failure can be read.
 */
#include "boot/entry.h"
#include "boot/info.h"
#include "drivers/pc/acpi.h"
#include "drivers/pc/apic.h"
#include "drivers/pc/bios.h"
#include "drivers/pc/browser.h"
#include "engine/base/rate.h"
#include "engine/draw/draw.h"
#include "formats/log_lines.h"
#include "kernel/boot_pack.h"
#include "kernel/cpu/cpu.h"
#include "kernel/cpu/interrupts.h"
#include "kernel/frame.h"
#include "kernel/input/browser.h"
#include "kernel/input/input.h"
#include "kernel/input/ps2.h"
#include "kernel/input/usb.h"
#include "kernel/libc/bytes.h"
#include "kernel/log/log.h"
#include "kernel/memory/aliases.h"
#include "kernel/memory/memory.h"
#include "kernel/memory/paging.h"
#include "kernel/services.h"
#include "kernel/sound/sound.h"
#include "kernel/stop.h"
#include "kernel/storage/storage.h"
#include "kernel/system.h"
#include "kernel/time/wait.h"
#include "kernel/video/framebuffer.h"
#include "kernel/video/screen.h"
#include "kernel/watch.h"

#include <tileboot.h>

extern const int tileboot_rate; /* the game's RATE: sdk/tileboot.mk defines it */

static void start_log(void)
{
    static BackgroundWork sending = {.poll = log_pump};
    log_init();
    background_add(&sending);
    panic_set_screen(stop_for_panic);
}

static void start_input(const Options *options, bool is_uefi)
{
    static const InputSource *const sources[] = {&ps2_source, &usb_source, &browser_source, NULL};
    usb_source_configure(&kernel_services, options->usb, is_uefi);
    input_init((InputSetup){
        .sources = sources,
        .screen = surface_size(screen()),
        .replay = system_recording(),
        .record = options->record,
        .past_frames = options->resume,
        .keymap = boot_pack()->keymap.count > 0 ? pack_items(&boot_pack()->keymap) : NULL,
    });
}

static uint32_t frames_presented(void)
{
    return frame_stats().frames;
}

void kernel_main(uint32_t magic, const void *from_loader)
{
    static BootInfo boot;
    tick_rate = tileboot_rate;
    start_log();
    interrupts_init();
    cpu_init();
    if (cpu_features()->apic)
        apic_let_pic_through((MsrAccess){cpu_read_msr, cpu_write_msr});
    if (!boot_info_read(&boot, magic, from_loader))
        panic("the kernel was not started by a Multiboot loader");
    acpi_init(boot.has_rsdp ? boot.rsdp : bios_rsdp());
    memory_init(&boot, (uintptr_t)kernel_end);
    if (cpu_features()->virtual_machine)
        browser_detect();
    storage_init(&boot, &kernel_services);
    paging_init((uintptr_t)stack_guard);
    aliases_init(memory_end());
    memory_set_frame_counter(frames_presented);
    acpi_map_registers(&kernel_services);
    if (boot.has_framebuffer)
        framebuffer_attach(&boot);

    if (cpu_features()->is_486)
        bytes_suit_486();
    surface_choose_tier(cpu_features()->sse2 ? TIER_SSE2 : TIER_BASE);
    log_print("tileboot: %u KB of memory, %s drawing", memory_total_kb(),
              cpu_features()->sse2 ? "sse2" : "base");
    log_print("cpu: %s", cpu_name().text);
    system_init(&boot);
    clock_init();
    screen_init(system_boot_options(), pack_items(&boot_pack()->palettes));
    start_input(system_boot_options(), boot.is_uefi);
    sound_init(&(SoundSetup){system_boot_options()->sound, &kernel_services});
    sound_hush(system_boot_options()->resume > 0);
    watch_init(system_boot_options());
    log_print(SERIAL_GAME_MAIN);
    frame_init();

    game_main();
    system_power_off();
}
