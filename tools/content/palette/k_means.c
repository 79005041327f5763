/* See k_means.h. */
#include "tools/content/palette/k_means.h"

#include "engine/base/colour.h"
#include <math.h>

/* Bounds the time: with more colours there are fewer rounds. */
enum { MOST_LOOKUPS = 1 << 16 };

typedef struct {
    double red, green, blue, weight;
} Cluster;

uint8_t nearest_unkeyed(const Palette *palette, Colour colour)
{
    Palette choices = *palette;
    choices.colours[0] = choices.colours[1];
    return MAX(palette_nearest(&choices, colour), 1);
}

/* Lowers each colour's error to what it would be with `entry`. Returns the worst that is left. */
static Colour serve_with(Colour entry, const GArray *wanted, double *errors)
{
    guint worst = 0;
    for (guint i = 0; i < wanted->len; i++) {
        const WantedColour each = g_array_index(wanted, WantedColour, i);
        errors[i] = fmin(errors[i], each.weight * colour_distance(each.colour, entry));
        worst = errors[i] > errors[worst] ? i : worst;
    }
    return g_array_index(wanted, WantedColour, worst).colour;
}

void k_means_seed(Palette *palette, const bool fixed[PALETTE_SIZE], const GArray *wanted)
{
    g_autofree double *errors = g_new(double, wanted->len);
    for (guint i = 0; i < wanted->len; i++)
        errors[i] = INFINITY;
    Colour worst = {0};
    for (int i = 1; i < PALETTE_SIZE; i++)
        if (fixed[i])
            worst = serve_with(palette->colours[i], wanted, errors);
    for (int i = 1; i < PALETTE_SIZE; i++) {
        if (!fixed[i]) {
            palette->colours[i] = worst;
            worst = serve_with(worst, wanted, errors);
        }
    }
}

static Colour mean_of(Cluster cluster)
{
    return (Colour){(uint8_t)lround(cluster.red / cluster.weight),
                    (uint8_t)lround(cluster.green / cluster.weight),
                    (uint8_t)lround(cluster.blue / cluster.weight)};
}

/* Returns whether any entry has moved. */
static bool move_to_means(Palette *palette, const bool fixed[PALETTE_SIZE], const GArray *wanted)
{
    Cluster clusters[PALETTE_SIZE] = {0};
    for (guint i = 0; i < wanted->len; i++) {
        const WantedColour each = g_array_index(wanted, WantedColour, i);
        Cluster *cluster = &clusters[nearest_unkeyed(palette, each.colour)];
        cluster->red += each.colour.red * each.weight;
        cluster->green += each.colour.green * each.weight;
        cluster->blue += each.colour.blue * each.weight;
        cluster->weight += each.weight;
    }
    bool has_moved = false;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        if (fixed[i] || clusters[i].weight == 0)
            continue;
        const Colour mean = mean_of(clusters[i]);
        has_moved |= colour_distance(mean, palette->colours[i]) > 0;
        palette->colours[i] = mean;
    }
    return has_moved;
}

void k_means_refine(Palette *palette, const bool fixed[PALETTE_SIZE], const GArray *wanted)
{
    for (guint lookups = wanted->len; lookups <= MOST_LOOKUPS; lookups += wanted->len)
        if (!move_to_means(palette, fixed, wanted))
            return;
}
