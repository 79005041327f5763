/* Phrases for an asset's line in the build's report. All but report_error() start with a comma. */
#pragma once

#include "tools/content/palette/colours.h"

/* Such as ", 3 frames". */
void report_count(GString *report, size_t count, const char *noun);

/* " (exact)", or such as " (at 41.3 dB)". `error` is as in ColoursFit. */
void report_error(GString *report, double error);

/* How many colours there are, and what the palette did to them. */
void report_fit(GString *report, Colours *colours, const Art *pieces, size_t count);
void report_indices(GString *report, const uint8_t *indices, size_t count);
