/* See refine.h. This is k-means. Where that would be stuck, two entries that are close together
 * become one, and the other goes to a colour that is badly served. */
#include "tools/content/palette/refine.h"

#include <math.h>
#include <string.h>

enum {
    CHANNELS = 3,
    MOST_ROUNDS = 16,
    MOST_VISITS = 1 << 15, /* colours, times rounds */
};

/* An entry of the palette, and the wanted colours that are nearest to it. */
typedef struct {
    double centre[CHANNELS];
    double weight; /* INFINITY if the entry is fixed */
    const WantedColour *worst;
    double worst_error;
    bool is_settled; /* for this round */
} Cluster;

static double square_distance(const double *a, const double *b)
{
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) +
           (a[2] - b[2]) * (a[2] - b[2]);
}

static void levels_of(Colour colour, double *levels)
{
    memcpy(levels, (const double[]){colour.red, colour.green, colour.blue},
           CHANNELS * sizeof *levels);
}

static void move_towards(Cluster *cluster, const double *levels, double weight)
{
    cluster->weight += weight;
    for (int i = 0; weight > 0 && i < CHANNELS; i++)
        cluster->centre[i] += (levels[i] - cluster->centre[i]) * weight / cluster->weight;
}

static void gather(Cluster *clusters, Palette palette, const bool *fixed, const GArray *wanted)
{
    for (int i = 0; i < PALETTE_SIZE; i++) {
        clusters[i] = (Cluster){.weight = fixed[i] ? INFINITY : 0, .is_settled = i == 0};
        levels_of(palette.colours[i], clusters[i].centre);
    }
    palette.colours[0] = palette.colours[1];
    g_autofree uint8_t *homes = g_malloc(wanted->len);
    double levels[CHANNELS];
    for (guint i = 0; i < wanted->len; i++) {
        const WantedColour *member = &g_array_index(wanted, WantedColour, i);
        const uint8_t nearest = palette_nearest(&palette, member->colour);
        homes[i] = MAX(nearest, 1);
        levels_of(member->colour, levels);
        move_towards(&clusters[homes[i]], levels, member->weight);
    }
    for (guint i = 0; i < wanted->len; i++) {
        const WantedColour *member = &g_array_index(wanted, WantedColour, i);
        Cluster *home = &clusters[homes[i]];
        levels_of(member->colour, levels);
        /* What the cluster would gain by losing it. The rest then have a nearer centre too. */
        const double rest = 1 - member->weight / home->weight;
        const double error =
            rest > 0 ? member->weight * square_distance(levels, home->centre) / rest : 0;
        if (error > home->worst_error) {
            home->worst = member;
            home->worst_error = error;
        }
    }
}

/* Two clusters, and the error that it would add to put `spare` into `host`. */
typedef struct {
    Cluster *spare, *host;
    double cost;
} Merger;

static int compare_mergers(const void *first, const void *second)
{
    const Merger *a = first;
    const Merger *b = second;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost)
                              : (int)(a->spare - b->spare);
}

static Merger cheapest_merger(Cluster *clusters, Cluster *spare)
{
    Merger best = {spare, spare, INFINITY};
    for (Cluster *host = clusters + 1; isfinite(spare->weight) && host < clusters + PALETTE_SIZE;
         host++) {
        if (host == spare || host->weight == 0)
            continue;
        const double cost = square_distance(spare->centre, host->centre) * spare->weight /
                            (1 + spare->weight / host->weight);
        if (cost < best.cost)
            best = (Merger){spare, host, cost};
    }
    return best;
}

static Cluster *neediest(Cluster *clusters, Merger merger)
{
    Cluster *best = NULL;
    for (Cluster *each = clusters; each < clusters + PALETTE_SIZE; each++)
        if (!each->is_settled && each != merger.spare && each != merger.host &&
            each->worst_error > (best ? best->worst_error : merger.cost))
            best = each;
    return best;
}

static void exchange(Cluster *clusters)
{
    Merger mergers[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++)
        mergers[i] = cheapest_merger(clusters, &clusters[i]);
    qsort(mergers, PALETTE_SIZE, sizeof *mergers, compare_mergers);
    for (const Merger *merger = mergers; merger < mergers + PALETTE_SIZE; merger++) {
        if (merger->spare->is_settled || merger->host->is_settled)
            continue;
        Cluster *needy = neediest(clusters, *merger);
        if (!needy)
            return;
        move_towards(merger->host, merger->spare->centre, merger->spare->weight);
        levels_of(needy->worst->colour, merger->spare->centre);
        merger->spare->is_settled = merger->host->is_settled = needy->is_settled = true;
    }
}

void refine_palette(Palette *palette, const bool *fixed, const GArray *wanted)
{
    const guint rounds = MIN(MOST_VISITS / wanted->len, MOST_ROUNDS);
    for (guint round = 1; round <= rounds; round++) {
        Cluster clusters[PALETTE_SIZE];
        gather(clusters, *palette, fixed, wanted);
        if (round < rounds)
            exchange(clusters);
        const Palette before = *palette;
        for (int i = 0; i < PALETTE_SIZE; i++) {
            const double *centre = clusters[i].centre;
            palette->colours[i] = (Colour){(uint8_t)lround(centre[0]), (uint8_t)lround(centre[1]),
                                           (uint8_t)lround(centre[2])};
        }
        if (memcmp(&before, palette, sizeof before) == 0)
            return;
    }
}
