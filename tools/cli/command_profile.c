/* tileboot profile: replay a game, and say where its time goes and how a 486 would play it. */
#include "tools/cli/commands.h"
#include "tools/cli/saves.h"
#include "tools/host/failure.h"
#include "tools/profile/estimate.h"

#include <math.h>
#include <stdio.h>

enum { MEAN_ROWS = 12, WORST_ROWS = 5 };

/* To the nearest hundred, as in 105,300. */
static const char *figure(double value)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%.0f", round(value / 100) * 100);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    return g_string_free(text, FALSE);
}

static void print_shares(const GArray *shares, guint most)
{
    for (guint i = 0; i < MIN(shares->len, most); i++) {
        const Share *row = &g_array_index(shares, Share, i);
        if (row->share < 0.01)
            break;
        g_autofree char *line =
            g_strdup_printf("%5.0f%%  %-20s %-20s %s%s", 100 * row->share, row->function,
                            row->place ? row->place : "", row->called ? "calls " : "",
                            row->called ? row->called : "");
        puts(g_strchomp(line));
    }
}

static void print_work(const Counts *counts, const Shares *shares, bool is_vga)
{
    const ProfileFrame *worst = counts_frame(counts, counts->worst_frame);
    printf("\nThe mean of %u frames takes %s instructions", counts->played->len,
           figure(counts->work + counts->mixing));
    printf(is_vga ? ", and %s writes to video memory:\n" : ":\n", figure(counts->video_writes));
    print_shares(shares->mean, MEAN_ROWS);

    printf("\nThe worst, frame %u, takes %s instructions", counts->worst_frame,
           figure(worst->work + counts->mixing));
    printf(is_vga ? ", and %s writes:\n" : ":\n", figure(worst->video_writes));
    print_shares(shares->worst, WORST_ROWS);

    if (counts->longest_load != 0)
        printf("\nFrames that load are left out. The longest, frame %u, takes %s instructions.\n",
               counts->longest_load, figure(counts_frame(counts, counts->longest_load)->work));
}

static char *range(double low, double high)
{
    return g_strdup_printf(low < high ? "%.0f to %.0f" : "%.0f", low, high);
}

static void print_estimates(const Measurement *measurement, const Shares *shares)
{
    printf("\nThese are estimates, from a cost for each instruction, write and pixel:\n");
    printf("  %-26s %17s %13s %10s\n", "PC", "Frames a second", "ms a frame", "In writes");
    for (int pc = 0; pc < ESTIMATED_PCS; pc++) {
        const Estimate estimate = estimate_for(pc, measurement, shares);
        g_autofree char *rates = range(floor(estimate.slowest.rate), ceil(estimate.quickest.rate));
        g_autofree char *times =
            range(round(estimate.quickest.milliseconds), round(estimate.slowest.milliseconds));
        printf("  %-26s %17s %13s %9.0f%%\n", estimate.pc, rates, times,
               100 * estimate.slowest.bus_share);
    }
    puts("ISA is the slow bus of most 486s' video cards, and VLB the fast one. A late frame also "
         "runs\nthe ticks that it missed, so slow rules in your tick loop cost more than this.");
}

void command_profile(const Arguments *arguments)
{
    if (!arguments->image.kernel)
        fail("profile is for a game of your own; type 'make profile' in its folder");
    Disk disk = disk_prepare(&arguments->image);
    saves_start_afresh(arguments, &disk);
    fputs(disk.report, stdout);
    Options boot = options_default;
    settings_parse_boot_options(&boot, arguments->image.boot);

    const Measurement measurement = measure_game(&arguments->qemu, &disk, boot.video);
    const Shares shares = shares_of(&measurement, disk.kernel_path);
    const bool is_vga = options_fits_vga(boot.size);
    print_work(&measurement.scrolling, &shares, is_vga);
    if (is_vga)
        print_estimates(&measurement, &shares);
    else
        puts("\nFrames a second on a 486 are estimated only for screens of up to 320x240.");
}
