/* Division and the square root, which panic if there is no answer. */
#include "engine/base/platform.h"
#include <tileboot/fixed.h>

enum { ROOT_BITS = (32 + FIXED_SHIFT) / 2 };

Fixed fixed_divide(Fixed a, Fixed b)
{
    if (b == 0)
        panic("fixed_divide: division by zero");
    const int64_t quotient = (int64_t)a * FIXED_ONE / b;
    return quotient > INT32_MAX ? INT32_MAX : quotient < INT32_MIN ? INT32_MIN : (Fixed)quotient;
}

/* The long-hand method: two bits of the value give one of the root. */
Fixed fixed_sqrt(Fixed value)
{
    if (value < 0)
        panic("fixed_sqrt: the value is below 0; has a square overflowed?");
    uint32_t bits = (uint32_t)value;
    uint32_t root = 0;
    uint32_t remainder = 0;
    for (int i = 0; i < ROOT_BITS; i++) {
        remainder = remainder << 2 | bits >> 30;
        bits <<= 2;
        const uint32_t growth = 4 * root + 1; /* what a 1 bit would add to root squared */
        root *= 2;
        if (remainder >= growth) {
            remainder -= growth;
            root++;
        }
    }
    return (Fixed)root;
}
