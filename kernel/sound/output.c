#include "kernel/sound/output.h"

#include "drivers/sound/card.h"
#include "engine/audio/mixer.h"
#include "kernel/cpu/cpu.h"
#include "kernel/sound/queue.h"
#include "kernel/time/task.h"

#include <tileboot/system.h>

/* The most that the first frame waits for a PCI card. It is enough for an ordinary one, so that the
 * game's first sound is heard whole. */
enum { START_TIME = 40 * CLOCK_MILLISECOND };
enum { JACKS_PERIOD = CLOCK_HERTZ / 4 };

static const SoundCard *card;
static uint8_t *samples;
static AudioFormat format;
static CardQueue queue;

/* The search for a PCI card, which goes on between frames while its codec is waking. */
static Services services;
static const SoundCard *pci_card;
static CardBuffer pci_buffer;
static bool is_waking;
static Time skipped_until;

static void search_pci(void)
{
    pci_card = card_start_any(&services, CARD_PCI, CARD_PCI_FORMAT, &pci_buffer);
}

static Task search = {.run = search_pci};

/* Looks for headphones, on the stack that the search has finished with. */
static Task jacks;

static bool follow_jacks(void)
{
    static Time due;
    if (!task_is_paused(&jacks) && clock_since(due) < 0)
        return false;
    due = clock_now() + JACKS_PERIOD;
    task_step(&jacks);
    return task_is_paused(&jacks);
}

Tier output_tier(void)
{
    return cpu_features()->sse2 ? TIER_SSE2 : TIER_BASE;
}

static AudioFormat format_of(CardFormat given)
{
    return (AudioFormat){given.hertz, given.channels, given.bits};
}

/* NULL stands for the PC speaker. */
static void use(const SoundCard *found, const CardBuffer *buffer)
{
    const bool were_enabled = cpu_mask_interrupts();
    is_waking = false;
    card = found;
    if (card) {
        samples = buffer->samples;
        format = format_of(buffer->format);
        queue = queue_open((int)buffer->frames, format.hertz, card->position(), clock_now());
    }
    cpu_restore_interrupts(were_enabled);
    if (card && card->follow_jacks) {
        static BackgroundWork following = {.poll = follow_jacks};
        jacks = (Task){.run = card->follow_jacks, .stack = search.stack};
        background_add(&following);
    }
    if (card)
        log_print("sound: %s, %d Hz, %d-bit %s", buffer->name, format.hertz, format.bits,
                  format.channels == 2 ? "stereo" : "mono");
    else
        log_print("sound: PC speaker");
}

static bool search_has_ended(void *unused)
{
    (void)unused;
    task_step(&search);
    return !task_is_paused(&search);
}

static bool go_on_searching(void)
{
    if (is_waking && search_has_ended(NULL))
        use(pci_card, &pci_buffer);
    return is_waking;
}

static void begin_search(void)
{
    search.stack = services.alloc_dma((DmaRequest){.size = TASK_STACK_SIZE});
    if (search.stack)
        wait_until(search_has_ended, NULL, START_TIME);
}

/* The format cannot change once sounds have started. So a Sound Blaster, whose format differs, is
 * taken at once rather than a PCI card that is slow. */
static void find_card(void)
{
    static BackgroundWork searching = {.poll = go_on_searching};
    if (card_may_be_on_pci())
        begin_search();
    if (pci_card) {
        use(pci_card, &pci_buffer);
        return;
    }
    const CardFormat wanted = {format.hertz, format.channels, format.bits};
    CardBuffer buffer;
    const SoundCard *isa_card = card_start_any(&services, CARD_ISA, wanted, &buffer);
    if (isa_card || !task_is_paused(&search)) {
        use(isa_card, &buffer);
        return;
    }
    format = format_of(CARD_PCI_FORMAT);
    skipped_until = clock_now();
    is_waking = true;
    background_add(&searching);
}

void output_open(const SoundSetup *setup)
{
    if (format.hertz != 0)
        return;
    format = mixer_best_format(output_tier());
    services = *setup->services;
    services.wait_until = task_wait_until;
    if (setup->choice == SOUND_AUTO)
        find_card();
    else
        log_print("sound: %s", setup->choice == SOUND_OFF ? "off" : "PC speaker");
}

bool output_has_card(void)
{
    return card || is_waking;
}

AudioFormat output_format(void)
{
    return format;
}

/* Sounds keep their time while a codec wakes, or they would all be heard at once when it has. */
static void skip(Render *render)
{
    enum { FRAMES_A_MILLISECOND = CARD_PCI_HERTZ / 1000 };
    int16_t unheard[FRAMES_A_MILLISECOND][2];
    for (const Time now = clock_now(); now - skipped_until >= CLOCK_MILLISECOND;
         skipped_until += CLOCK_MILLISECOND)
        render(unheard, FRAMES_A_MILLISECOND);
}

void output_top_up(Render *render)
{
    if (is_waking)
        skip(render);
    if (!card)
        return;
    queue_observe(&queue, card->position(), clock_now());
    for (QueueSpan span; (span = queue_extend(&queue)).count > 0;)
        render(samples + audio_bytes(format, span.first), span.count);
}

void output_silence(void)
{
    if (card)
        audio_silence(format, samples, queue.size);
}
