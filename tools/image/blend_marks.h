/* Makes an image in which every blend gives one colour, the marker. Beside a screenshot of the
 * ordinary image, its own shows which pixels were blended. */
#pragma once

#include "tools/image/kernel_file.h"

/* Changes the kernel's translucency_new() too. Takes `pack`, and returns the changed one. */
GBytes *blend_marks_apply(GBytes *pack, KernelFile *kernel, uint8_t marker);
