/* The mem* half of <string.h>. Whole frames go through these, so they work in dwords. */
#include "kernel/libc/bytes.h"

#include "engine/base/compiler.h"
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Below this a loop is done before a `rep` has started. */
enum { REP_MIN = 32 };

enum { BLOCK_WORDS = 8, BLOCK = BLOCK_WORDS * sizeof(Word) };

/* A 486's cache line, and how many of them one turn of its loop copies. */
enum { LINE = 16, LINES_A_TURN = 8, TURN = LINE * LINES_A_TURN };

static bool is_486;

void bytes_suit_486(void)
{
    is_486 = true;
}

/* Copies all but the last part of a turn, and returns how many bytes that was. A 486 takes three
 * clocks for a dword with `rep movsl`, and two with a load and a store. It also cannot fetch a line
 * until its four write buffers have emptied. So the stores come in fours, and of each four loads
 * only the last begins a line: the buffers empty during the other three. */
NEVER_INLINE size_t copy_by_lines(uint8_t *out, const uint8_t *in, size_t size)
{
    const uint8_t *const start = in, *const last = in + size - TURN;
    for (; (uintptr_t)in % LINE / sizeof(Word) != 1; in += sizeof(Word), out += sizeof(Word))
        *(Word *)out = *(const Word *)in;
    for (; in <= last; in += TURN, out += TURN) {
        UNROLL(LINES_A_TURN)
        for (int at = 0; at < TURN; at += LINE) {
            /* `volatile` holds GCC to this order. */
            const volatile Word *from = (const Word *)(in + at);
            volatile Word *to = (Word *)(out + at);
            const uint32_t a = from[0], b = from[1], c = from[2], d = from[3];
            to[0] = a;
            to[1] = b;
            to[2] = c;
            to[3] = d;
        }
    }
    return (size_t)(in - start);
}

void *memcpy(void *restrict to, const void *restrict from, size_t size)
{
    uint8_t *out = to;
    const uint8_t *in = from;
    if (size >= REP_MIN) {
        for (; (uintptr_t)out % sizeof(Word) != 0; size--)
            *out++ = *in++;
        if (is_486 && size >= 2 * TURN) {
            const size_t done = copy_by_lines(out, in, size);
            out += done;
            in += done;
            size -= done;
        }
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
        /* A 486 takes four clocks for a dword with `rep stosl`, and its bus takes one in two. */
        for (; is_486 && size >= BLOCK; size -= BLOCK, out += BLOCK) {
            UNROLL(BLOCK_WORDS)
            for (int i = 0; i < BLOCK_WORDS; i++)
                ((volatile Word *)out)[i] = pattern;
        }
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
