/* engine OUT.tsv [NAME...]: times the workloads whose names begin with a NAME, or all of them.
 *
 * Both tiers and the peers take turns, a batch of frames each, and the best batch of
 * each counts. */
#include "bench.h"
#include <math.h>
#include <time.h>

enum { TIERS = 2, CONTENDERS = TIERS + PEERS_MAX, ROUNDS = 72, CHECKED_FRAMES = 40 };

enum { USUAL_GOAL = 2 };

/* Long enough for a scrolling camera to pass through every position within a tile. */
enum { BATCH = 2 * SETS };

static const char *const tier_names[TIERS] = {[TIER_BASE] = "base", [TIER_SSE2] = "sse2"};

static FILE *table;
static char **chosen_names;
static int goals_missed;

typedef struct {
    const char *name;
    Draw *draw;
    Picture target;
    double best; /* microseconds a frame */
} Contender;

static double now_in_microseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e6 + time.tv_nsec / 1e3;
}

static void check_pixels(const Workload *workload, const Contender *first, const Contender *other)
{
    const Surface *memory = &first->target.ours;
    const size_t size = (size_t)(memory->pitch * memory->height);
    uint8_t *expected = malloc(size);
    for (int frame = 0; frame < CHECKED_FRAMES; frame++) {
        memset(memory->pixels, frame, size);
        first->draw(&first->target, workload->data, frame);
        memcpy(expected, memory->pixels, size);
        memset(memory->pixels, frame, size);
        other->draw(&other->target, workload->data, frame);
        if (memcmp(expected, memory->pixels, size) != 0)
            panic("%s: %s and %s differ in frame %d", workload->name, first->name, other->name,
                  frame);
    }
    free(expected);
}

/* The first frames of a batch are not timed: they bring the contender's data into the cache. */
static void time_batch(Contender *contender, const void *data, int round)
{
    const int first = round * 2 * BATCH;
    for (int frame = first; frame < first + BATCH; frame++)
        contender->draw(&contender->target, data, frame);
    const double start = now_in_microseconds();
    for (int frame = first + BATCH; frame < first + 2 * BATCH; frame++)
        contender->draw(&contender->target, data, frame);
    contender->best = fmin(contender->best, (now_in_microseconds() - start) / BATCH);
}

static double goal_of(const Workload *workload)
{
    if (workload->has_no_goal)
        return 0;
    return workload->goal > 0 ? workload->goal : USUAL_GOAL;
}

static void report(const Workload *workload, const Contender contenders[], int count)
{
    Contender peer = {.name = "", .best = NAN};
    for (int i = TIERS; i < count; i++)
        if (!(peer.best <= contenders[i].best))
            peer = contenders[i];

    printf("%-24s %-11s %8.2f", workload->name, peer.name, peer.best);
    for (int tier = 0; tier < TIERS; tier++) {
        const double ratio = peer.best / contenders[tier].best;
        const double goal = count > TIERS ? goal_of(workload) : 0;
        printf(" | %8.2f %6.2f", contenders[tier].best, ratio);
        printf(goal > 0 ? " %5.3g %-6s" : "             ", goal, ratio < goal ? "MISSED" : "");
        fprintf(table, "%s\t%s\t%.3f\t%.3f\t%.2f\n", workload->name, tier_names[tier],
                contenders[tier].best, peer.best, ratio);
        goals_missed += ratio < goal;
    }
    printf("\n");
    fflush(stdout);
}

static bool is_chosen(const char *name)
{
    for (char **prefix = chosen_names; *prefix; prefix++)
        if (strncmp(name, *prefix, strlen(*prefix)) == 0)
            return true;
    return !*chosen_names;
}

void measure(Workload workload)
{
    if (!is_chosen(workload.name))
        return;
    Picture target = picture_new(workload.size.width ? workload.size : SCREEN_SIZE,
                                 workload.bits_per_pixel ? workload.bits_per_pixel : 8);
    Contender contenders[CONTENDERS];
    int count = 0;
    for (; count < TIERS; count++) {
        target.ours.tier = (Tier)count;
        contenders[count] = (Contender){tier_names[count], workload.ours, target, INFINITY};
    }
    for (const Peer *peer = workload.peers; count < CONTENDERS && peer->draw; peer++)
        contenders[count++] = (Contender){peer->name, peer->draw, target, INFINITY};

    for (int i = 1; i < (workload.pixels_differ ? TIERS : count); i++)
        check_pixels(&workload, &contenders[0], &contenders[i]);
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < count; i++)
            time_batch(&contenders[i], workload.data, round);
    report(&workload, contenders, count);
}

int main(int argc, char **argv)
{
    if (argc < 2 || !(table = fopen(argv[1], "w")))
        panic("usage: %s OUT.tsv [NAME...]", argv[0]);
    if (install_allegro(SYSTEM_NONE, &errno, atexit) != 0)
        panic("Allegro did not start: %s", allegro_error);
    chosen_names = argv + 2;

    fprintf(table, "workload\ttier\tours_us\tpeer_us\tratio\n");
    printf("%-24s %-11s %8s", "microseconds a frame", "best peer", "");
    for (int tier = 0; tier < TIERS; tier++)
        printf(" | %8s %6s %5s %6s", tier_names[tier], "ratio", "goal", "");
    printf("\n");
    measure_tiles();
    measure_sprites();
    measure_shapes();
    measure_text();
    measure_colours();
    measure_typefaces();
    measure_soft_planes();
    measure_styles();
    measure_lights();
    printf("%d goals missed. The table is in %s.\n", goals_missed, argv[1]);
    return fclose(table) != 0;
}
