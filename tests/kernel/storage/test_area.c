/* The save area on a model of a disk that loses power, tears sectors and flips bits. */
#include "kernel/storage/area.h"
#include "tests/support/check.h"

#include <string.h>

enum { HEADER = 3, FIRST_SLOT = 10, SECOND_SLOT = 90, SECTORS = 160, FOR_EVER = 1 << 30 };

typedef enum { UNTOUCHED, TORN, FLIPPED, UNREADABLE, BLOCK_LOST, DAMAGES } Damage;

static _Alignas(SaveSlot) uint8_t medium[SECTORS][DISK_SECTOR_SIZE];
static bool is_unreadable[SECTORS];
static int power, written; /* in sectors */
static Damage damage;      /* to the sector that the power fails in */
static bool drops_writes, fails_flush;
static int flushes, reads_until_swap;

static SaveArea area;
static SaveSlot latest;

static uint32_t chance(uint32_t limit)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

static bool read_sectors(Disk *disk, uint32_t first, uint32_t count, void *sectors)
{
    (void)disk;
    if (reads_until_swap > 0 && --reads_until_swap == 0)
        memset(medium, 0xF6, sizeof medium);
    memcpy(sectors, medium[first], count * DISK_SECTOR_SIZE);
    return power >= 0 && !memchr(is_unreadable + first, true, count);
}

static void spoil(uint32_t sector, const uint8_t *bytes)
{
    if (damage == TORN || damage == FLIPPED)
        memcpy(medium[sector], bytes, damage == TORN ? chance(DISK_SECTOR_SIZE) : DISK_SECTOR_SIZE);
    if (damage == FLIPPED)
        medium[sector][chance(sizeof(SaveLabel) * 2)] ^= 1 << chance(8);
    if (damage == BLOCK_LOST)
        memset(medium[sector < SECOND_SLOT ? FIRST_SLOT : SECOND_SLOT], 0xFF, SAVE_SLOT_SIZE);
    is_unreadable[sector] |= damage == UNREADABLE;
}

static bool write_sectors(Disk *disk, uint32_t first, uint32_t count, const void *sectors)
{
    (void)disk;
    assert_true(first == FIRST_SLOT || first == SECOND_SLOT);
    assert_in_range(count, 1, SAVE_SLOT_SECTORS);
    for (uint32_t i = 0; i < count && !drops_writes; i++, written++) {
        const uint8_t *bytes = (const uint8_t *)sectors + i * DISK_SECTOR_SIZE;
        if (power-- == 0) {
            spoil(first + i, bytes);
            return false;
        }
        memcpy(medium[first + i], bytes, DISK_SECTOR_SIZE);
        is_unreadable[first + i] = false;
    }
    return true;
}

static bool flush(Disk *disk)
{
    (void)disk;
    flushes++;
    return !fails_flush;
}

static Disk disk = {read_sectors, write_sectors, flush, .device = NULL};

/* As GRUB does it: whole or not at all. */
static const SaveSlot *load(int first)
{
    return memchr(is_unreadable + first, true, SAVE_SLOT_SECTORS) ? NULL : (void *)medium[first];
}

static void boot(void)
{
    power = FOR_EVER;
    written = 0;
    memset(&latest, 0, sizeof latest);
    const SaveSlot *const slots[] = {load(FIRST_SLOT), load(SECOND_SLOT)};
    assert_true(area_open(&area, (const SaveHeader *)medium[HEADER], slots, &latest));
}

static void format(void)
{
    memset(medium, 0xF6, sizeof medium);
    memset(is_unreadable, 0, sizeof is_unreadable);
    drops_writes = fails_flush = false;
    flushes = reads_until_swap = 0;
    SaveHeader header = {.address = HEADER, .slots = {FIRST_SLOT, SECOND_SLOT}, .image = {7}};
    header.landmarks[1] =
        (SaveLandmark){.sector = 1, .offset = 9, .size = 2, .bytes = {0xF6, 0xF6}};
    save_header_seal(&header);
    memcpy(medium[HEADER], &header, sizeof header);
    boot();
}

/* Every byte of a save is its number. */
static bool save(uint8_t number, uint32_t size)
{
    latest.label.size = size;
    memset(latest.data, number, size);
    return area_write(&area, &disk, &latest) == WRITE_DONE;
}

static bool has(uint8_t number, uint32_t size)
{
    static uint8_t expected[SAVE_SIZE_MAX];
    return latest.label.size == size && !memcmp(latest.data, memset(expected, number, size), size);
}

static void cut_the_power(uint8_t saves_before, int sectors)
{
    format();
    for (uint8_t number = 1; number <= saves_before; number++)
        assert_true(save(number, 1000));
    power = sectors;
    const bool is_safe = save(99, SAVE_SIZE_MAX);
    assert_int_equal(is_safe, sectors == SAVE_SLOT_SECTORS);
    boot();
    assert_true(has(99, SAVE_SIZE_MAX) || (!is_safe && has(saves_before, saves_before ? 1000 : 0)));

    for (uint8_t number = 100; number < 102; number++) {
        assert_true(save(number, 4));
        boot();
        assert_true(has(number, 4));
    }
}

TEST(a_loss_of_power_in_any_sector_leaves_the_old_save_or_the_new)
{
    for (damage = UNTOUCHED; damage < DAMAGES; damage++)
        for (uint8_t saves_before = 0; saves_before <= 3; saves_before++)
            for (int sectors = 0; sectors <= SAVE_SLOT_SECTORS; sectors++)
                cut_the_power(saves_before, sectors);
}

TEST(any_flipped_bit_of_the_newer_slot_gives_the_older)
{
    format();
    assert_true(save(1, 20) && save(2, 20));
    for (size_t bit = 0; bit < (sizeof(SaveLabel) + 20) * 8; bit++) {
        medium[SECOND_SLOT][bit / 8] ^= 1 << bit % 8;
        boot();
        assert_true(has(1, 20));
        medium[SECOND_SLOT][bit / 8] ^= 1 << bit % 8;
    }
}

TEST(a_disk_that_differs_in_one_bit_is_not_written)
{
    /* The sector, and the bytes from and up to. */
    static const size_t places[][3] = {{HEADER, 0, sizeof(SaveHeader)},
                                       {FIRST_SLOT, 0, sizeof(SaveLabel)},
                                       {SECOND_SLOT, 0, sizeof(SaveLabel)},
                                       {1, 9, 11}};
    for (int place = 0; place < 4; place++) {
        for (size_t bit = places[place][1] * 8; bit < places[place][2] * 8; bit++) {
            format();
            medium[places[place][0]][bit / 8] ^= 1 << bit % 8;
            assert_false(save(1, 4));
            assert_int_equal(written, 0);
        }
    }
}

TEST(a_fresh_floppy_that_is_put_in_during_the_check_is_not_written)
{
    for (int reads = 1; reads <= 3; reads++) {
        format();
        reads_until_swap = reads;
        assert_false(save(1, 4));
        assert_int_equal(written, 0);
    }
}

TEST(a_write_is_flushed_and_counts_once_it_is_read_back)
{
    format();
    assert_true(save(1, 4));
    drops_writes = true;
    assert_false(save(2, 4));
    drops_writes = false;
    fails_flush = true;
    assert_true(save(3, 4));
    assert_int_equal(medium[FIRST_SLOT][sizeof(SaveLabel)], 1);
    assert_true(save(4, 4));
    assert_int_equal(flushes, 3);
    boot();
    assert_true(has(4, 4));
}

TEST(the_sequence_may_wrap)
{
    format();
    area.next_sequence = UINT32_MAX;
    assert_true(save(1, 4) && save(2, 4));
    boot();
    assert_true(has(2, 4));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loss_of_power_in_any_sector_leaves_the_old_save_or_the_new),
        cmocka_unit_test(any_flipped_bit_of_the_newer_slot_gives_the_older),
        cmocka_unit_test(a_disk_that_differs_in_one_bit_is_not_written),
        cmocka_unit_test(a_fresh_floppy_that_is_put_in_during_the_check_is_not_written),
        cmocka_unit_test(a_write_is_flushed_and_counts_once_it_is_read_back),
        cmocka_unit_test(the_sequence_may_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
