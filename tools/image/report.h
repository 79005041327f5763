/* What a build says of its assets. */
#pragma once

#include "tools/image/kernel_file.h"
#include "tools/image/payload.h"

/* Adds the assets' `lines` to the payload's report, with the memory of each, and then the total. It
 * names the largest there, and in the kernel's "not enough memory". */
void report_assets(Payload *payload, const GPtrArray *lines, KernelFile *kernel);
