/* An HD Audio codec of any shape. It starts powered down and muted, and can say what is heard.
 * The numbers are the specification's, and not the driver's names for them. */
#pragma once

#include "tests/support/check.h"

#include <stdbool.h>

enum { DAC = 1, MIX = 2 << 20 | 1, SELECT = 3 << 20 | 1, JACK = 4 << 20 | 1 };
enum { IN_AMP = 2, OUT_AMP = 4, OWN_AMPS = 8, DIGITAL = 1 << 9, SLEEPS = 1 << 10 };
enum { SENSES = 4, HEADPHONE_DRIVE = 8, CAN_PLAY = 0x10, CAN_RECORD = 0x20, EAPD = 1 << 16 };
enum { LINE_OUT = 0, SPEAKER = 1 << 20, HEADPHONES = 2 << 20, HDMI = 5 << 20, MIC = 10 << 20 };
enum { NO_SWITCH = 1 << 8, UNWIRED = 1 << 30, UP_TO = 0x8000, NODE_COUNT = 48, SILENT = -1000 };

/* 0 dB is step 64 of 87, in steps of 0.75 dB. */
enum { FINE_RANGE = 2 << 16 | 87 << 8 | 64 };

typedef struct {
    bool is_open;
    int step;
} Amplifier;

typedef struct {
    uint32_t widget;
    uint16_t entries[8]; /* up to a 0 */
    uint32_t abilities, defaults, range;
    bool has_long_entries;

    bool is_powered, eapd, is_plugged;
    uint32_t selection, format, stream, control;
    Amplifier output, inputs[16];
} Node;

/* Node 1 is the function group. */
typedef struct {
    uint32_t group_type;
    Node nodes[NODE_COUNT];
    uint32_t identity, subsystem;
    uint8_t gpio_data, gpio_enabled, gpio_outputs;
} CodecModel;

static unsigned entry_count(const Node *node)
{
    unsigned count = 0;
    while (node->entries[count])
        count++;
    return count;
}

static uint32_t packed_entries(const Node *node, unsigned first)
{
    const unsigned at_once = node->has_long_entries ? 2 : 4;
    assert_int_equal(first % at_once, 0);
    uint32_t packed = 0;
    for (unsigned i = 0; i < at_once; i++) {
        const uint32_t entry = node->entries[first + i];
        packed |= node->has_long_entries ? entry << 16 * i : ((entry & 0x7F) | entry >> 8) << 8 * i;
    }
    return packed;
}

static uint32_t parameter(const CodecModel *codec, unsigned number, unsigned which)
{
    const Node *node = &codec->nodes[number];
    const uint32_t values[] = {
        [0x00] = number == 0 ? codec->identity : 0,
        [0x04] = number == 0 ? 1 << 16 | 1 : 2 << 16 | (NODE_COUNT - 2),
        [0x05] = codec->group_type | 0x100,
        [0x09] = node->widget ? node->widget : 0xF00000,
        [0x0C] = node->abilities,
        [0x0D] = node->range,
        [0x0E] = entry_count(node) | node->has_long_entries << 7,
        [0x12] = node->range,
    };
    assert_in_range(which, 0, 0x12);
    return values[which];
}

static void set_amplifier(Node *node, uint32_t payload)
{
    const Amplifier setting = {!(payload & 0x80), payload & 0x7F};
    assert_int_equal(payload & 0x3000, 0x3000);
    if (payload & 0x8000)
        node->output = setting;
    if (payload & 0x4000)
        node->inputs[payload >> 8 & 0xF] = setting;
}

static uint32_t obey(CodecModel *codec, uint32_t command)
{
    const unsigned number = command >> 20 & 0xFF, verb = command >> 8 & 0xFFF,
                   byte = command & 0xFF;
    assert_in_range(number, 0, NODE_COUNT - 1);
    Node *node = &codec->nodes[number];
    if (verb >> 8 == 2)
        node->format = command & 0xFFFF;
    else if (verb >> 8 == 3)
        set_amplifier(node, command);
    else if (verb == 0x701)
        node->selection = byte;
    else if (verb == 0x705)
        node->is_powered = byte == 0;
    else if (verb == 0x706)
        node->stream = byte;
    else if (verb == 0x707)
        node->control = byte;
    else if (verb == 0x70C)
        node->eapd = byte & 2;
    else if (verb == 0x715 && number == 1)
        codec->gpio_data = (uint8_t)byte;
    else if (verb == 0x716 && number == 1)
        codec->gpio_enabled = (uint8_t)byte;
    else if (verb == 0x717 && number == 1)
        codec->gpio_outputs = (uint8_t)byte;
    else if (verb == 0xF20 && number == 1)
        return codec->subsystem;
    else if (verb == 0xF00)
        return parameter(codec, number, byte);
    else if (verb == 0xF02)
        return packed_entries(node, byte);
    else if (verb == 0xF05)
        return node->is_powered ? 0 : 0x33;
    else if (verb == 0xF09)
        return (uint32_t)node->is_plugged << 31 | 0x7FFFFFFF;
    else if (verb == 0xF1C)
        return node->defaults;
    else
        fail_msg("verb %x", verb);
    return 0;
}

static int amplified(const CodecModel *codec, const Node *node, Amplifier amplifier, int level)
{
    const uint32_t range = node->widget & OWN_AMPS ? node->range : codec->nodes[1].range;
    assert_true(amplifier.step <= (int)(range >> 8 & 0x7F));
    const int gain = (amplifier.step - (int)(range & 0x7F)) * (int)((range >> 16) + 1);
    return amplifier.is_open && level != SILENT ? level + gain : SILENT;
}

/* What leaves a node of the 48 kHz stream `tag`, in quarters of a decibel. A mixer that lets a
 * pin through, or two inputs, fails the test. */
static int level_at(const CodecModel *codec, unsigned number, unsigned tag)
{
    const Node *node = &codec->nodes[number];
    const bool mixes = node->widget >> 20 == MIX >> 20;
    int level = node->stream == tag << 4 && node->format == 0x11 ? 0 : SILENT;
    unsigned index = 0;
    for (const uint16_t *entry = node->entries; *entry; entry++) {
        const unsigned last = *entry & ~UP_TO;
        for (unsigned from = *entry & UP_TO ? entry[-1] + 1U : last; from <= last;
             from++, index++) {
            const bool has_amplifier = node->widget & IN_AMP;
            if (mixes ? has_amplifier && !node->inputs[index].is_open : index != node->selection)
                continue;
            assert_int_not_equal(codec->nodes[from].widget >> 20, JACK >> 20);
            assert_int_equal(level, SILENT);
            level = level_at(codec, from, tag);
            if (has_amplifier)
                level = amplified(codec, node, node->inputs[index], level);
        }
    }
    if (node->widget & OUT_AMP)
        level = amplified(codec, node, node->output, level);
    return codec->nodes[1].is_powered && (node->is_powered || !(node->widget & SLEEPS)) ? level
                                                                                        : SILENT;
}

static int heard_at(const CodecModel *codec, unsigned pin, unsigned tag)
{
    const Node *node = &codec->nodes[pin];
    const bool is_on = node->control & 0x40 && (node->eapd || !(node->abilities & EAPD));
    return is_on ? level_at(codec, pin, tag) : SILENT;
}
