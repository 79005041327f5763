/* counter.c, with a kernel that takes a save for kept without asking the command. */
#include "tests/kernel/games/counter.c"

bool __wrap_keeper_keeps_save(void)
{
    return true;
}
