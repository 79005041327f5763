#include "kernel/cpu/bounds.h"

#include <tileboot/system.h>

static int64_t value_of(const CheckedType *type, uintptr_t passed)
{
    const int bits = 1 << (type->integer >> 1), unused_bits = 32 - bits;
    const bool is_signed = type->integer & 1;
    if (unused_bits < 0)
        return *(const int64_t *)passed;
    return is_signed ? (int64_t)((int32_t)(passed << unused_bits) >> unused_bits) : (int64_t)passed;
}

void __ubsan_handle_out_of_bounds_abort(const CheckedAccess *access, uintptr_t index)
{
    panic("index %lld is out of range for an array of type %s",
          (long long)value_of(access->index, index), access->array->name);
}
