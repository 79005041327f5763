/* Its HD Audio codec takes a second to wake; with game.codec=dead it then has no outputs. It starts
 * a short effect and a long note at once. Link with --wrap=hda_codec_open. */
#include "drivers/pause.h"
#include "drivers/sound/hda_codec.h"
#include "kernel/time/clock.h"

#include <tileboot.h>

int __real_hda_codec_open(HdaLink *link, unsigned address);

int __wrap_hda_codec_open(HdaLink *link, unsigned address)
{
    if (address == 0)
        pause_for(link->services, CLOCK_HERTZ);
    return system_game_option("codec", NULL) ? 0 : __real_hda_codec_open(link, address);
}

void game_main(void)
{
    sound_start(sound_load("effect"), (SoundStyle){0});
    sound_tone(440, 3 * TICKS_PER_SECOND / 2);
    frame_present();
    log_print("first frame: %u ms", (unsigned)clock_now() / CLOCK_MILLISECOND);
    for (int ticks = 0; ticks < 2 * TICKS_PER_SECOND;)
        ticks += frame_present();
    log_print("missed: %u", (unsigned)frame_stats().missed);
}
