/* See report.h. */
#include "tools/content/assets/report.h"

#include <math.h>

void report_count(GString *report, size_t count, const char *noun)
{
    g_string_append_printf(report, ", %zu %s%s", count, noun, count == 1 ? "" : "s");
}

static double decibels_of(double error)
{
    return 10 * log10(COLOUR_LEVEL_MAX * COLOUR_LEVEL_MAX / error);
}

void report_error(GString *report, double error)
{
    if (error == 0)
        g_string_append(report, " (exact)");
    else
        g_string_append_printf(report, " (at %.1f dB)", decibels_of(error));
}

void report_fit(GString *report, Colours *colours, const Art *pieces, size_t count)
{
    const ColoursFit fit = colours_fit(colours, pieces, count);
    report_count(report, fit.wanted, "colour");
    if (fit.error == 0) {
        report_error(report, 0);
        return;
    }
    if (fit.shown < fit.wanted)
        g_string_append_printf(report, " (reduced to %u%s", fit.shown,
                               colours->pinned ? " of the given palette" : "");
    else
        g_string_append(report,
                        colours->pinned ? " (matched to the given palette" : " (approximated");
    g_string_append_printf(report, ", at %.1f dB)", decibels_of(fit.error));
}

void report_indices(GString *report, const uint8_t *indices, size_t count)
{
    bool seen[PALETTE_SIZE] = {false};
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        distinct += !seen[indices[i]];
        seen[indices[i]] = true;
    }
    report_count(report, distinct, "colour");
    g_string_append(report, " (indices kept)");
}
