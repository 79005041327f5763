#include "kernel/libc/divide.h"

#include <stdbool.h>

/* The quotient must fit in 32 bits. */
static uint32_t divide_narrow(uint32_t high, uint32_t low, uint32_t divisor)
{
    __asm__("divl %2" : "+a"(low), "+d"(high) : "rm"(divisor) : "cc");
    return low;
}

static uint64_t divide(uint64_t dividend, uint64_t divisor)
{
    const uint32_t high = (uint32_t)(dividend >> 32);
    if (divisor <= UINT32_MAX) {
        const uint32_t narrow = (uint32_t)divisor;
        if (high < narrow)
            return divide_narrow(high, (uint32_t)dividend, narrow);
        return (uint64_t)(high / narrow) << 32 |
               divide_narrow(high % narrow, (uint32_t)dividend, narrow);
    }

    /* The divisor's top 32 bits give a quotient that is right or one too large. */
    const int spare_bits = __builtin_clz((uint32_t)(divisor >> 32));
    const uint32_t top = (uint32_t)(divisor << spare_bits >> 32);
    uint32_t quotient = divide_narrow(high >> 1, (uint32_t)(dividend >> 1), top);
    quotient >>= 31 - spare_bits;
    if (quotient > 0)
        quotient--;
    return dividend - quotient * divisor >= divisor ? quotient + 1 : quotient;
}

static uint64_t negate_if(bool negate, uint64_t value)
{
    return negate ? 0 - value : value;
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor)
{
    return divide(dividend, divisor);
}

uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder)
{
    const uint64_t quotient = divide(dividend, divisor);
    *remainder = dividend - quotient * divisor;
    return quotient;
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor)
{
    return dividend - divide(dividend, divisor) * divisor;
}

int64_t __divdi3(int64_t dividend, int64_t divisor)
{
    const uint64_t quotient = divide(negate_if(dividend < 0, (uint64_t)dividend),
                                     negate_if(divisor < 0, (uint64_t)divisor));
    return (int64_t)negate_if((dividend < 0) != (divisor < 0), quotient);
}

int64_t __divmoddi4(int64_t dividend, int64_t divisor, int64_t *remainder)
{
    const int64_t quotient = __divdi3(dividend, divisor);
    *remainder = (int64_t)((uint64_t)dividend - (uint64_t)quotient * (uint64_t)divisor);
    return quotient;
}

int64_t __moddi3(int64_t dividend, int64_t divisor)
{
    int64_t remainder;
    __divmoddi4(dividend, divisor, &remainder);
    return remainder;
}
