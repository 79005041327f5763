#include "drivers/storage/scsi.h"

#include "drivers/storage/disk.h"

#include <string.h>

enum {
    TEST_UNIT_READY = 0x00,
    REQUEST_SENSE = 0x03,
    INQUIRY = 0x12,
    MODE_SENSE = 0x1A,
    READ_CAPACITY = 0x25,
    READ_10 = 0x28,
    WRITE_10 = 0x2A,
    SYNCHRONIZE_CACHE = 0x35,
};
enum { SHORT_COMMAND = 6, LONG_COMMAND = 10, COMMAND_SECTOR_AT = 2, COMMAND_COUNT_AT = 8 };
enum { INQUIRY_SIZE = 36, CAPACITY_SIZE = 8, CAPACITY_SECTOR_SIZE_AT = 4, DIRECT_ACCESS = 0 };
enum { SENSE_SIZE = 18, SENSE_KEY_AT = 2, SENSE_KEY_BITS = 0x0F, SENSE_CODE_AT = 12 };
enum { MODE_PAGE_AT = 2, ALL_MODE_PAGES = 0x3F, MODES_SIZE = 192 };
enum { MODE_HEADER_SIZE = 4, MODE_DESCRIPTORS_SIZE_AT = 3, PAGE_HEADER_SIZE = 2 };
enum { CACHING_PAGE = 0x08, PAGE_SAVEABLE = 0x80, WRITE_CACHE_ENABLED = 1 << 2 };
enum { CODE_NO_MEDIUM = 0x3A, READY_TRIES = 30, READY_PAUSE_MILLISECONDS = 100 };

/* Below 16, SCSI's sense keys. */
typedef enum {
    NOT_READY = 2,
    UNIT_ATTENTION = 6,
    DATA_PROTECT = 7,
    DONE = 16,
    EMPTY,
    BROKEN,
} Answer;

static ScsiCommand short_command(uint8_t operation, uint8_t size)
{
    return (ScsiCommand){
        .length = SHORT_COMMAND, .bytes = {operation, 0, 0, 0, size}, .data_size = size};
}

static ScsiCommand long_command(uint8_t operation, uint32_t first, uint32_t count)
{
    ScsiCommand command = {.length = LONG_COMMAND,
                           .bytes = {operation, [COMMAND_COUNT_AT] = (uint8_t)count},
                           .data_size = count * DISK_SECTOR_SIZE,
                           .is_out = operation == WRITE_10};
    const uint32_t big_endian = __builtin_bswap32(first);
    memcpy(command.bytes + COMMAND_SECTOR_AT, &big_endian, sizeof big_endian);
    return command;
}

static Answer ask_why(const ScsiUnit *unit)
{
    ScsiCommand command = short_command(REQUEST_SENSE, SENSE_SIZE);
    command.unit = unit->number;
    size_t moved;
    if (bulk_only_run(unit->link, &command, unit->page, &moved) != SCSI_PASSED ||
        moved <= SENSE_CODE_AT)
        return BROKEN;
    return unit->page[SENSE_CODE_AT] == CODE_NO_MEDIUM
               ? EMPTY
               : (Answer)(unit->page[SENSE_KEY_AT] & SENSE_KEY_BITS);
}

static Answer run(ScsiUnit *unit, ScsiCommand command)
{
    command.unit = unit->number;
    const uint8_t operation = command.bytes[0];
    size_t moved;
    const ScsiOutcome outcome = bulk_only_run(unit->link, &command, unit->page, &moved);
    const bool is_whole =
        moved == command.data_size || operation == INQUIRY || operation == MODE_SENSE;
    const Answer answer = outcome == SCSI_FAILED               ? ask_why(unit)
                          : outcome == SCSI_PASSED && is_whole ? DONE
                                                               : BROKEN;
    unit->is_locked = answer == DATA_PROTECT;
    unit->is_ready = unit->is_ready && answer == DONE;
    return answer;
}

static bool await_medium(ScsiUnit *unit)
{
    for (int tries = 0; tries < READY_TRIES; tries++) {
        const Answer answer = run(unit, short_command(TEST_UNIT_READY, 0));
        if (answer != NOT_READY && answer != UNIT_ATTENTION)
            return answer == DONE;
        if (answer == NOT_READY)
            usb_pause(READY_PAUSE_MILLISECONDS);
    }
    return false;
}

/* The same first steps as any system's, which is all that some sticks were tested with. */
static bool get_ready(ScsiUnit *unit)
{
    ScsiCommand capacity = long_command(READ_CAPACITY, 0, 0);
    capacity.data_size = CAPACITY_SIZE;
    if (run(unit, short_command(INQUIRY, INQUIRY_SIZE)) != DONE || unit->page[0] != DIRECT_ACCESS ||
        !await_medium(unit) || run(unit, capacity) != DONE)
        return false;
    uint32_t big_endian;
    memcpy(&big_endian, unit->page + CAPACITY_SECTOR_SIZE_AT, sizeof big_endian);
    return unit->is_ready = __builtin_bswap32(big_endian) == DISK_SECTOR_SIZE;
}

bool scsi_read(ScsiUnit *unit, uint32_t first, uint32_t count)
{
    const ScsiCommand command = long_command(READ_10, first, count);
    return (unit->is_ready && run(unit, command) == DONE) ||
           (get_ready(unit) && run(unit, command) == DONE);
}

bool scsi_write(ScsiUnit *unit, uint32_t first, uint32_t count)
{
    return unit->is_ready && run(unit, long_command(WRITE_10, first, count)) == DONE;
}

/* It asks for every page, in 192 bytes, as Windows does: some sticks hang on any other request. */
static Answer ask_for_write_cache(ScsiUnit *unit, bool *has_cache)
{
    ScsiCommand command = short_command(MODE_SENSE, MODES_SIZE);
    command.bytes[MODE_PAGE_AT] = ALL_MODE_PAGES;
    const uint8_t *modes = memset(unit->page, 0, MODES_SIZE);
    const Answer answer = run(unit, command);
    const size_t end = modes[0] < MODES_SIZE ? modes[0] + 1U : MODES_SIZE;
    for (size_t at = MODE_HEADER_SIZE + modes[MODE_DESCRIPTORS_SIZE_AT];
         at + PAGE_HEADER_SIZE < end; at += PAGE_HEADER_SIZE + modes[at + 1])
        if ((modes[at] & ~PAGE_SAVEABLE) == CACHING_PAGE)
            *has_cache = modes[at + PAGE_HEADER_SIZE] & WRITE_CACHE_ENABLED;
    return answer;
}

/* Many sticks with no cache hang on SYNCHRONIZE CACHE. */
bool scsi_flush(ScsiUnit *unit)
{
    bool has_cache = false;
    return ask_for_write_cache(unit, &has_cache) == DONE &&
           (!has_cache || run(unit, long_command(SYNCHRONIZE_CACHE, 0, 0)) == DONE);
}
