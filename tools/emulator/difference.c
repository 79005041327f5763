#include "tools/emulator/difference.h"

enum { CHANNELS = SCREENSHOT_CHANNELS, LEVEL_SHIFT = 2 };

static size_t area_of(const Screenshot *picture)
{
    return (size_t)picture->size.width * picture->size.height;
}

static int steps_between(const Screenshot *first, const Screenshot *second, size_t pixel)
{
    int steps = 0;
    for (size_t i = pixel * CHANNELS; i < (pixel + 1) * CHANNELS; i++)
        steps = MAX(steps, abs((first->rgb[i] >> LEVEL_SHIFT) - (second->rgb[i] >> LEVEL_SHIFT)));
    return steps;
}

Difference difference_between(const Screenshot *actual, const Screenshot *expected)
{
    const size_t area = area_of(actual), width = (size_t)actual->size.width;
    Difference difference = {
        .actual = actual, .is_blend = g_new0(bool, area), .steps = g_new(uint8_t, area)};
    for (size_t i = 0; i < area; i++) {
        const int steps = steps_between(actual, expected, i);
        difference.steps[i] = (uint8_t)steps;
        difference.most_steps = MAX(difference.most_steps, steps);
        if (steps > 0 && difference.pixels++ == 0)
            difference.first = (Point){(int)(i % width), (int)(i / width)};
    }
    difference.unexplained = difference.pixels;
    return difference;
}

void difference_find_blends(Difference *difference, const Screenshot *marked)
{
    for (size_t i = 0; i < area_of(marked); i++) {
        if (!difference->is_blend[i] && steps_between(difference->actual, marked, i) > 0) {
            difference->is_blend[i] = true;
            difference->unexplained -= difference->steps[i] > 0;
        }
    }
}

void difference_save(const Difference *difference, const char *png_path)
{
    enum { DIMMING = 3 };
    static const uint8_t red[] = {UINT8_MAX, 0, 0}, yellow[] = {UINT8_MAX, UINT8_MAX, 0};
    const Screenshot *actual = difference->actual;
    g_autofree uint8_t *rgb = g_memdup2(actual->rgb, area_of(actual) * CHANNELS);
    for (size_t i = 0; i < area_of(actual); i++) {
        uint8_t *pixel = rgb + i * CHANNELS;
        if (difference->steps[i] > 0)
            memcpy(pixel, difference->is_blend[i] ? yellow : red, CHANNELS);
        else
            memset(pixel, (pixel[0] + pixel[1] + pixel[2]) / CHANNELS / DIMMING, CHANNELS);
    }
    screenshot_save(&(Screenshot){actual->size, rgb}, png_path);
}
