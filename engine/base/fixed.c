#include <tileboot/fixed.h>

enum { QUARTER_TURN = ANGLE_TURN / 4, HALF_TURN = ANGLE_TURN / 2 };

/* FIXED_ONE * sin(2 * pi * angle / ANGLE_TURN), rounded. */
static const Fixed quarter_wave[QUARTER_TURN + 1] = {
    0,     402,   804,   1206,  1608,  2010,  2412,  2814,  3216,  3617,  4019,  4420,  4821,
    5222,  5623,  6023,  6424,  6824,  7224,  7623,  8022,  8421,  8820,  9218,  9616,  10014,
    10411, 10808, 11204, 11600, 11996, 12391, 12785, 13180, 13573, 13966, 14359, 14751, 15143,
    15534, 15924, 16314, 16703, 17091, 17479, 17867, 18253, 18639, 19024, 19409, 19792, 20175,
    20557, 20939, 21320, 21699, 22078, 22457, 22834, 23210, 23586, 23961, 24335, 24708, 25080,
    25451, 25821, 26190, 26558, 26925, 27291, 27656, 28020, 28383, 28745, 29106, 29466, 29824,
    30182, 30538, 30893, 31248, 31600, 31952, 32303, 32652, 33000, 33347, 33692, 34037, 34380,
    34721, 35062, 35401, 35738, 36075, 36410, 36744, 37076, 37407, 37736, 38064, 38391, 38716,
    39040, 39362, 39683, 40002, 40320, 40636, 40951, 41264, 41576, 41886, 42194, 42501, 42806,
    43110, 43412, 43713, 44011, 44308, 44604, 44898, 45190, 45480, 45769, 46056, 46341, 46624,
    46906, 47186, 47464, 47741, 48015, 48288, 48559, 48828, 49095, 49361, 49624, 49886, 50146,
    50404, 50660, 50914, 51166, 51417, 51665, 51911, 52156, 52398, 52639, 52878, 53114, 53349,
    53581, 53812, 54040, 54267, 54491, 54714, 54934, 55152, 55368, 55582, 55794, 56004, 56212,
    56418, 56621, 56823, 57022, 57219, 57414, 57607, 57798, 57986, 58172, 58356, 58538, 58718,
    58896, 59071, 59244, 59415, 59583, 59750, 59914, 60075, 60235, 60392, 60547, 60700, 60851,
    60999, 61145, 61288, 61429, 61568, 61705, 61839, 61971, 62101, 62228, 62353, 62476, 62596,
    62714, 62830, 62943, 63054, 63162, 63268, 63372, 63473, 63572, 63668, 63763, 63854, 63944,
    64031, 64115, 64197, 64277, 64354, 64429, 64501, 64571, 64639, 64704, 64766, 64827, 64884,
    64940, 64993, 65043, 65091, 65137, 65180, 65220, 65259, 65294, 65328, 65358, 65387, 65413,
    65436, 65457, 65476, 65492, 65505, 65516, 65525, 65531, 65535, 65536};

Fixed fixed_sin(int angle)
{
    const int in_half = angle & (HALF_TURN - 1);
    const Fixed size = quarter_wave[in_half <= QUARTER_TURN ? in_half : HALF_TURN - in_half];
    return angle & HALF_TURN ? -size : size;
}

Fixed fixed_cos(int angle)
{
    return fixed_sin((angle & (ANGLE_TURN - 1)) + QUARTER_TURN);
}

static uint32_t magnitude(int32_t value)
{
    return value < 0 ? 0 - (uint32_t)value : (uint32_t)value;
}

/* The signed distance of (x, y) from the ray at `angle`, which is in the first quadrant. It is
 * positive if the point's own angle is greater. */
static int64_t distance_past(int angle, uint32_t y, uint32_t x)
{
    return (int64_t)((uint64_t)y * (uint32_t)quarter_wave[QUARTER_TURN - angle]) -
           (int64_t)((uint64_t)x * (uint32_t)quarter_wave[angle]);
}

static int angle_in_quarter(uint32_t y, uint32_t x)
{
    int below = 0;
    for (int step = QUARTER_TURN / 2; step > 0; step /= 2)
        if (distance_past(below + step, y, x) > 0)
            below += step;
    return distance_past(below, y, x) > -distance_past(below + 1, y, x) ? below + 1 : below;
}

int fixed_atan2(int32_t y, int32_t x)
{
    const int in_quarter = angle_in_quarter(magnitude(y), magnitude(x));
    const int in_half = x < 0 ? HALF_TURN - in_quarter : in_quarter;
    return (y < 0 ? -in_half : in_half) & (ANGLE_TURN - 1);
}
