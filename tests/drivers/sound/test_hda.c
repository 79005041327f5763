/* The HD Audio driver, against a strict controller and made-up codecs. QEMU's codec has only one
 * converter and one pin. */
#include "tests/drivers/sound/board.h"
#include "tests/drivers/sound/codec_model.h"

enum { INTEL = 0x8086, ATI = 0x1002, NVIDIA = 0x10DE, MODERATE = -12 * 4 };
enum { STREAM = 0x80 + 3 * 0x20 }; /* it has three input streams */

typedef struct {
    uint8_t registers[0x200];
    CodecModel *codecs[4];
    unsigned phantoms; /* addresses that report a codec, which then never answers */
    bool is_dead;
    Time reset_changed;
    Time pause_ends_at; /* its twelfth command is not answered until then */
    Time wakes_at;      /* its codecs say until then that they have no power */
} Controller;

static Controller controllers[SLOTS];
static CardBuffer buffer;

static uintptr_t get(const Controller *controller, uint32_t offset)
{
    uint32_t value;
    memcpy(&value, controller->registers + offset, sizeof value);
    return value;
}

static void respond(Controller *controller, uint32_t value, uint32_t source)
{
    uint32_t *entry = (uint32_t *)get(controller, 0x50) + 2 * ++controller->registers[0x58];
    entry[0] = value;
    entry[1] = source;
}

/* Each response comes after one that was not asked for. */
static void run_commands(Controller *controller)
{
    uint8_t *registers = controller->registers;
    if (!(registers[0x4C] & registers[0x5C] & 2) || registers[0x5D] ||
        registers[0x4A] == registers[0x48])
        return;
    if (registers[0x4A] == 11 && clock_time < controller->pause_ends_at)
        return;
    assert_true(registers[0x4E] == 2 && registers[0x5E] == 2);
    assert_int_equal((get(controller, 0x40) | get(controller, 0x50)) % 128, 0);
    const uint32_t command = ((uint32_t *)get(controller, 0x40))[++registers[0x4A]];
    const unsigned address = command >> 28;
    if (address >= 4 || !controller->codecs[address])
        return;
    respond(controller, UINT32_MAX, address | 0x10);
    const bool is_asleep = (command >> 8 & 0xFFF) == 0xF05 && clock_time < controller->wakes_at;
    respond(controller, is_asleep ? 0x30 : obey(controller->codecs[address], command), address);
    registers[0x5D] = 1;
}

uint32_t register_read32(const volatile void *base, uint32_t offset)
{
    Controller *controller = (Controller *)base;
    assert_true(slots[controller - controllers].is_enabled);
    if (controller->is_dead)
        return UINT32_MAX;
    run_commands(controller);
    unsigned present = controller->phantoms;
    for (int i = 0; i < 4; i++)
        present |= (controller->codecs[i] != NULL) << i;
    if (offset == 0x0E)
        return clock_time - controller->reset_changed > CLOCK_HERTZ / 1919 ? present : 0;
    return offset == 0 ? 0x4300 : get(controller, offset);
}

static void store(volatile void *base, uint32_t offset, uint32_t value, size_t size)
{
    Controller *controller = (Controller *)base;
    if (offset == 0x08) {
        assert_true(!(value & 1) || clock_time - controller->reset_changed > CLOCK_HERTZ / 10000);
        memset(controller->registers, 0, sizeof controller->registers);
        controller->reset_changed = clock_time;
    }
    if (offset == 0x58 || offset == 0x5D)
        value = 0;
    memcpy(controller->registers + offset, &value, size);
}

uint8_t register_read8(const volatile void *base, uint32_t offset)
{
    return (uint8_t)register_read32(base, offset);
}

uint16_t register_read16(const volatile void *base, uint32_t offset)
{
    return (uint16_t)register_read32(base, offset);
}

void register_write8(volatile void *base, uint32_t offset, uint8_t value)
{
    store(base, offset, value, sizeof value);
}

void register_write16(volatile void *base, uint32_t offset, uint16_t value)
{
    store(base, offset, value, sizeof value);
}

void register_write32(volatile void *base, uint32_t offset, uint32_t value)
{
    store(base, offset, value, sizeof value);
}

static Controller *plug_in(int slot, uint16_t vendor, CodecModel *codec)
{
    if (slot == 0)
        switch_on_board();
    controllers[slot] = (Controller){.codecs = {codec}};
    slots[slot] =
        (Slot){vendor, 1, 0x040300, .ranges = {{0, (uintptr_t)&controllers[slot], 0x200}}};
    return &controllers[slot];
}

static bool start(void)
{
    return hda_card.start(&services, (CardFormat){22050, 1, 16}, &buffer);
}

static int heard(int slot, const CodecModel *codec, unsigned pin)
{
    const uint32_t control = get(&controllers[slot], STREAM);
    assert_int_equal(control & 3, 2);
    assert_int_not_equal(control >> 20, 0);
    return heard_at(codec, pin, control >> 20);
}

/* clang-format off */
static const CodecModel plain = {1, .nodes = {
    [1] = {.range = FINE_RANGE},
    [2] = {DAC | OUT_AMP},
    [3] = {JACK, {2}, CAN_PLAY, LINE_OUT},
}};

static const CodecModel hdmi = {1, .nodes = {
    [2] = {DAC | DIGITAL},
    [3] = {JACK | DIGITAL, {2}, CAN_PLAY, HDMI},
    [4] = {JACK | DIGITAL, {2}, CAN_PLAY, LINE_OUT},
}};

/* The loopback mixer comes first in each list, and the firmware has left it open. */
static const CodecModel laptop = {1, .nodes = {
    [1] = {.range = FINE_RANGE},
    [2] = {DAC | OUT_AMP | SLEEPS},
    [3] = {DAC | OUT_AMP | SLEEPS},
    [11] = {MIX | IN_AMP | OWN_AMPS, {24, 27}, .inputs = {{true, 0}}},
    [12] = {MIX | IN_AMP | OWN_AMPS, {11, 2}, .inputs = {{true, 0}}},
    [13] = {MIX | IN_AMP | OWN_AMPS | SLEEPS, {11, 3}},
    [20] = {JACK | OUT_AMP | OWN_AMPS | SLEEPS, {12}, CAN_PLAY | EAPD, SPEAKER | 2U << 30},
    [21] = {JACK | OUT_AMP | OWN_AMPS, {12}, CAN_PLAY | EAPD, SPEAKER | UNWIRED},
    [24] = {JACK, {12}, CAN_PLAY | CAN_RECORD, MIC},
    [27] = {JACK | OUT_AMP | OWN_AMPS, {11, 13, 12}, CAN_PLAY, LINE_OUT},
    [33] = {JACK | OUT_AMP | OWN_AMPS, {12, 13}, CAN_PLAY | HEADPHONE_DRIVE, HEADPHONES,
            .selection = 1},
}};

/* The converter is reached through ranges, in lists of both sizes, past a loop and a dead end.
 * Its own amplifier has only 3 dB to give. */
static const CodecModel maze = {1, .nodes = {
    [4] = {SELECT, {5}},
    [5] = {SELECT, {4, 40}},
    [6] = {DAC | DIGITAL},
    [8] = {SELECT, {30, 31, 4, 32, 14, UP_TO | 18}},
    [16] = {SELECT | OUT_AMP | OWN_AMPS, {6, 41, 20, UP_TO | 23, 42}, .range = 5 << 16 | 0x1F17,
            .has_long_entries = true},
    [22] = {DAC | OUT_AMP | OWN_AMPS, .range = 3 << 16 | 0x0404},
    [30] = {JACK, {0}, CAN_RECORD, MIC},
    [40] = {JACK, {7, UP_TO | 9}, CAN_PLAY, LINE_OUT},
    [44] = {JACK, {4}, CAN_PLAY, SPEAKER},
}};
/* clang-format on */

TEST(the_stream_loops_over_the_whole_buffer)
{
    CodecModel codec = plain;
    Controller *controller = plug_in(0, INTEL, &codec);
    assert_true(start());
    assert_int_equal(heard(0, &codec, 3), MODERATE);
    assert_memory_equal(&buffer.format, (&(CardFormat){48000, 2, 16}), sizeof(CardFormat));
    assert_int_equal(get(controller, STREAM + 0x10) >> 16, 0x11);
    assert_int_equal(get(controller, STREAM + 0x18) % 128, 0);
    assert_true(get(controller, STREAM + 0x0C) >= 1);

    const uint32_t(*descriptors)[4] = (const void *)get(controller, STREAM + 0x18);
    uint32_t size = 0;
    for (uint32_t i = 0; i <= get(controller, STREAM + 0x0C); size += descriptors[i++][2]) {
        assert_int_equal(descriptors[i][0], (uintptr_t)buffer.samples + size);
        assert_int_equal(descriptors[i][0] % 128, 0);
    }
    assert_int_equal(size, buffer.frames * 4);
    assert_int_equal(get(controller, STREAM + 0x08), size);
    store(controller, STREAM + 4, 400, 4);
    assert_int_equal(hda_card.position(), 100);
    store(controller, STREAM + 4, size, 4);
    assert_int_equal(hda_card.position(), 0);
}

TEST(every_wired_output_plays_through_mixers_and_no_microphone_does)
{
    CodecModel codec = laptop;
    plug_in(0, INTEL, &codec);
    assert_true(start());
    assert_int_equal(heard(0, &codec, 20), MODERATE);
    assert_int_equal(heard(0, &codec, 27), MODERATE);
    assert_int_equal(heard(0, &codec, 33), MODERATE);
    assert_int_equal(codec.nodes[33].control, 0xC0);
    assert_int_equal(codec.nodes[21].control | codec.nodes[24].control, 0);
    assert_true(codec.nodes[21].eapd);
}

/* A jack that cannot sense, or that the firmware says has no switch, may read as plugged for ever.
 */
TEST(headphones_mute_the_speakers_while_they_are_plugged_in)
{
    for (int kind = 0; kind < 3; kind++) {
        CodecModel codec = laptop;
        codec.nodes[33].abilities |= kind == 1 ? 0 : SENSES;
        codec.nodes[33].defaults |= kind == 2 ? NO_SWITCH : 0;
        plug_in(0, INTEL, &codec);
        assert_true(start());
        for (int turn = 1; turn <= 4; turn++) {
            codec.nodes[33].is_plugged = turn % 2;
            hda_card.follow_jacks();
            assert_int_equal(heard(0, &codec, 20), kind == 0 && turn % 2 ? SILENT : MODERATE);
            assert_int_equal(heard(0, &codec, 27), MODERATE);
            assert_int_equal(heard(0, &codec, 33), MODERATE);
        }
    }
}

TEST(selectors_are_set_through_ranges_and_past_loops)
{
    CodecModel codec = maze;
    plug_in(0, INTEL, &codec);
    assert_true(start());
    assert_int_equal(heard(0, &codec, 40), MODERATE);
    assert_int_equal(codec.nodes[8].selection, 6);
    assert_int_equal(codec.nodes[16].selection, 4);
    assert_int_equal(codec.nodes[44].control, 0);
}

TEST(an_hdmi_controller_that_comes_first_is_passed_over)
{
    CodecModel screen = hdmi, codec = laptop;
    plug_in(0, NVIDIA, &screen);
    plug_in(1, ATI, &codec);
    assert_true(start());
    assert_int_equal(heard(1, &codec, 20), MODERATE);
    assert_int_equal(get(&controllers[0], 0x08), 0);

    plug_in(0, INTEL, &screen);
    assert_false(start());
}

TEST(every_codec_of_a_controller_is_searched)
{
    CodecModel modem = plain, screen = hdmi, codec = plain;
    modem.group_type = 2;
    Controller *controller = plug_in(0, INTEL, &modem);
    slots[0].class_code = 0x040100;
    controller->phantoms = 1 << 1;
    controller->codecs[2] = &screen;
    controller->codecs[3] = &codec;
    assert_true(start());
    assert_int_equal(heard(0, &codec, 3), MODERATE);
    assert_int_equal(modem.nodes[3].control, 0);
}

TEST(each_maker_has_snooping_turned_on)
{
    static const struct {
        uint16_t vendor;
        uint8_t offset, before, after;
    } cases[] = {{INTEL, 0x44, 0xFF, 0xF8},  {INTEL, 0x79, 0x28, 0x20},  {INTEL, 0x48, 0x40, 0x40},
                 {ATI, 0x42, 0x85, 0x82},    {0x1022, 0x42, 0x00, 0x02}, {NVIDIA, 0x4E, 0x10, 0x1F},
                 {NVIDIA, 0x4C, 0x00, 0x01}, {0x1106, 0x44, 0xFF, 0xFF}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CodecModel codec = plain;
        plug_in(0, cases[i].vendor, &codec);
        slots[0].settings[cases[i].offset] = cases[i].before;
        assert_true(start());
        assert_int_equal(slots[0].settings[cases[i].offset], cases[i].after);
    }
}

TEST(a_codec_may_take_a_second_over_an_answer_and_half_of_one_to_wake)
{
    CodecModel codec = laptop;
    plug_in(0, INTEL, &codec)->pause_ends_at = 990 * CLOCK_MILLISECOND;
    assert_true(start());
    assert_int_equal(heard(0, &codec, 20), MODERATE);

    codec = laptop;
    plug_in(0, INTEL, &codec)->wakes_at = 490 * CLOCK_MILLISECOND;
    assert_true(start());
    assert_in_range(clock_time, controllers[0].wakes_at, 500 * CLOCK_MILLISECOND);
}

/* Each row has what Linux drives on such a PC, for the speakers or the headphones. */
TEST(the_gpios_that_switch_an_amplifier_on_are_driven_and_no_others)
{
    static const struct {
        uint32_t identity, subsystem, pin_29;
        uint8_t high;
    } cases[] = {
        {0x111D76B2, 0x103C30F4, 0, 0x01},          /* 92HD71 */
        {0x111D7675, 0x10280254, 0, 0x01},          /* 92HD73 */
        {0x111D7603, 0x103C3061, 0, 0x01},          /* 92HD75 */
        {0x111D7605, 0x103C3659, 0, 0x00},          /* 92HD81, where it would be a lamp */
        {0x838476A0, 0x102801FE, 0, 0x01},          /* STAC9205 */
        {0x83847616, 0x10280209, 0, 0x04},          /* STAC9228 in a Dell */
        {0x83847680, 0x106B0200, 0, 0x03},          /* STAC9221 in a Mac */
        {0x10134206, 0x106B4D00, 0, 0x0A},          /* CS4206 in a Mac */
        {0x10134208, 0x106B7200, 0, 0x01},          /* CS4208 in a Mac */
        {0x10EC0885, 0x106B3F00, 0x400000F0, 0x01}, /* ALC889A in a Mac */
        {0x10EC0262, 0x144DC039, 0x4014820D, 0x01},
        {0x10EC0662, 0x10250448, 0x4014C019, 0x02},
        {0x10EC0290, 0x102805DA, 0x4056832D, 0x00},
        {0x10EC0662, 0x10250448, 0x4015C019, 0x00}, /* a wrong checksum */
        {0x10EC0662, 0x10431239, 0x411111F0, 0x04}, /* told by the subsystem */
        {0x14F15069, 0x10431239, 0x4014820D, 0x00}, /* another maker's */
        {0x10134206, 0x10431239, 0, 0x00},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CodecModel codec = plain;
        codec.identity = cases[i].identity;
        codec.subsystem = cases[i].subsystem;
        codec.nodes[29] = (Node){JACK, .defaults = cases[i].pin_29};
        plug_in(0, INTEL, &codec);
        if (cases[i].subsystem != 0x10431239)
            memcpy(slots[0].settings + 0x2C, (uint16_t[]){0, (uint16_t)codec.subsystem}, 4);
        assert_true(start());
        assert_int_equal(codec.gpio_enabled, cases[i].high);
        assert_int_equal(codec.gpio_outputs & codec.gpio_data, cases[i].high);
    }
}

TEST(a_card_that_never_answers_is_given_up)
{
    plug_in(0, INTEL, NULL)->is_dead = true;
    assert_false(start());
    assert_in_range(clock_time, 1, 130 * CLOCK_MILLISECOND);

    plug_in(0, INTEL, NULL)->phantoms = 0x3;
    assert_false(start());
    assert_in_range(clock_time, 1, 2020 * CLOCK_MILLISECOND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stream_loops_over_the_whole_buffer),
        cmocka_unit_test(every_wired_output_plays_through_mixers_and_no_microphone_does),
        cmocka_unit_test(headphones_mute_the_speakers_while_they_are_plugged_in),
        cmocka_unit_test(selectors_are_set_through_ranges_and_past_loops),
        cmocka_unit_test(an_hdmi_controller_that_comes_first_is_passed_over),
        cmocka_unit_test(every_codec_of_a_controller_is_searched),
        cmocka_unit_test(each_maker_has_snooping_turned_on),
        cmocka_unit_test(a_codec_may_take_a_second_over_an_answer_and_half_of_one_to_wake),
        cmocka_unit_test(the_gpios_that_switch_an_amplifier_on_are_driven_and_no_others),
        cmocka_unit_test(a_card_that_never_answers_is_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
