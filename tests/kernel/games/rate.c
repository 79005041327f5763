/* Says how many ticks some times are, at whatever RATE it is built with. */
#include <tileboot.h>

_Static_assert(TICKS_PER_SECOND % 10 == 0, "it is a constant expression");

static void wait_tenths(int tenths)
{
    for (int ticks = 0; ticks < tenths * TICKS_PER_SECOND / 10;)
        ticks += frame_present();
}

void game_main(void)
{
    const Sheet *sheet = sheet_load("blink");
    uint32_t change = 0;
    while (sheet_animate(sheet, 0, change) == sheet_animate(sheet, 0, 0))
        change++;
    log_print("ticks: second %d, sound %d, step %u, animation %u", TICKS_PER_SECOND,
              sound_info(sound_load("tone")).ticks, (unsigned)change,
              (unsigned)sheet_info(sheet, 0).ticks);

    wait_tenths(1);
    sound_play("T120 L2 ML O2 A");
    wait_tenths(12);
    sound_tone(2000, TICKS_PER_SECOND);
    wait_tenths(12);
}
