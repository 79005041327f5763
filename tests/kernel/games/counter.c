/* Counts its starts in a save of game.size bytes. Then S saves the next number, and Esc ends it.
 * With game.then=again it saves without end, and with game.wait=on the first save waits for S.
 * With game.tune=on a note sounds throughout, and with game.greedy=on it takes all the memory. */
#include <string.h>
#include <tileboot.h>

static uint32_t words[SAVE_SIZE_MAX / sizeof(uint32_t)];

static bool option_is(const char *name, const char *value)
{
    return strcmp(system_game_option(name, ""), value) == 0;
}

static void save_next(void)
{
    const size_t count = option_is("size", "full") ? sizeof words / sizeof *words : 1;
    const uint32_t number = words[0] + 1;
    for (size_t i = 0; i < count; i++)
        words[i] = number * (i + 1);
    const bool is_safe = save_write(words, count * sizeof *words);
    words[0] = 0;
    save_read(words, sizeof words);
    log_print("%s %u", is_safe ? "kept" : "held", (unsigned)words[0]);
}

void game_main(void)
{
    const size_t count = save_read(words, sizeof words) / sizeof *words;
    for (size_t i = 0; i < count; i++)
        if (words[i] != words[0] * (i + 1))
            panic("the save is a mixture");
    log_print("read %u", (unsigned)words[0]);
    if (option_is("tune", "on"))
        sound_music("ML O3 L1 A");
    while (option_is("greedy", "on") && memory_available() > 0)
        memory_alloc(memory_available());
    if (!option_is("wait", "on"))
        save_next();
    for (int ticks = 0; !key_pressed(KEY_ESCAPE); ticks += frame_present()) {
        if (key_pressed(KEY_S) || option_is("then", "again"))
            save_next();
        if (ticks >= 35) {
            log_print("half a second");
            ticks = 0;
        }
    }
}
