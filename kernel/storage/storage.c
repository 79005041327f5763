#include "kernel/storage/storage.h"

static StorageStart *const before STORAGE_START(0), *const after STORAGE_START(9);

void storage_init(const BootInfo *boot, const Services *services)
{
    StorageStart *const *start = optional_bound(&before + 1);
    if (start != optional_bound(&after))
        (*start)(boot, services);
}
