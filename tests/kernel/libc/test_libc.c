/* The kernel's <string.h>, <stdlib.h> and 64-bit division, against the host's. */
#include "kernel/libc/bytes.h"
#include "kernel/libc/divide.h"
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

/* The kernel's, as renamed.h names them. */
__typeof__(memcpy) our_memcpy;
__typeof__(memmove) our_memmove;
__typeof__(memset) our_memset;
__typeof__(memcmp) our_memcmp;
__typeof__(memchr) our_memchr;
__typeof__(strlen) our_strlen;
__typeof__(strcmp) our_strcmp;
__typeof__(strncmp) our_strncmp;
__typeof__(strcpy) our_strcpy;
__typeof__(strncpy) our_strncpy;
__typeof__(strcat) our_strcat;
__typeof__(strncat) our_strncat;
__typeof__(strchr) our_strchr;
__typeof__(strrchr) our_strrchr;
__typeof__(strstr) our_strstr;
__typeof__(strspn) our_strspn;
__typeof__(strcspn) our_strcspn;
__typeof__(strtol) our_strtol;
__typeof__(qsort) our_qsort;
__typeof__(__udivmoddi4) our_udivmoddi4;
__typeof__(__udivdi3) our_udivdi3;
__typeof__(__umoddi3) our_umoddi3;
__typeof__(__divmoddi4) our_divmoddi4;
__typeof__(__divdi3) our_divdi3;
__typeof__(__moddi3) our_moddi3;

enum { ROOM = 128, ROUNDS = 20000 };

static char ours[ROOM], theirs[ROOM], first[ROOM / 2], second[ROOM / 2];

static size_t below(size_t limit)
{
    return (size_t)lrand48() % limit;
}

/* Few letters, so that matches are common; one is negative as a char. */
static char any_letter(void)
{
    return "ab\xE9"[below(4)];
}

static void make_text(char *text, size_t room, size_t length)
{
    for (size_t i = 0; i < room; i++)
        text[i] = "ab\xE9"[below(3)];
    text[length] = '\0';
}

static void shuffle(void)
{
    make_text(ours, ROOM, below(20));
    memcpy(theirs, ours, ROOM);
    make_text(first, sizeof first, below(sizeof first));
    make_text(second, sizeof second, below(4));
}

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

#define assert_writes_alike(function, offset, ...)                                                 \
    do {                                                                                           \
        char *buffer = ours;                                                                       \
        assert_ptr_equal(our_##function(buffer + (offset), __VA_ARGS__), ours + (offset));         \
        buffer = theirs;                                                                           \
        function(buffer + (offset), __VA_ARGS__);                                                  \
        assert_memory_equal(ours, theirs, ROOM);                                                   \
    } while (0)

TEST(writing_at_any_size_alignment_and_overlap)
{
    for (int round = 0; round < ROUNDS; round++) {
        shuffle();
        const size_t size = below(56);
        const size_t to = below(8);
        const size_t from = below(8);
        assert_writes_alike(strcat, 0, second);
        assert_writes_alike(strncat, 0, first, size);
        assert_writes_alike(memmove, to, buffer + from, size);
        assert_writes_alike(memcpy, to, first + from, size);
        assert_writes_alike(strcpy, from, first);
        assert_writes_alike(memset, to, round, size);
        assert_writes_alike(strncpy, from, first, size);
    }
}

TEST(long_copies_and_fills_on_a_486_at_any_size_and_alignment)
{
    enum { LONGEST = 700, SHIFTS = 32 };
    static char source[LONGEST + SHIFTS], ours_long[sizeof source], theirs_long[sizeof source];
    bytes_suit_486();
    for (int round = 0; round < ROUNDS / 4; round++) {
        for (size_t i = 0; i < sizeof source; i++)
            source[i] = (char)lrand48();
        const size_t size = below(LONGEST), to = below(SHIFTS), from = below(SHIFTS);
        assert_ptr_equal(our_memcpy(ours_long + to, source + from, size), ours_long + to);
        memcpy(theirs_long + to, source + from, size);
        assert_memory_equal(ours_long, theirs_long, sizeof source);
        assert_ptr_equal(our_memset(ours_long + from, round, size), ours_long + from);
        memset(theirs_long + from, round, size);
        assert_memory_equal(ours_long, theirs_long, sizeof source);
    }
}

TEST(comparing_and_searching)
{
    for (int round = 0; round < ROUNDS; round++) {
        shuffle();
        const size_t size = below(sizeof first);
        const char letter = any_letter();
        memcpy(ours, first, below(sizeof first));
        assert_int_equal(sign(our_memcmp(ours, first, size)), sign(memcmp(ours, first, size)));
        assert_int_equal(sign(our_strncmp(ours, first, size)), sign(strncmp(ours, first, size)));
        assert_int_equal(sign(our_strcmp(first, ours)), sign(strcmp(first, ours)));
        assert_int_equal(our_strlen(first), strlen(first));
        assert_int_equal(our_strspn(first, second), strspn(first, second));
        assert_int_equal(our_strcspn(first, second), strcspn(first, second));
        assert_ptr_equal(our_memchr(first, letter, size), memchr(first, letter, size));
        assert_ptr_equal(our_strchr(first, letter), strchr(first, letter));
        assert_ptr_equal(our_strrchr(first, letter), strrchr(first, letter));
        assert_ptr_equal(our_strstr(first, second), strstr(first, second));
    }
}

/* Of every width, and often next to a power of two. */
static uint64_t any_number(void)
{
    const uint64_t bits = (uint64_t)mrand48() << 32 ^ (uint32_t)mrand48();
    const uint64_t number = below(3) == 0 ? (1ULL << below(64)) + below(3) - 1 : bits >> below(64);
    return below(4) == 0 ? 0 - number : number;
}

TEST(division)
{
    for (int round = 0; round < ROUNDS * 20; round++) {
        const uint64_t b = any_number();
        const uint64_t a = round % 2 ? any_number() : b * any_number() + below(3) - 1;
        if (b == 0 || ((int64_t)a == INT64_MIN && (int64_t)b == -1))
            continue;
        uint64_t remainder;
        assert_true(our_udivmoddi4(a, b, &remainder) == a / b && remainder == a % b);
        assert_true(our_udivdi3(a, b) == a / b && our_umoddi3(a, b) == a % b);
        assert_true(our_divdi3((int64_t)a, (int64_t)b) == (int64_t)a / (int64_t)b);
        assert_true(our_moddi3((int64_t)a, (int64_t)b) == (int64_t)a % (int64_t)b);
    }
}

TEST(reading_numbers)
{
    static const char characters[] = "00011223789999  -+xXafFzZ\t,";
    static const int bases[] = {0, 0, 2, 8, 10, 10, 16, 36};
    for (int round = 0; round < 200000; round++) {
        char text[16] = "";
        for (size_t i = below(sizeof text); i-- > 0;)
            text[i] = characters[below(sizeof characters - 1)];
        const int base = bases[below(sizeof bases / sizeof *bases)];
        char *our_end;
        char *end;
        assert_int_equal(our_strtol(text, &our_end, base), strtol(text, &end, base));
        assert_ptr_equal(our_end, end);
    }
    assert_int_equal(our_strtol("-2147483648", NULL, 10), INT32_MIN);
}

static size_t comparisons;

static int by_first_byte(const void *a, const void *b)
{
    comparisons++;
    return *(const uint8_t *)a - *(const uint8_t *)b;
}

TEST(sorting_keeps_equal_items_in_order)
{
    for (int round = 0; round < 600; round++) {
        const size_t count = below(round % 20 ? 70 : 3000);
        const size_t size = 1 + below(13);
        const size_t keys = 1 + below(256);
        uint8_t *items = calloc(count * size + 1, 1);
        uint8_t *expected = malloc(count * size + 1);
        for (size_t i = 0; i < count * size; i++)
            items[i] = (uint8_t)below(i % size ? 256 : keys);
        uint8_t *next = expected;
        for (size_t key = 0; key < keys; key++)
            for (size_t i = 0; i < count; i++)
                if (items[i * size] == key)
                    next = mempcpy(next, items + i * size, size);

        comparisons = 0;
        our_qsort(items, count, size, by_first_byte);
        assert_memory_equal(items, expected, count * size);
        assert_true(comparisons <= 40 * count);
        comparisons = 0;
        our_qsort(items, count, size, by_first_byte);
        assert_true(comparisons <= count);
        free(items);
        free(expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_at_any_size_alignment_and_overlap),
        cmocka_unit_test(long_copies_and_fills_on_a_486_at_any_size_and_alignment),
        cmocka_unit_test(comparing_and_searching),
        cmocka_unit_test(division),
        cmocka_unit_test(reading_numbers),
        cmocka_unit_test(sorting_keeps_equal_items_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
