/* See quantise.h. */
#include "tools/content/palette/quantise.h"

#include <string.h>

/* From OpenMP's library, which libimagequant runs on. */
void omp_set_num_threads(int count);

static int show_progress(float percent, void *job)
{
    job_progress(job, "choosing colours", percent / 100);
    return true;
}

guint quantise(Job *job, const GArray *entries, guint room, liq_color *chosen)
{
    omp_set_num_threads(1); /* or the result would vary with the number of cores */
    liq_attr *options = liq_attr_create();
    liq_attr_set_progress_callback(options, show_progress, job);
    liq_set_max_colors(options, (int)room);
    liq_histogram *histogram = liq_histogram_create(options);
    liq_result *result = NULL;
    guint count = 0;
    if (liq_histogram_add_colors(histogram, options,
                                 (const liq_histogram_entry *)(void *)entries->data,
                                 (int)entries->len, 0) == LIQ_OK &&
        liq_histogram_quantize(histogram, options, &result) == LIQ_OK) {
        const liq_palette *palette = liq_get_palette(result);
        count = palette->count;
        memcpy(chosen, palette->entries, count * sizeof *chosen);
        liq_result_destroy(result);
    } else {
        job_fail(job, NULL, "libimagequant could not reduce %u colours", entries->len);
    }
    liq_histogram_destroy(histogram);
    liq_attr_destroy(options);
    return count;
}
