#include "kernel/storage/keeper.h"

#include "drivers/pc/uart.h"
#include "formats/log_lines.h"
#include "kernel/log/log.h"
#include "kernel/time/wait.h"

enum { ANSWER_TIME = 30 * CLOCK_HERTZ, STALE_BYTES_MAX = 16 };

static bool has_answer(void *byte)
{
    return uart_receive(byte);
}

bool keeper_keeps_save(void)
{
    /* An earlier answer may have come too late. */
    char answer = 0;
    for (int i = 0; i < STALE_BYTES_MAX && uart_receive(&answer); i++)
        continue;
    return log_report(SERIAL_KEEP) && wait_until(has_answer, &answer, ANSWER_TIME) &&
           answer == SERIAL_KEPT;
}
