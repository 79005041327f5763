#include "tests/drivers/usb/model/stick.h"

#include "tests/support/check.h"

#include <string.h>

enum { GET_MAX_LUN = 0xA1FE, BULK_RESET = 0x21FF };
enum { TEST_UNIT_READY = 0x00, REQUEST_SENSE = 0x03, INQUIRY = 0x12, MODE_SENSE = 0x1A };
enum { READ_CAPACITY = 0x25, READ = 0x28, WRITE = 0x2A, SYNCHRONIZE_CACHE = 0x35 };
enum { NOT_READY = 2, HARDWARE_ERROR = 4 };
enum { TAG_AT = 4, SIZE_AT = 8, UNIT_AT = 13, COMMAND_AT = 15 }; /* in a wrapper */

void stick_reset(Stick *stick)
{
    stick->hang = OBEYS;
    stick->phase = AWAITS_COMMAND;
}

Outcome stick_control(Stick *stick, const uint8_t setup[8], uint8_t *data, size_t *length)
{
    if ((setup[0] << 8 | setup[1]) == GET_MAX_LUN) {
        assert_int_equal(*length, 1);
        *data = stick->max_lun;
        return DONE;
    }
    assert_int_equal(setup[0] << 8 | setup[1], BULK_RESET);
    if (stick->hang == HANGS_UNTIL_PORT_RESET)
        return NOT_YET;
    if (stick->hang != HANGS_AND_FEIGNS_BULK_RESET)
        stick_reset(stick);
    return DONE;
}

static void react(Stick *stick, Reaction reaction)
{
    if (reaction == REFUSES)
        stick->sense_key = HARDWARE_ERROR;
    else
        stick->hang = reaction;
}

/* A block descriptor and another page come first, and both have bytes that look like a cache's. */
static void list_modes(Stick *stick, const uint8_t *command)
{
    const uint8_t modes[] = {0, 0, 0,    8, 8, 2, 4, 0,    0, 0,
                             2, 0, 0x01, 3, 8, 1, 4, 0x88, 2, stick->has_write_cache << 2,
                             0};
    assert_true(command[2] == 0x3F && command[4] == sizeof stick->reply);
    stick->size = stick->has_caching_page ? sizeof modes : sizeof modes - 4;
    memcpy(stick->reply, modes, stick->size);
    stick->reply[0] = (uint8_t)(stick->size - 1);
    react(stick, stick->to_mode_sense);
}

static void begin(Stick *stick)
{
    const uint8_t *command = stick->wrapper + COMMAND_AT, sense_key = stick->sense_key;
    memcpy(&stick->size, stick->wrapper + SIZE_AT, sizeof(uint32_t));
    stick->phase = stick->size == 0 ? HAS_STATUS : command[0] == WRITE ? AWAITS_DATA : HAS_DATA;
    stick->data = memset(stick->reply, 0, sizeof stick->reply);
    stick->sense_key = 0;
    stick->commands++;
    if (command[0] == READ || command[0] == WRITE) {
        assert_true(command[5] + command[8] <= STICK_SECTORS && !stick->is_asleep);
        stick->data = (*stick->media[stick->wrapper[UNIT_AT]])[command[5]];
        stick->writes += command[0] == WRITE;
    } else if (command[0] == TEST_UNIT_READY) {
        stick->sense_key = stick->is_asleep ? NOT_READY : 0;
    } else if (command[0] == REQUEST_SENSE) {
        stick->reply[2] = sense_key;
    } else if (command[0] == READ_CAPACITY) {
        stick->reply[6] = STICK_SECTOR >> 8;
    } else if (command[0] == MODE_SENSE) {
        list_modes(stick, command);
    } else if (command[0] == SYNCHRONIZE_CACHE) {
        stick->flushes++;
        react(stick, stick->to_flush);
    } else {
        assert_int_equal(command[0], INQUIRY);
    }
}

Outcome stick_receive(Stick *stick, const uint8_t *data, size_t length)
{
    if (stick->hang != OBEYS)
        return NOT_YET;
    if (stick->phase == AWAITS_DATA) {
        assert_int_equal(length, stick->size);
        memcpy(stick->data, data, length);
        stick->phase = HAS_STATUS;
        return DONE;
    }
    assert_true(stick->phase == AWAITS_COMMAND && length == sizeof stick->wrapper);
    assert_memory_equal(memcpy(stick->wrapper, data, length), "USBC", 4);
    assert_in_range(stick->wrapper[UNIT_AT], 0, stick->max_lun < STICK_UNITS ? stick->max_lun : 0);
    if (!stick->media[stick->wrapper[UNIT_AT]])
        return STALL;
    begin(stick);
    return DONE;
}

Outcome stick_send(Stick *stick, uint8_t *data, size_t *length)
{
    if (stick->hang != OBEYS)
        return NOT_YET;
    if (stick->phase == HAS_DATA) {
        assert_true(stick->size <= *length);
        memcpy(data, stick->data, *length = stick->size);
        stick->phase = HAS_STATUS;
        return DONE;
    }
    uint8_t status[13] = {'U', 'S', 'B', 'S', [12] = stick->sense_key != 0};
    assert_true(stick->phase == HAS_STATUS && *length == sizeof status);
    memcpy(status + TAG_AT, stick->wrapper + TAG_AT, sizeof(uint32_t));
    memcpy(data, status, sizeof status);
    stick->phase = AWAITS_COMMAND;
    return DONE;
}
