#include "tools/profile/estimate.h"

#include <math.h>

/* In nanoseconds. A screen is far larger than a 486's cache, so a pixel that is drawn costs more
 * than its instructions. */
typedef struct {
    double instruction, video_write, pixel;
} Costs;

/* The costs were fitted by least squares to the frame times of thirteen small games in 86Box:
 * `quick` with its own timings, which have no cache to miss, and `slow` with the model of caches
 * and ports in docs/performance.md. */
typedef struct {
    const char *name;
    double megahertz;
    bool has_fast_bus; /* so the kernel takes whichever display is quicker */
    Costs quick, slow;
} Pc;

static const Pc pcs[ESTIMATED_PCS] = {
    {"486SX-25, ISA at 2 MB/s", 25, false, {65.4, 850, 0}, {73.8, 1042, 32.5}},
    {"486DX2-66, ISA at 2 MB/s", 66.7, false, {24.7, 926, 0}, {29.8, 1052, 38.8}},
    {"486DX2-66, ISA at 5.5 MB/s", 66.7, false, {24.7, 313, 0}, {29.6, 446, 39.4}},
    {"486DX2-66, VLB", 66.7, true, {25.4, 35, 0}, {30.8, 36, 39.4}},
};

/* For the fit's error, each end of the range is moved out by this part of its time. */
static const double margin = 0.15;

static Costs costs_for(const Pc *pc, bool is_slow, const Counts *counts, const Shares *shares)
{
    const Costs *costs = is_slow ? &pc->slow : &pc->quick;
    const double slow_time = shares->slow_clocks * 1000 / pc->megahertz;
    const double instruction = costs->instruction + slow_time / (counts->work + counts->mixing);
    const double factor = is_slow ? 1 + margin : 1 - margin;
    return (Costs){instruction * factor, costs->video_write * factor, costs->pixel * factor};
}

static double time_of(Costs costs, double instructions, double video_writes, double pixels)
{
    return instructions * costs.instruction + video_writes * costs.video_write +
           pixels * costs.pixel;
}

/* Mixing goes by the clock, so it takes its part of each second however few frames there are. A
 * late frame in mode 13h waits for a retrace, where the scrolling display queues it and goes on. */
static double frame_rate(const Counts *counts, Costs costs)
{
    const double tick_rate = counts_frame(counts, counts->worst_frame)->tick_rate;
    const double left_of_tick = 1e9 / tick_rate - counts->mixing * costs.instruction;
    if (left_of_tick <= 0)
        return 0;
    double ticks = 0;
    for (guint i = 0; i < counts->played->len; i++) {
        const ProfileFrame *frame = &g_array_index(counts->played, ProfileFrame, i);
        const double taken =
            time_of(costs, frame->work, frame->video_writes, frame->pixels) / left_of_tick;
        ticks += MAX(frame->is_paged ? taken : ceil(taken), 1);
    }
    return tick_rate * counts->played->len / ticks;
}

static EstimateEnd end_with(const Counts *counts, Costs costs)
{
    const double bus = counts->video_writes * costs.video_write;
    const double time =
        time_of(costs, counts->work + counts->mixing, counts->video_writes, counts->pixels);
    return (EstimateEnd){frame_rate(counts, costs), time / 1e6, bus / time};
}

static EstimateEnd end_of_range(const Pc *pc, bool is_slow, const Measurement *measurement,
                                const Shares *shares)
{
    const Counts *scrolling = &measurement->scrolling, *plain = &measurement->plain;
    const EstimateEnd first = end_with(scrolling, costs_for(pc, is_slow, scrolling, shares));
    if (!pc->has_fast_bus || !plain->played)
        return first;
    const EstimateEnd second = end_with(plain, costs_for(pc, is_slow, plain, shares));
    return first.rate > second.rate ? first : second;
}

Estimate estimate_for(int pc, const Measurement *measurement, const Shares *shares)
{
    return (Estimate){pcs[pc].name, end_of_range(&pcs[pc], true, measurement, shares),
                      end_of_range(&pcs[pc], false, measurement, shares)};
}
