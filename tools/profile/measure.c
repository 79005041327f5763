#include "tools/profile/measure.h"

#include "tools/emulator/screenshot.h"
#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/workspace.h"

enum { FIRST_FRAMES = 2 }; /* the scrolling display has two pages to fill */
enum { SAMPLES = 4000, SAMPLES_WITH_LOADING = 20000, SAMPLES_OF_WORST = 150 };

/* The profiler needs a little memory, and a game may be meant for more than 4 MB. The kernel does
 * not pan if it knows that it is in a virtual machine. */
static char *qemu_words(const QemuOptions *options, const Disk *disk, const char *records_path)
{
    enum { SPARE_MB = 4 };
    g_autoptr(GString) file = g_string_new(records_path);
    g_string_replace(file, ",", ",,", 0);
    g_autofree char *quoted = g_shell_quote(file->str);
    return g_strdup_printf("-m %d -cpu 486,-fpu,-hypervisor -icount shift=%d,sleep=off "
                           "-chardev file,id=records,path=%s "
                           "-device isa-debugcon,chardev=records,iobase=%d %s",
                           disk->settings.memory_kb / 1024 + SPARE_MB, PROFILE_ICOUNT_SHIFT, quoted,
                           PROFILE_PORT, options->extra ? options->extra : "");
}

/* Returns the records that the profiler sent. */
static GArray *replay(const QemuOptions *options, const Disk *original, const char *boot,
                      bool is_logged, guint record_size)
{
    Disk disk = disk_copy(original);
    disk_add_boot_options(&disk, boot);
    g_autofree char *path = workspace_path("records");
    g_autofree char *words = qemu_words(options, &disk, path);
    const QemuOptions counting = {.machine = "486", .extra = words};
    g_free(screenshot_take(&counting, &disk, is_logged).rgb);

    g_autoptr(GBytes) bytes = files_read(path);
    return g_array_append_vals(g_array_new(FALSE, FALSE, record_size),
                               g_bytes_get_data(bytes, NULL),
                               g_bytes_get_size(bytes) / record_size);
}

static int compare_work(const void *a, const void *b)
{
    const ProfileFrame *first = a, *second = b;
    return (first->work > second->work) - (first->work < second->work);
}

static uint32_t median_work(GArray *frames)
{
    g_autoptr(GArray) sorted = g_array_copy(frames);
    g_array_sort(sorted, compare_work);
    return g_array_index(sorted, ProfileFrame, sorted->len / 2).work;
}

bool counts_is_played(const Counts *counts, uint32_t frame)
{
    const ProfileFrame *counted = counts_frame(counts, frame);
    return frame > FIRST_FRAMES &&
           !(counted->has_loaded && counted->work / 2 > counts->median_work);
}

static void keep_heavier(const Counts *counts, uint32_t *kept, uint32_t frame)
{
    if (*kept == 0 || counts_frame(counts, frame)->work > counts_frame(counts, *kept)->work)
        *kept = frame;
}

static Counts count(const QemuOptions *options, const Disk *disk, const char *boot, bool is_logged)
{
    Counts counts = {
        .frames = replay(options, disk, boot, is_logged, sizeof(ProfileFrame)),
        .played = g_array_new(FALSE, FALSE, sizeof(ProfileFrame)),
    };
    if (counts.frames->len == 0)
        fail("%s has no profiler; use 'make profile', which links one in", disk->kernel_path);
    counts.median_work = median_work(counts.frames);
    for (uint32_t frame = FIRST_FRAMES + 1; frame <= counts.frames->len; frame++) {
        const bool is_played = counts_is_played(&counts, frame);
        keep_heavier(&counts, is_played ? &counts.worst_frame : &counts.longest_load, frame);
        if (is_played)
            g_array_append_vals(counts.played, counts_frame(&counts, frame), 1);
    }
    if (counts.played->len == 0)
        fail("the replay is over at frame %u, before the game has done more than load; record a "
             "longer one, or give BOOT=hold=300",
             counts.frames->len);
    for (guint i = 0; i < counts.played->len; i++) {
        const ProfileFrame *frame = &g_array_index(counts.played, ProfileFrame, i);
        counts.work += (double)frame->work / counts.played->len;
        counts.mixing += (double)frame->mixing / counts.played->len;
        counts.pixels += (double)frame->pixels / counts.played->len;
        counts.video_writes += (double)frame->video_writes / counts.played->len;
    }
    return counts;
}

static uint32_t possible_interval(double wanted)
{
    return (uint32_t)CLAMP(wanted, PROFILE_INTERVAL_MIN, PROFILE_INTERVAL_MAX);
}

static void choose_intervals(Measurement *measurement)
{
    const Counts *counts = &measurement->scrolling;
    double all = 0;
    for (uint32_t frame = 1; frame <= counts->frames->len; frame++)
        all += counts_frame(counts, frame)->work;
    const double played = (counts->work + counts->mixing) * counts->played->len;
    measurement->interval = possible_interval(MAX(played / SAMPLES, all / SAMPLES_WITH_LOADING));
    const double worst = counts_frame(counts, counts->worst_frame)->work;
    measurement->worst_interval =
        possible_interval(MIN(worst / SAMPLES_OF_WORST, measurement->interval));
}

Measurement measure_game(const QemuOptions *options, const Disk *disk, VideoChoice video)
{
    const Size size = disk->settings.size;
    const bool has_choice = video == VIDEO_AUTO && options_fits_vga(size);
    const char *display = has_choice ? "video=scroll" : "";
    Measurement measurement = {.scrolling = count(options, disk, display, true)};
    if (has_choice && size.height <= options_default.size.height)
        measurement.plain = count(options, disk, "video=13h", false);

    choose_intervals(&measurement);
    g_autofree char *boot =
        g_strdup_printf("%s game." PROFILE_SAMPLING "=%u,%u,%u", display, measurement.interval,
                        measurement.scrolling.worst_frame, measurement.worst_interval);
    measurement.samples = replay(options, disk, boot, false, sizeof(ProfileSample));
    return measurement;
}
