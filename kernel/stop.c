#include "kernel/stop.h"

#include "drivers/pc/acpi.h"
#include "drivers/usb/xhci/xhci.h"
#include "formats/log_lines.h"
#include "kernel/cpu/cpu.h"
#include "kernel/log/log.h"
#include "kernel/sound/sound.h"
#include "kernel/storage/storage.h"
#include "kernel/video/message.h"

#include <stdio.h>
#include <tileboot/palette.h>
#include <tileboot/system.h>

static void quieten(void)
{
    cpu_mask_interrupts();
    sound_silence();
    log_flush();
}

/* The command changes this in the kernel that `make run` boots (tools/image/payload.c). */
char stop_kernel_folder[16] = "build";

void stop_for_panic(const char *message, const char *addresses)
{
    enum { MESSAGE_SHOWN_MAX = 1000 }; /* which leaves the addresses room on the screen */
    char text[2 * MESSAGE_SHOWN_MAX];
    (void)snprintf(text, sizeof text,
                   "%.*s\n\nTo see where, type this in the game's folder:\n"
                   "tileboot explain %s/*.elf %s",
                   MESSAGE_SHOWN_MAX, message, stop_kernel_folder, addresses);
    quieten();
    message_show("Tileboot has stopped.", COLOUR_LIGHT_RED, text);
}

void stop_at_frame(unsigned frame)
{
    quieten();
    log_report(SERIAL_HOLD "frame %u", frame);
    cpu_stop();
}

void system_power_off(void)
{
    storage_await_disk();
    log_print(SERIAL_POWER_OFF);
    quieten();
    xhci_give_back_ports();
    acpi_power_off();
    message_show("Goodbye.", COLOUR_YELLOW, "You can switch the PC off now.");
    log_print("power: the PC can be switched off");
    log_flush();
    cpu_stop();
}
