#include "kernel/storage/bios_turn.h"

#include "kernel/cpu/cpu.h"
#include "kernel/memory/paging.h"
#include "kernel/sound/sound.h"
#include "kernel/time/clock.h"
#include "kernel/video/pace.h"

static bool were_enabled;

/* Nothing feeds the sound card meanwhile, and it would play its buffer round and round. */
static void begin(void)
{
    pace_await_queued();
    were_enabled = cpu_mask_interrupts();
    sound_silence();
    cpu_stop_paging();
}

static void end(Time passed)
{
    paging_resume();
    clock_resume(passed);
    cpu_restore_interrupts(were_enabled);
}

const BiosTurn bios_turn = {begin, end};
