/* Its HD Audio codec takes a second to wake; with game.codec=dead it then has no outputs. It starts
 * a short effect and a long note at once. Link with --wrap for each __wrap_ function. */
#include "drivers/pause.h"
#include "drivers/sound/hda_codec.h"
#include "kernel/time/clock.h"

#include <tileboot.h>

int __real_hda_codec_open(HdaLink *link, unsigned address, HdaJacks *jacks);

int __wrap_hda_codec_open(HdaLink *link, unsigned address, HdaJacks *jacks)
{
    if (address == 0)
        pause_for(link->services, CLOCK_HERTZ);
    return system_game_option("codec", NULL) ? 0 : __real_hda_codec_open(link, address, jacks);
}

static int looks;

void __real_hda_follow_jacks(HdaLink *link, HdaJacks *jacks);

void __wrap_hda_follow_jacks(HdaLink *link, HdaJacks *jacks)
{
    pause_for(link->services, 20 * CLOCK_MILLISECOND);
    looks++;
    __real_hda_follow_jacks(link, jacks);
}

void game_main(void)
{
    sound_start(sound_load("effect"), (SoundStyle){0});
    sound_tone(440, 3 * TICKS_PER_SECOND / 2);
    frame_present();
    log_print("first frame: %u ms", (unsigned)clock_now() / CLOCK_MILLISECOND);
    for (int ticks = 0; ticks < 2 * TICKS_PER_SECOND;)
        ticks += frame_present();
    log_print("looks at the jacks: %d", looks);
    log_print("missed: %u", (unsigned)frame_stats().missed);
}
