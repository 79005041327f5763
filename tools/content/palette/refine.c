/* See refine.h. The colours that are served worst each try to take an entry, as in FasterPAM
 * (Schubert and Rousseeuw). After a swap the entries go to the means of their colours, as in
 * k-means, and it stands if the error has fallen. */
#include "tools/content/palette/refine.h"

#include "tools/content/palette/colour_sum.h"
#include "tools/content/palette/rgb666.h"

enum {
    MOST_COLOURS = 1 << 15,
    ROUNDS = 2,
    MOST_DISTANCES = 1 << 23, /* no swap is tried once this many have been measured */
};

enum { NO_ENTRY = 0 }; /* that index serves nothing */

typedef struct {
    int index, distance;
} Choice;

/* A wanted colour, and the two entries that are nearest to it. */
typedef struct {
    WantedColour wanted;
    Choice first, second;
} Client;

/* A palette, and how it serves the clients. */
typedef struct {
    Palette palette;
    ColourSum served[PALETTE_SIZE];
    double error;
} Standing;

typedef struct {
    const bool *fixed;
    Client *clients, *end;
    size_t distances;
    Standing now;
} Refining;

static double error_of(const Client *client)
{
    return client->wanted.weight * client->first.distance;
}

static void offer(Client *client, const Palette *palette, int index)
{
    const Choice choice = {index, colour_distance(client->wanted.colour, palette->colours[index])};
    if (choice.distance >= client->second.distance)
        return;
    const bool is_best = choice.distance < client->first.distance;
    client->second = is_best ? client->first : choice;
    client->first = is_best ? choice : client->first;
}

/* Only the entries that have moved are measured again. A new client has NO_ENTRY. */
static void adopt(Refining *refining, const Palette *palette)
{
    bool has_moved[PALETTE_SIZE] = {[NO_ENTRY] = true};
    int moved[PALETTE_SIZE];
    size_t moves = 0;
    for (int index = 1; index < PALETTE_SIZE; index++) {
        has_moved[index] =
            colour_distance(palette->colours[index], refining->now.palette.colours[index]) > 0;
        if (has_moved[index])
            moved[moves++] = index;
    }
    Standing *now = &refining->now;
    *now = (Standing){.palette = *palette};
    for (Client *client = refining->clients; client < refining->end; client++) {
        if (has_moved[client->first.index] || has_moved[client->second.index]) {
            client->first = client->second = (Choice){NO_ENTRY, INT_MAX};
            for (int index = 1; index < PALETTE_SIZE; index++)
                offer(client, palette, index);
            refining->distances += PALETTE_SIZE;
        } else {
            for (size_t i = 0; i < moves; i++)
                offer(client, palette, moved[i]);
            refining->distances += moves;
        }
        colour_sum_add(&now->served[client->first.index], client->wanted.colour,
                       client->wanted.weight);
        now->error += error_of(client);
    }
}

static void centre_entries(Refining *refining)
{
    Palette palette = refining->now.palette;
    for (int index = 1; index < PALETTE_SIZE; index++)
        if (!refining->fixed[index] && refining->now.served[index].weight > 0)
            palette.colours[index] = colour_sum_mean(refining->now.served[index]);
    adopt(refining, &palette);
}

/* The distance, allowing for the entry's move when it gains `weight`, or loses it if negative. */
static double distance_after(const Refining *refining, Choice choice, double weight)
{
    const double served = refining->now.served[choice.index].weight;
    const bool stays = refining->fixed[choice.index] || served + weight <= 0;
    return stays ? choice.distance : choice.distance * served / (served + weight);
}

/* The entry that it seems to pay best to replace with `colour`, or NO_ENTRY if none does. */
static int entry_to_replace(Refining *refining, Colour colour)
{
    double gain = 0;                  /* whichever entry goes */
    double costs[PALETTE_SIZE] = {0}; /* to its own clients, if that one goes */
    for (const Client *client = refining->clients; client < refining->end; client++) {
        const double weight = client->wanted.weight;
        const double distance = colour_distance(client->wanted.colour, colour);
        if (distance < client->first.distance) {
            gain += weight * (distance_after(refining, client->first, -weight) - distance);
        } else {
            const double instead = MIN(distance, distance_after(refining, client->second, weight));
            costs[client->first.index] += weight * (instead - client->first.distance);
        }
    }
    refining->distances += (size_t)(refining->end - refining->clients);
    int best = NO_ENTRY;
    costs[NO_ENTRY] = gain; /* to be beaten */
    for (int index = 1; index < PALETTE_SIZE; index++)
        if (costs[index] < costs[best] && !refining->fixed[index])
            best = index;
    return best;
}

static void try_swap(Refining *refining, Colour colour)
{
    const int index = entry_to_replace(refining, colour);
    if (index == NO_ENTRY)
        return;
    const Standing before = refining->now;
    Palette palette = before.palette;
    palette.colours[index] = colour;
    adopt(refining, &palette);
    centre_entries(refining);
    if (refining->now.error >= before.error)
        adopt(refining, &before.palette);
}

/* The worst first. No two are equal, since the order decides the palette. */
static int compare_errors(const void *first, const void *second)
{
    const Client *a = first;
    const Client *b = second;
    if (error_of(a) != error_of(b))
        return error_of(a) > error_of(b) ? -1 : 1;
    return (int)rgb666_from_colour(a->wanted.colour) - (int)rgb666_from_colour(b->wanted.colour);
}

void refine_palette(Palette *palette, const bool *fixed, const GArray *wanted)
{
    if (wanted->len > MOST_COLOURS)
        return;
    g_autofree Client *clients = g_new0(Client, wanted->len);
    for (guint i = 0; i < wanted->len; i++)
        clients[i].wanted = g_array_index(wanted, WantedColour, i);
    Refining refining = {.fixed = fixed, .clients = clients, .end = clients + wanted->len};
    adopt(&refining, palette);
    centre_entries(&refining);
    for (int round = 0; round < ROUNDS; round++) {
        qsort(clients, wanted->len, sizeof *clients, compare_errors);
        for (guint i = 0; i < wanted->len && refining.distances < MOST_DISTANCES; i++)
            if (clients[i].first.distance > 0)
                try_swap(&refining, clients[i].wanted.colour);
    }
    *palette = refining.now.palette;
}
