#include "drivers/pc/browser.h"
#include "drivers/pc/port.h"
#include "formats/log_lines.h"
#include "kernel/storage/medium.h"
#include "kernel/storage/storage.h"

#include <string.h>
#include <tileboot/system.h>

enum { TRIES = 3 };

static SaveArea area;
static bool has_area;
static SaveSlot latest; /* whether or not it has reached the medium */

/* NULL if the boot loader has not loaded it. */
static const void *module_bytes(const NamedModule *module, size_t size)
{
    const bool is_whole = module->region.end - module->region.start >= size;
    return is_whole ? physical_memory(module->region.start) : NULL;
}

/* The boot loader passes a part on even if it could not read it all, so the last try counts. */
static const SaveHeader *header_loaded(const BootInfo *boot)
{
    const SaveHeader *header = NULL;
    for (int i = 0; i < boot->save_module_count; i++)
        if (strcmp(boot->save_modules[i].name, "save-header") == 0)
            header = module_bytes(&boot->save_modules[i], sizeof *header);
    return header;
}

/* A module too short for a slot says that the last try failed too (iso/grub.cfg). What was read
 * may still hold a whole save. */
static const SaveSlot *slot_loaded(const BootInfo *boot, const char *name)
{
    const SaveSlot *slot = NULL;
    for (int i = 0; i < boot->save_module_count; i++) {
        if (strcmp(boot->save_modules[i].name, name) != 0)
            continue;
        const SaveSlot *next = module_bytes(&boot->save_modules[i], sizeof *next);
        if (next || !slot || !save_slot_is_valid(slot))
            slot = next;
    }
    return slot;
}

/* Under UEFI the boot loader also reads the header's sector from every disk that may be a copy. */
static int count_copies(const BootInfo *boot)
{
    int copies = 0;
    for (int i = 0; i < boot->save_module_count; i++) {
        const void *header = module_bytes(&boot->save_modules[i], sizeof area.header);
        copies += strcmp(boot->save_modules[i].name, "save-copy") == 0 && header &&
                  memcmp(header, &area.header, sizeof area.header) == 0;
    }
    return copies;
}

static void load_from_browser(void)
{
    const size_t size = browser_read_save(latest.data, SAVE_SIZE_MAX);
    latest.label.size = size <= SAVE_SIZE_MAX ? size : 0;
    log_print("save: %u bytes loaded", (unsigned)latest.label.size);
}

static void start(const BootInfo *boot, const Services *services)
{
    if (browser_is_present()) {
        load_from_browser();
        return;
    }
    const SaveSlot *const slots[] = {slot_loaded(boot, "save-slot0"),
                                     slot_loaded(boot, "save-slot1")};
    has_area = area_open(&area, header_loaded(boot), slots, &latest);
    if (!has_area) {
        log_print("save: no save area was loaded");
        return;
    }
    log_print("save: %u bytes loaded", (unsigned)latest.label.size);
    medium_init(&area, boot, count_copies(boot), services);
}

static StorageStart *const start_entry STORAGE_START(1) = start;

size_t save_read(void *data, size_t capacity)
{
    optional_keep(&start_entry);
    const size_t size = latest.label.size;
    if (size > capacity) {
        log_print("save: not read: it has %u bytes, and there is room for %u", (unsigned)size,
                  (unsigned)capacity);
        return 0;
    }
    memcpy(data, latest.data, size);
    return size;
}

/* Returns what went wrong, or NULL. */
static const char *write_latest(void)
{
    if (browser_is_present())
        return browser_write_save(latest.data, latest.label.size) ? NULL : "the browser refused it";
    if (!has_area)
        return "no save area was loaded";
    for (int tries = 0; tries < TRIES; tries++) {
        const char *fault = NULL;
        Disk *disk = medium_find(&fault);
        if (!disk)
            return fault;
        disk->is_locked = false;
        const WriteOutcome outcome = area_write(&area, disk, &latest);
        if (outcome == WRITE_DONE)
            return NULL;
        if (outcome == WRITE_NOT_BEGUN)
            return MEDIUM_NONE_FITS;
        if (disk->is_locked)
            return "the medium is write-protected";
    }
    return "the medium has failed";
}

bool save_write(const void *data, size_t size)
{
    optional_keep(&start_entry);
    if (size > SAVE_SIZE_MAX) {
        log_print("save: refused: %u bytes is more than %d", (unsigned)size, SAVE_SIZE_MAX);
        return false;
    }
    latest.label.size = size;
    memcpy(latest.data, data, size);
    memset(latest.data + size, 0, sizeof latest.data - size);

    const char *fault = write_latest();
    medium_rest();
    if (fault) {
        log_print("save: only in memory: %s", fault);
        return false;
    }
    log_print(SERIAL_SAVED);
    return true;
}
