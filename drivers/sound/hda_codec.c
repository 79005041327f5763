#include "drivers/sound/hda_codec.h"

#include "drivers/sound/hda_gpio.h"
#include "drivers/sound/hda_verbs.h"

#include <string.h>
#include <tileboot/geometry.h>

enum { PATH_LENGTH_MAX = 10, INPUTS_MAX = 64, POWER_TIMEOUT = 500 * CLOCK_MILLISECOND };

/* Each path is turned down by this much, in quarters of a decibel. */
enum { ATTENUATION = 12 * 4 };

typedef struct {
    HdaLink *link;
    HdaJacks *jacks;
    unsigned address, group;
    bool is_tried[NODES]; /* for the present output */
    bool is_open[NODES];
    int too_loud_by[NODES]; /* what the path up to an open node has left of ATTENUATION */
} Codec;

typedef struct {
    unsigned first, end;
} Children;

typedef struct {
    int count;
    uint8_t nodes[INPUTS_MAX];
} Inputs;

static uint32_t ask(const Codec *codec, unsigned node, uint32_t verb)
{
    return hda_link_ask(codec->link, codec->address, node, verb);
}

static Children children_of(const Codec *codec, unsigned node)
{
    const uint32_t answer = ask(codec, node, GET_CHILDREN);
    const uint8_t first = (uint8_t)(answer >> FIRST_CHILD_SHIFT);
    return (Children){first, (unsigned)int_min(first + (uint8_t)answer, NODES)};
}

static WidgetType type_of(uint32_t widget)
{
    return (WidgetType)(widget >> WIDGET_TYPE_SHIFT & 0xF);
}

/* An entry with its top bit set stands for all the nodes after the entry before, up to itself. */
static Inputs inputs_of(const Codec *codec, unsigned node)
{
    const uint32_t list = ask(codec, node, GET_CONNECTION_COUNT);
    const unsigned bits = list & CONNECTIONS_ARE_LONG ? 16 : 8, range_flag = 1U << (bits - 1);
    Inputs inputs = {0};
    uint32_t entries = 0;
    unsigned previous = 0;
    for (unsigned i = 0; i < (list & CONNECTION_COUNT_BITS); i++, entries >>= bits) {
        if (i * bits % 32 == 0)
            entries = ask(codec, node, GET_CONNECTIONS | i);
        const unsigned last = entries & (range_flag - 1);
        const unsigned first = entries & range_flag && i > 0 ? previous + 1 : last;
        for (unsigned input = first; input <= last && inputs.count < INPUTS_MAX; input++)
            inputs.nodes[inputs.count++] = input < NODES ? input : ROOT_NODE;
        previous = last;
    }
    return inputs;
}

/* Unmutes it at 0 dB, less as much of the path's attenuation as its range allows. */
static void open_amplifier(Codec *codec, unsigned node, uint32_t widget, uint32_t which)
{
    const uint32_t range =
        ask(codec, widget & WIDGET_OWN_AMPLIFIER_RANGE ? node : codec->group,
            which & AMPLIFIER_OUTPUT ? GET_OUTPUT_AMPLIFIER : GET_INPUT_AMPLIFIER);
    const int level = int_min(range & RANGE_FIELD, range >> RANGE_HIGHEST_SHIFT & RANGE_FIELD);
    const int step_size = (int)(range >> RANGE_STEP_SIZE_SHIFT & RANGE_FIELD) + 1;

    /* The lowest step is left out, because some codecs take it for mute. */
    const int steps = int_clamp(codec->too_loud_by[node] / step_size, 0, int_max(level - 1, 0));
    codec->too_loud_by[node] -= steps * step_size;
    ask(codec, node, SET_AMPLIFIER | AMPLIFIER_BOTH_SIDES | which | (uint32_t)(level - steps));
}

/* A mixer's other inputs are muted, since one may be a microphone. A pin's input amplifier is for
 * recording. */
static void choose_input(Codec *codec, unsigned node, uint32_t widget, int chosen, int count)
{
    if (type_of(widget) != MIXER && count > 1)
        ask(codec, node, SET_SELECTION | chosen);
    if (type_of(widget) == PIN || !(widget & WIDGET_INPUT_AMPLIFIER))
        return;
    for (int i = 0; i < int_min(count, AMPLIFIER_INDICES); i++) {
        const uint32_t which = AMPLIFIER_INPUT | i << AMPLIFIER_INDEX_SHIFT;
        if (i == chosen)
            open_amplifier(codec, node, widget, which);
        else if (type_of(widget) == MIXER)
            ask(codec, node, SET_AMPLIFIER | AMPLIFIER_BOTH_SIDES | which | AMPLIFIER_MUTED);
    }
}

static bool open_path(Codec *codec, unsigned node, int length);

/* Returns the index of the first input that leads to a converter, or -1. */
static int open_an_input(Codec *codec, const Inputs *inputs, int length)
{
    for (int i = 0; i < inputs->count; i++)
        if (open_path(codec, inputs->nodes[i], length))
            return i;
    return -1;
}

/* Opens a way from a converter to `node`, which is `length` nodes from the output. Only the output
 * itself may be a pin: any other would be an input. */
static bool open_path(Codec *codec, unsigned node, int length)
{
    if (codec->is_open[node])
        return true;
    if (node == ROOT_NODE || codec->is_tried[node] || length > PATH_LENGTH_MAX)
        return false;
    codec->is_tried[node] = true;
    const uint32_t widget = ask(codec, node, GET_WIDGET);
    const WidgetType type = type_of(widget);
    if (widget == 0 || widget & WIDGET_DIGITAL ||
        !(type == CONVERTER || type == MIXER || type == SELECTOR || length == 0))
        return false;
    const Inputs inputs = type == CONVERTER ? (Inputs){0} : inputs_of(codec, node);
    const int chosen = open_an_input(codec, &inputs, length + 1);
    if (type != CONVERTER && chosen < 0)
        return false;

    if (widget & WIDGET_POWER)
        ask(codec, node, SET_POWER | POWER_ON);
    if (type == CONVERTER) {
        codec->too_loud_by[node] = ATTENUATION;
        ask(codec, node, SET_FORMAT | HDA_48_KHZ_16_BITS_STEREO);
        ask(codec, node, SET_STREAM | HDA_STREAM << STREAM_SHIFT);
    } else {
        codec->too_loud_by[node] = codec->too_loud_by[inputs.nodes[chosen]];
        choose_input(codec, node, widget, chosen, inputs.count);
    }
    if (type != PIN && widget & WIDGET_OUTPUT_AMPLIFIER)
        open_amplifier(codec, node, widget, AMPLIFIER_OUTPUT);
    codec->is_open[node] = type != PIN;
    return true;
}

static void add_pin(HdaPins *list, const Codec *codec, unsigned pin)
{
    if (list->count == HDA_PINS_MAX)
        return;
    list->pins[list->count].codec = (uint8_t)codec->address;
    list->pins[list->count++].node = (uint8_t)pin;
}

/* The pin is unmuted last, so that switching it on makes no pop. */
static bool open_output(Codec *codec, unsigned pin, uint32_t widget, uint32_t abilities)
{
    const uint32_t defaults = ask(codec, pin, GET_PIN_DEFAULTS);
    const unsigned device = defaults >> DEFAULTS_DEVICE_SHIFT & 0xF;
    memset(codec->is_tried, 0, sizeof codec->is_tried);
    if (!(abilities & PIN_CAN_OUTPUT) || defaults >> DEFAULTS_WIRING_SHIFT == WIRED_TO_NOTHING ||
        device > DEVICE_HEADPHONES || !open_path(codec, pin, 0))
        return false;
    const bool boosts = device == DEVICE_HEADPHONES && abilities & PIN_CAN_DRIVE_HEADPHONES;
    ask(codec, pin, SET_PIN_CONTROL | PIN_OUTPUT | (boosts ? PIN_HEADPHONES : 0));
    if (widget & WIDGET_OUTPUT_AMPLIFIER)
        open_amplifier(codec, pin, widget, AMPLIFIER_OUTPUT);
    if (device == DEVICE_SPEAKER)
        add_pin(&codec->jacks->speakers, codec, pin);
    if (device == DEVICE_HEADPHONES && abilities & PIN_CAN_SENSE &&
        !(defaults & DEFAULTS_JACK_HAS_NO_SWITCH))
        add_pin(&codec->jacks->headphones, codec, pin);
    return true;
}

static bool is_powered(void *context)
{
    const Codec *codec = context;
    return !(ask(codec, codec->group, GET_POWER) & POWER_ACTUAL_BITS);
}

/* A laptop's amplifier may be switched by any pin's EAPD, even that of a pin that is not in use. */
static int open_group(Codec *codec)
{
    ask(codec, codec->group, SET_POWER | POWER_ON);
    codec->link->services->wait_until(is_powered, codec, POWER_TIMEOUT);
    const Children widgets = children_of(codec, codec->group);
    bool has_eapd[NODES] = {0};
    int outputs = 0;
    for (unsigned node = widgets.first; node < widgets.end; node++) {
        const uint32_t widget = ask(codec, node, GET_WIDGET);
        const uint32_t abilities = type_of(widget) == PIN ? ask(codec, node, GET_PIN_ABILITIES) : 0;
        has_eapd[node] = abilities & PIN_HAS_EAPD;
        outputs += abilities && open_output(codec, node, widget, abilities);
    }
    for (unsigned node = widgets.first; node < widgets.end && outputs > 0; node++)
        if (has_eapd[node])
            ask(codec, node, SET_EXTERNAL_AMPLIFIER | EXTERNAL_AMPLIFIER_ON);
    if (outputs > 0)
        hda_gpio_switch_on(codec->link, codec->address, codec->group);
    return outputs;
}

int hda_codec_open(HdaLink *link, unsigned address, HdaJacks *jacks)
{
    Codec codec = {.link = link, .jacks = jacks, .address = address};
    const Children groups = children_of(&codec, ROOT_NODE);
    int outputs = 0;
    for (codec.group = groups.first; codec.group < groups.end; codec.group++)
        if ((uint8_t)ask(&codec, codec.group, GET_GROUP_TYPE) == GROUP_AUDIO)
            outputs += open_group(&codec);
    return link->codecs & 1U << address ? outputs : 0;
}

void hda_follow_jacks(HdaLink *link, HdaJacks *jacks)
{
    const HdaPins *headphones = &jacks->headphones, *speakers = &jacks->speakers;
    bool is_plugged = false;
    for (int i = 0; i < headphones->count; i++) {
        const uint32_t sense =
            hda_link_ask(link, headphones->pins[i].codec, headphones->pins[i].node, GET_PIN_SENSE);
        is_plugged |= sense >> SENSE_PLUGGED_SHIFT;
    }
    if (is_plugged == jacks->are_speakers_off)
        return;
    jacks->are_speakers_off = is_plugged;
    for (int i = 0; i < speakers->count; i++)
        hda_link_ask(link, speakers->pins[i].codec, speakers->pins[i].node,
                     SET_PIN_CONTROL | (is_plugged ? 0 : PIN_OUTPUT));
}
