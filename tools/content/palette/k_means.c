/* See k_means.h. */
#include "tools/content/palette/k_means.h"

#include "engine/base/colour.h"
#include <math.h>

/* Bounds the time: with more colours there are fewer rounds. */
enum { MOST_LOOKUPS = 1 << 16 };

typedef struct {
    double red, green, blue, weight;
} Sum;

/* A colour's hue may count for more than its brightness, so each has a mean of its own. */
typedef struct {
    Sum brightness, hue;
} Cluster;

uint8_t nearest_from(const Palette *palette, int first, WantedColour wanted)
{
    int nearest = first;
    int least = INT_MAX;
    for (int i = first; i < PALETTE_SIZE && least > 0; i++) {
        if (colour_distance(wanted.colour, palette->colours[i]) >= least)
            continue;
        const int distance = blend_distance(wanted.colour, wanted.hue_weight, palette->colours[i]);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return (uint8_t)nearest;
}

/* Lowers each colour's error to what it would be with `entry`. Returns the worst that is left. */
static Colour serve_with(Colour entry, const GArray *wanted, double *errors)
{
    guint worst = 0;
    for (guint i = 0; i < wanted->len; i++) {
        const WantedColour each = g_array_index(wanted, WantedColour, i);
        errors[i] =
            fmin(errors[i], each.weight * blend_distance(each.colour, each.hue_weight, entry));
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

static void add(Sum *sum, Colour colour, double weight)
{
    sum->red += colour.red * weight;
    sum->green += colour.green * weight;
    sum->blue += colour.blue * weight;
    sum->weight += weight;
}

static double grey_of(Sum sum)
{
    return (sum.red + sum.green + sum.blue) / (3 * sum.weight);
}

static uint8_t level_of(double level)
{
    return (uint8_t)int_clamp((int)lround(level), 0, COLOUR_LEVEL_MAX);
}

static Colour mean_of(Cluster cluster)
{
    const Sum hue = cluster.hue;
    const double lift = grey_of(cluster.brightness) - grey_of(hue);
    return (Colour){level_of(hue.red / hue.weight + lift), level_of(hue.green / hue.weight + lift),
                    level_of(hue.blue / hue.weight + lift)};
}

/* Returns whether any entry has moved. */
static bool move_to_means(Palette *palette, const bool fixed[PALETTE_SIZE], const GArray *wanted)
{
    Cluster clusters[PALETTE_SIZE] = {0};
    for (guint i = 0; i < wanted->len; i++) {
        const WantedColour each = g_array_index(wanted, WantedColour, i);
        Cluster *cluster = &clusters[nearest_from(palette, 1, each)];
        add(&cluster->brightness, each.colour, each.weight);
        /* tint_of() is three times the part of colour_distance() that is hue. */
        add(&cluster->hue, each.colour, each.weight * (1 + 3 * each.hue_weight));
    }
    bool has_moved = false;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        if (fixed[i] || clusters[i].hue.weight == 0)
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
