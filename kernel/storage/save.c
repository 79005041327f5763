#include "drivers/pc/browser.h"
#include "drivers/pc/port.h"
#include "formats/log_lines.h"
#include "kernel/storage/keeper.h"
#include "kernel/storage/medium.h"
#include "kernel/storage/storage.h"

#include <string.h>
#include <tileboot/system.h>

enum { TRIES = 3 };

static SaveArea area;
static bool has_area;
static SaveSlot latest; /* whether or not it has reached the medium */

/* Copies the start of a module, unless it has another name or is too short. It is not read in
 * place, because its address may be 0, which would pass for a module that is missing. */
static bool copy_module(const NamedModule *module, const char *name, void *copy, size_t size)
{
    if (strcmp(module->name, name) != 0 || module->region.end - module->region.start < size)
        return false;
    memcpy(copy, physical_memory(module->region.start), size);
    return true;
}

/* The boot loader may pass a part on even if it could not read it all, so the last try counts. */
static const SaveHeader *load_header(const BootInfo *boot, SaveHeader *header)
{
    bool is_loaded = false;
    for (int i = 0; i < boot->save_module_count; i++)
        is_loaded |= copy_module(&boot->save_modules[i], "save-header", header, sizeof *header);
    return is_loaded ? header : NULL;
}

/* If the last try is the slot's first sector alone, the others failed (iso/grub.cfg). What they
 * read may still hold a whole save. */
static const SaveSlot *load_slot(const BootInfo *boot, const char *name, SaveSlot *slot)
{
    bool is_loaded = false;
    memset(slot, 0, sizeof *slot);
    for (int i = 0; i < boot->save_module_count; i++) {
        if (copy_module(&boot->save_modules[i], name, slot, sizeof *slot))
            is_loaded = true;
        else if (copy_module(&boot->save_modules[i], name, slot, SAVE_SECTOR_SIZE))
            is_loaded = save_slot_is_valid(slot);
    }
    return is_loaded ? slot : NULL;
}

/* Under UEFI the boot loader also reads the header's sector from every disk that may be a copy. */
static int count_copies(const BootInfo *boot)
{
    int copies = 0;
    for (int i = 0; i < boot->save_module_count; i++) {
        SaveHeader header;
        copies += copy_module(&boot->save_modules[i], "save-copy", &header, sizeof header) &&
                  memcmp(&header, &area.header, sizeof header) == 0;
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
    SaveHeader header;
    SaveSlot loaded[SAVE_SLOTS];
    const SaveSlot *const slots[] = {load_slot(boot, "save-slot0", &loaded[0]),
                                     load_slot(boot, "save-slot1", &loaded[1])};
    has_area = area_open(&area, load_header(boot, &header), slots, &latest);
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
    memcpy(data, latest.data, size < capacity ? size : capacity);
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
        if (!area.header.has_keeper)
            storage_note_write();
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
    if (!fault && area.header.has_keeper && !keeper_keeps_save())
        fault = "the host has not kept it";
    if (fault) {
        log_print("save: only in memory: %s", fault);
        return false;
    }
    log_print(SERIAL_SAVED);
    return true;
}
