/* Counts its runs in a save of the largest size, whose other bytes follow from the count.
 * S saves again. */
#include <tileboot.h>
#include <tileboot/save.h>

static uint8_t bytes[SAVE_SIZE_MAX];

static void report(const char *when)
{
    const size_t size = save_read(bytes, sizeof bytes);
    int wrong = 0;
    for (size_t i = 0; i < size; i++)
        wrong += bytes[i] != (uint8_t)(bytes[0] + i);
    log_print("%s: count %d, %u bytes, %d wrong", when, bytes[0], (unsigned)size, wrong);
}

void game_main(void)
{
    report("before");
    const int count = bytes[0] + 1;
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(count + i);
    log_print("stored: %d", save_write(bytes, sizeof bytes));
    bytes[0] = 0;
    report("after");
    while (true) {
        frame_present();
        if (key_pressed(KEY_S))
            log_print("stored again: %d", save_write(bytes, sizeof bytes));
    }
}
