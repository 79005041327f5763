#include "kernel/storage/storage.h"

#include "kernel/time/wait.h"

enum { CACHE_TIME = 2 * CLOCK_HERTZ };

static bool has_written;
static Time written_at;

static StorageStart *const before STORAGE_START(0), *const after STORAGE_START(9);

void storage_init(const BootInfo *boot, const Services *services)
{
    StorageStart *const *start = optional_bound(&before + 1);
    if (start != optional_bound(&after))
        (*start)(boot, services);
}

void storage_note_write(void)
{
    has_written = true;
    written_at = clock_now();
}

void storage_await_disk(void)
{
    if (has_written)
        wait_out(written_at, CACHE_TIME);
}
