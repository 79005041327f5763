#include "drivers/sound/hda_link.h"

#include "drivers/pause.h"
#include "drivers/pc/port.h"

/* By the specification's names. The CORB is the ring of commands, and the RIRB of responses. */
enum {
    GCTL = 0x08,
    STATESTS = 0x0E,
    INTCTL = 0x20,
    CORBLBASE = 0x40,
    CORBUBASE = 0x44,
    CORBWP = 0x48,
    CORBRP = 0x4A,
    CORBCTL = 0x4C,
    CORBSIZE = 0x4E,
    RIRBLBASE = 0x50,
    RIRBUBASE = 0x54,
    RIRBWP = 0x58,
    RINTCNT = 0x5A,
    RIRBCTL = 0x5C,
    RIRBSTS = 0x5D,
    RIRBSIZE = 0x5E,
};
enum { GCTL_OUT_OF_RESET = 1 << 0, RING_RUN = 1 << 1, RING_256_ENTRIES = 2 };
enum { POINTER_RESET = 1 << 15, RIRBCTL_FLAG_RESPONSES = 1 << 0, RIRBSTS_ALL = 0x05 };
enum { CODEC_SHIFT = 28, NODE_SHIFT = 20, SOURCE_CODEC_OR_UNASKED = 0x1F };

/* Codecs need 100 microseconds of reset, and then 521 to report. */
enum { RESET_PAUSE = CLOCK_MILLISECOND };
enum { REGISTER_TIMEOUT = 5 * CLOCK_MILLISECOND };

/* Linux's limits. */
enum { RESET_TIMEOUT = 100 * CLOCK_MILLISECOND, RESPONSE_TIMEOUT = 1000 * CLOCK_MILLISECOND };

typedef struct {
    const HdaLink *link;
    uint32_t offset;
    uint8_t mask, value;
} Awaited;

typedef struct {
    HdaLink *link;
    unsigned codec;
    uint32_t response;
} Question;

static bool has_value(void *context)
{
    const Awaited *awaited = context;
    return (register_read8(awaited->link->registers, awaited->offset) & awaited->mask) ==
           awaited->value;
}

bool hda_link_await(const HdaLink *link, uint32_t offset, uint8_t mask, uint8_t value)
{
    return link->services->wait_until(has_value, &(Awaited){link, offset, mask, value},
                                      REGISTER_TIMEOUT);
}

static bool set_reset(const HdaLink *link, uint8_t state)
{
    register_write32(link->registers, GCTL, state);
    if (!link->services->wait_until(has_value, &(Awaited){link, GCTL, GCTL_OUT_OF_RESET, state},
                                    RESET_TIMEOUT))
        return false;
    pause_for(link->services, RESET_PAUSE);
    return true;
}

static void stop_rings(const HdaLink *link)
{
    register_write8(link->registers, CORBCTL, 0);
    register_write8(link->registers, RIRBCTL, 0);
    hda_link_await(link, CORBCTL, RING_RUN, 0);
    hda_link_await(link, RIRBCTL, RING_RUN, 0);
}

/* Some controllers never show the read pointer's reset, so its timeouts are no failure. */
static void start_rings(HdaLink *link)
{
    volatile void *registers = link->registers;
    link->last_command = link->last_response = 0;
    register_write32(registers, CORBLBASE, (uintptr_t)link->rings->commands);
    register_write32(registers, CORBUBASE, 0);
    register_write8(registers, CORBSIZE, RING_256_ENTRIES);
    register_write16(registers, CORBWP, 0);
    register_write16(registers, CORBRP, POINTER_RESET);
    hda_link_await(link, CORBRP + 1, POINTER_RESET >> 8, POINTER_RESET >> 8);
    register_write16(registers, CORBRP, 0);
    hda_link_await(link, CORBRP + 1, POINTER_RESET >> 8, 0);

    register_write32(registers, RIRBLBASE, (uintptr_t)link->rings->responses);
    register_write32(registers, RIRBUBASE, 0);
    register_write8(registers, RIRBSIZE, RING_256_ENTRIES);
    register_write16(registers, RIRBWP, POINTER_RESET);
    register_write16(registers, RINTCNT, 1);
    register_write8(registers, RIRBCTL, RING_RUN | RIRBCTL_FLAG_RESPONSES);
    register_write8(registers, CORBCTL, RING_RUN);
}

void hda_link_open(HdaLink *link)
{
    link->codecs = 0;
    stop_rings(link);
    if (!set_reset(link, 0) || !set_reset(link, GCTL_OUT_OF_RESET))
        return;
    register_write32(link->registers, INTCTL, 0);
    link->codecs = register_read16(link->registers, STATESTS) & ((1U << HDA_CODECS) - 1);
    start_rings(link);
}

void hda_link_close(HdaLink *link)
{
    stop_rings(link);
    register_write32(link->registers, GCTL, 0);
}

/* Some controllers send no further command until the response's flag has been cleared. */
static bool is_answered(void *context)
{
    Question *question = context;
    HdaLink *link = question->link;
    const uint8_t newest = (uint8_t)register_read16(link->registers, RIRBWP);
    while (link->last_response != newest) {
        link->last_response++;
        register_write8(link->registers, RIRBSTS, RIRBSTS_ALL);
        const uint32_t source = link->rings->responses[link->last_response].source;
        if ((source & SOURCE_CODEC_OR_UNASKED) == question->codec) {
            question->response = link->rings->responses[link->last_response].value;
            return true;
        }
    }
    return false;
}

uint32_t hda_link_ask(HdaLink *link, unsigned codec, unsigned node, uint32_t verb)
{
    if (!(link->codecs & 1U << codec))
        return 0;
    link->rings->commands[++link->last_command] = codec << CODEC_SHIFT | node << NODE_SHIFT | verb;
    register_write16(link->registers, CORBWP, link->last_command);
    Question question = {link, codec, 0};
    if (!link->services->wait_until(is_answered, &question, RESPONSE_TIMEOUT))
        link->codecs &= ~(1U << codec);
    return question.response;
}
