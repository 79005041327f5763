#include "kernel/watch.h"

#include "formats/log_lines.h"
#include "kernel/cpu/exceptions.h"
#include "kernel/log/log.h"
#include "kernel/time/wait.h"

#include <tileboot/frame.h>

static bool report_progress(void)
{
    static uint32_t last_frame;
    static Time last_time;
    const uint32_t frame = frame_stats().frames;
    if (frame != last_frame && clock_now() - last_time >= CLOCK_HERTZ) {
        last_frame = frame;
        last_time = clock_now();
        log_report(SERIAL_FRAME "frame %u", (unsigned)frame);
    }
    return false;
}

void watch_init(const Options *options)
{
    static BackgroundWork reporting = {.poll = report_progress};
    const bool is_shot = options->hold > 0 && !options->pace;
    if (is_shot)
        background_add(&reporting);
    if (is_shot || options->is_watched)
        exceptions_panic_on_nmi();
}
