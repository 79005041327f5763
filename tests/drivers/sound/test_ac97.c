/* The AC'97 driver, against a model with the codec's access flag and SiS's differences. */
#include "tests/drivers/sound/board.h"

enum { CODEC = 0xD000, CONTROLLER = 0xD400, SIS = 0x1039, IN_MEMORY = 0x7EB00000 };

static struct {
    bool is_sis, is_taken, is_in_memory;
    uint32_t ready_bits;
    uint16_t codec[64];
    uint32_t control, list;
    uint8_t run, current, last;
    int fetched; /* bytes of the current descriptor */
    bool is_unmuted;
    Time link_ready_at, codec_ready_at, analogue_ready_at;
} card;

static CardBuffer buffer;

static const uint32_t *descriptor(void)
{
    return (const uint32_t *)(uintptr_t)card.list + 2 * card.current;
}

static int length(void)
{
    return (int)(descriptor()[1] & 0xFFFF) * (card.is_sis ? 1 : 2);
}

/* Returns the address of the frame, or 0 if the card has halted. */
static uint32_t fetch_frame(void)
{
    if (card.fetched == length()) {
        if (card.current == card.last)
            return 0;
        card.current = (card.current + 1) % 32;
        card.fetched = 0;
    }
    card.fetched += 4;
    return descriptor()[0] + card.fetched - 4;
}

/* One that is not there reads as all ones. */
static uint16_t *codec_register(uint16_t port)
{
    static uint16_t absent;
    absent = UINT16_MAX;
    assert_true(card.is_taken);
    card.is_taken = false;
    return clock_time < card.codec_ready_at ? &absent : &card.codec[(port - CODEC) / 2];
}

static uint32_t load(uint16_t port)
{
    if (port < CODEC)
        return UINT32_MAX;
    if (port < CONTROLLER)
        return *codec_register(port) |
               (port == CODEC + 0x26 && clock_time >= card.analogue_ready_at ? 0xF : 0);
    const bool was_taken = card.is_taken;
    switch (port - CONTROLLER) {
    case 0x14:
        return card.current;
    case 0x16:
        return card.is_sis ? length() - card.fetched : 0;
    case 0x18:
        return card.is_sis ? 0 : (length() - card.fetched) / 2;
    case 0x2C:
        return card.control & ~4U;
    case 0x30:
        return clock_time >= card.link_ready_at && card.control & 2 ? card.ready_bits : 0;
    case 0x34:
        card.is_taken = true;
        return was_taken;
    default:
        return 0;
    }
}

static void store(uint16_t port, uint32_t value)
{
    if (port >= CODEC && port < CONTROLLER) {
        card.is_taken |= value == 0x8000; /* muting may not wait */
        *codec_register(port) = (uint16_t)value;
    }
    if (port == CODEC)
        card.codec[1] = card.codec[2] = card.codec[12] = 0x8000;
    card.list = port == CONTROLLER + 0x10 ? value : card.list;
    card.last = port == CONTROLLER + 0x15 ? value : card.last;
    card.run = port == CONTROLLER + 0x1B ? value : card.run;
    card.control = port == CONTROLLER + 0x2C ? value : card.control;
    card.is_unmuted |= port == CONTROLLER + 0x4C && value & 1;
}

/* The registers are at ports, or at the same numbers above IN_MEMORY. */
#define ACCESSES(bits)                                                                             \
    uint##bits##_t port_read##bits(uint16_t port)                                                  \
    {                                                                                              \
        assert_false(card.is_in_memory);                                                           \
        return (uint##bits##_t)load(port);                                                         \
    }                                                                                              \
    void port_write##bits(uint16_t port, uint##bits##_t value)                                     \
    {                                                                                              \
        assert_false(card.is_in_memory);                                                           \
        store(port, value);                                                                        \
    }                                                                                              \
    uint##bits##_t register_read##bits(const volatile void *base, uint32_t offset)                 \
    {                                                                                              \
        assert_true(card.is_in_memory);                                                            \
        return (uint##bits##_t)load((uint16_t)((uintptr_t)base + offset - IN_MEMORY));             \
    }                                                                                              \
    void register_write##bits(volatile void *base, uint32_t offset, uint##bits##_t value)          \
    {                                                                                              \
        assert_true(card.is_in_memory);                                                            \
        store((uint16_t)((uintptr_t)base + offset - IN_MEMORY), value);                            \
    }
ACCESSES(8)
ACCESSES(16)
ACCESSES(32)

static void plug_in(uint16_t vendor)
{
    switch_on_board();
    memset(&card, 0, sizeof card);
    card.is_sis = vendor == SIS;
    card.ready_bits = 1 << 8;
    slots[0] =
        (Slot){vendor, 0x7012, 0x040100, .ranges = {{true, CODEC, 256}, {true, CONTROLLER, 64}}};
}

static bool start(void)
{
    return ac97_card.start(&services, (CardFormat){22050, 1, 16}, &buffer);
}

TEST(it_plays_round_and_round_at_a_moderate_level)
{
    for (int is_sis = 0; is_sis < 2; is_sis++) {
        plug_in(is_sis ? SIS : 0x8086);
        assert_true(start());
        assert_true(slots[0].is_enabled && card.run == 1 && card.is_unmuted == is_sis);
        assert_true(card.codec[1] == 0x0808 && card.codec[2] == 0x0808 && card.codec[12] == 0x0808);
        for (uint32_t frame = 0; frame < 3 * buffer.frames; frame++) {
            if (frame % 1024 == 0 || frame % 701 == 0)
                assert_int_equal(ac97_card.position(), frame % buffer.frames);
            assert_int_equal(fetch_frame(), (uintptr_t)buffer.samples + frame % buffer.frames * 4);
        }
    }
}

TEST(it_goes_on_after_it_has_run_out)
{
    plug_in(0x8086);
    assert_true(start());
    while (fetch_frame())
        continue;
    assert_int_equal(ac97_card.position(), 0);
    assert_int_equal(fetch_frame(), (uintptr_t)buffer.samples);
}

static void assert_plays(void)
{
    assert_true(start());
    assert_true(card.run == 1 && card.codec[1] == 0x0808);
    assert_int_equal(fetch_frame(), (uintptr_t)buffer.samples);
    assert_int_equal(ac97_card.position(), 1);
}

/* Real codecs take tenths of a second over it, and some never say that they are ready. */
TEST(a_codec_whose_analogue_side_is_slow_is_waited_for_and_then_used_anyway)
{
    plug_in(0x8086);
    card.analogue_ready_at = 4900 * CLOCK_MILLISECOND;
    assert_plays();
    assert_in_range(clock_time, card.analogue_ready_at, 4910 * CLOCK_MILLISECOND);

    plug_in(0x8086);
    card.analogue_ready_at = UINT32_MAX;
    assert_plays();
    assert_in_range(clock_time, 1, 5010 * CLOCK_MILLISECOND);
}

TEST(a_codec_may_take_a_second_to_answer)
{
    plug_in(0x8086);
    card.link_ready_at = card.codec_ready_at = 1000 * CLOCK_MILLISECOND;
    assert_plays();
}

TEST(the_codec_may_be_on_any_of_three_lines)
{
    static const uint32_t statuses[] = {0x00000100, 0x00300200, 0x10700000};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        plug_in(0x8086);
        card.ready_bits = statuses[i];
        assert_plays();
    }
}

TEST(a_modem_that_is_ready_is_not_taken_for_the_codec)
{
    plug_in(0x8086);
    card.ready_bits = 1 << 9;
    card.codec_ready_at = 300 * CLOCK_MILLISECOND;
    assert_plays();

    plug_in(0x8086);
    card.ready_bits = 1 << 9;
    card.codec_ready_at = UINT32_MAX;
    assert_false(start());
}

TEST(an_ich4_whose_ports_are_off_is_reached_through_memory)
{
    plug_in(0x8086);
    card.is_in_memory = true;
    slots[0] = (Slot){
        0x8086, 0x24C5, 0x040100,
        .ranges = {
            [2] = {false, IN_MEMORY + CODEC, 512}, [3] = {false, IN_MEMORY + CONTROLLER, 256}}};
    assert_plays();
    ac97_card.stop();
    assert_int_equal(card.run, 0);
}

TEST(three_codecs_of_analog_devices_have_their_outputs_swapped)
{
    static const uint16_t cases[][3] = {{0x4144, 0x5368, 0x0421},
                                        {0x4144, 0x5370, 0x0421},
                                        {0x4144, 0x5375, 0x0421},
                                        {0x4144, 0x5374, 0x0001},
                                        {0x414C, 0x5370, 0x0001}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        plug_in(0x8086);
        card.codec[0x7C / 2] = cases[i][0];
        card.codec[0x7E / 2] = cases[i][1];
        card.codec[0x76 / 2] = 1;
        assert_plays();
        assert_int_equal(card.codec[0x76 / 2], cases[i][2]);
    }
}

TEST(another_makers_card_is_left_alone)
{
    plug_in(0x1274);
    assert_false(start());
    assert_false(slots[0].is_enabled);
}

TEST(a_card_that_never_answers_or_never_plays_is_given_up)
{
    plug_in(0x8086);
    card.ready_bits = 0;
    assert_false(start());
    assert_in_range(clock_time, 1, 1300 * CLOCK_MILLISECOND);

    plug_in(0x8086);
    assert_null(card_start_any(&services, CARD_PCI, (CardFormat){22050, 1, 16}, &buffer));
    assert_in_range(clock_time, 1, PATIENCE);
    assert_true(card.list != 0 && card.run == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_plays_round_and_round_at_a_moderate_level),
        cmocka_unit_test(it_goes_on_after_it_has_run_out),
        cmocka_unit_test(a_codec_whose_analogue_side_is_slow_is_waited_for_and_then_used_anyway),
        cmocka_unit_test(a_codec_may_take_a_second_to_answer),
        cmocka_unit_test(the_codec_may_be_on_any_of_three_lines),
        cmocka_unit_test(a_modem_that_is_ready_is_not_taken_for_the_codec),
        cmocka_unit_test(an_ich4_whose_ports_are_off_is_reached_through_memory),
        cmocka_unit_test(three_codecs_of_analog_devices_have_their_outputs_swapped),
        cmocka_unit_test(another_makers_card_is_left_alone),
        cmocka_unit_test(a_card_that_never_answers_or_never_plays_is_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
