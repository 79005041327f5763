#include "tools/image/settings.h"

#include "tools/host/failure.h"

#include <stdio.h>

#define OPENING GRUB_ENVIRONMENT_OPENING "# Tileboot\n"
#define NUMBERS "memory=%d\nsize=%dx%d\nhold=%d\nkernel=%u\n"
#define SAVES   "\nsave_header=%u+1\nsave_slot0=%u+65\nsave_slot1=%u+65"
#define LABELS  "\nsave_label0=%u+1\nsave_label1=%u+1"

_Static_assert(SAVE_SLOT_SECTORS == 65, "GRUB is told how long a slot is");

/* The video modes for GRUB to try, best first. Where `fits_vga` is set the kernel sets its own, and
 * grub.cfg ignores these. Images made by 0.2.0 and before can do that only at the default size. */
static char *video_modes(Size size)
{
    if (size.width == options_default.size.width && size.height == options_default.size.height)
        return g_strdup("");
    return g_strdup_printf("%1$dx%2$dx8,%1$dx%2$dx32,%1$dx%2$d,auto", size.width, size.height);
}

void settings_write(const Settings *settings, char block[SETTINGS_BYTES])
{
    /* GRUB would put backslashes before these on the kernel's command line. */
    if (strpbrk(settings->overrides, "\\'\"\n"))
        fail("--boot: quotes and backslashes cannot be added to a finished image");

    g_autofree char *video = video_modes(settings->size);
    const char *vga = options_fits_vga(settings->size) ? "\nfits_vga=yes" : "";
    g_autofree char *saves =
        settings->save_header == 0
            ? g_strdup("")
            : g_strdup_printf(SAVES LABELS, settings->save_header, settings->save_slots[0],
                              settings->save_slots[1], settings->save_slots[0],
                              settings->save_slots[1]);
    const int length =
        snprintf(block, SETTINGS_BYTES, OPENING NUMBERS "video=%s%s%s\noverrides=%s\n",
                 settings->memory_kb, settings->size.width, settings->size.height, settings->hold,
                 settings->kernel, video, vga, saves, settings->overrides);
    if (length >= SETTINGS_BYTES)
        fail("--boot: too long to add to a finished image");
    memset(block + length, '#', SETTINGS_BYTES - length);
}

char *settings_find(char *image, size_t size, Settings *settings)
{
    char *block = memmem(image, size, OPENING, strlen(OPENING));
    if (!block || image + size - block < SETTINGS_BYTES)
        return NULL;

    g_autofree char *text = g_strndup(block, SETTINGS_BYTES);
    settings->kernel = KERNEL_GAME; /* images made by 0.1.0 do not say */
    const int count =
        sscanf(text + strlen(OPENING), NUMBERS, &settings->memory_kb, &settings->size.width,
               &settings->size.height, &settings->hold, &settings->kernel);
    const char *saves = strstr(text, "\nsave_header=");
    if (!saves || sscanf(saves, SAVES, &settings->save_header, &settings->save_slots[0],
                         &settings->save_slots[1]) != 1 + SAVE_SLOTS)
        settings->save_header = 0;
    settings->is_first_release = count == 4;
    return count >= 4 && settings->size.width > 0 && settings->size.height > 0 ? block : NULL;
}

void settings_parse_boot_options(Options *options, const char *text)
{
    Complaint complaint;
    if (!options_parse(options, text, &complaint))
        fail("--boot: %s", complaint.text);
}
