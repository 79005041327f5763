/* The mem* half of <string.h>. Whole frames go through these, so they work in dwords. */
#include "engine/base/compiler.h"
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Below this a loop is done before a `rep` has started. */
enum { REP_MIN = 32 };

enum { BLOCK_WORDS = 8, BLOCK = BLOCK_WORDS * sizeof(Word) };

void *memcpy(void *restrict to, const void *restrict from, size_t size)
{
    uint8_t *out = to;
    const uint8_t *in = from;
    if (size >= REP_MIN) {
        for (; (uintptr_t)out % sizeof(Word) != 0; size--)
            *out++ = *in++;
        size_t dwords = size / sizeof(Word);
        __asm__ volatile("rep movsl" : "+D"(out), "+S"(in), "+c"(dwords) : : "memory");
        size %= sizeof(Word);
    }
    size_t i = 0;
    for (; i + sizeof(Word) <= size; i += sizeof(Word))
        *(Word *)(out + i) = *(const Word *)(in + i);
    for (; i < size; i++)
        out[i] = in[i];
    return to;
}

void *memmove(void *to, const void *from, size_t size)
{
    uint8_t *out = to;
    const uint8_t *in = from;
    if ((uintptr_t)out - (uintptr_t)in >= size) {
        size_t dwords = size / sizeof(Word);
        __asm__ volatile("rep movsl" : "+D"(out), "+S"(in), "+c"(dwords) : : "memory");
        for (size_t i = 0; i < size % sizeof(Word); i++)
            out[i] = in[i];
        return to;
    }
    for (; size % sizeof(Word) != 0; size--)
        out[size - 1] = in[size - 1];
    size_t dwords = size / sizeof(Word);
    out += size - sizeof(Word);
    in += size - sizeof(Word);
    __asm__ volatile("std; rep movsl; cld" : "+D"(out), "+S"(in), "+c"(dwords) : : "memory");
    return to;
}

void *memset(void *to, int byte, size_t size)
{
    uint8_t *out = to;
    const uint32_t pattern = (uint8_t)byte * 0x01010101U;
    if (size >= REP_MIN) {
        for (; (uintptr_t)out % sizeof(Word) != 0; size--)
            *out++ = (uint8_t)byte;
        size_t dwords = size / sizeof(Word);
        __asm__ volatile("rep stosl" : "+D"(out), "+c"(dwords) : "a"(pattern) : "memory");
        size %= sizeof(Word);
    }
    size_t i = 0;
    for (; i + sizeof(Word) <= size; i += sizeof(Word))
        *(Word *)(out + i) = pattern;
    for (; i < size; i++)
        out[i] = (uint8_t)byte;
    return to;
}

static bool blocks_equal(const Word *a, const Word *b)
{
    UNROLL(BLOCK_WORDS)
    for (int i = 0; i < BLOCK_WORDS; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

int memcmp(const void *a, const void *b, size_t size)
{
    const uint8_t *left = a;
    const uint8_t *right = b;
    for (; size >= BLOCK && blocks_equal((const Word *)left, (const Word *)right); size -= BLOCK) {
        left += BLOCK;
        right += BLOCK;
    }
    size_t i = 0;
    while (i + sizeof(Word) <= size && *(const Word *)(left + i) == *(const Word *)(right + i))
        i += sizeof(Word);
    for (; i < size; i++)
        if (left[i] != right[i])
            return left[i] - right[i];
    return 0;
}

void *memchr(const void *bytes, int byte, size_t size)
{
    for (const uint8_t *at = bytes; size > 0; at++, size--)
        if (*at == (uint8_t)byte)
            return (void *)at;
    return NULL;
}
