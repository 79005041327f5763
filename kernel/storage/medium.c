#include "kernel/storage/medium.h"

#include "drivers/storage/bios_disk.h"
#include "drivers/storage/usb_disk.h"
#include "drivers/usb/xhci/xhci.h"
#include "kernel/input/usb.h"
#include "kernel/storage/bios_turn.h"
#include "kernel/time/wait.h"

#define SEVERAL_FIT "there is a copy of the boot medium in this PC"

/* A stick may appear a while after its port gets power. */
enum { STICK_TIME = 3 * CLOCK_HERTZ, STICK_PAUSE = CLOCK_HERTZ / 10 };

/* A USB disk that is asleep takes seconds to fail, so it is not asked at every save. */
enum { MISSES_MAX = 3 };

static const SaveArea *area;
static int copies; /* that must all be in sight before the one that fits is the boot medium */

static bool has_bios;
static BiosDisk boot_disk;
static const char *bios_fault =
    MEDIUM_NONE_FITS; /* NULL once the boot disk was the only one to fit */

static bool has_usb;
static enum { ROUTE_UNKNOWN, ROUTE_BIOS, ROUTE_USB } route; /* once the kernel has taken xHCI */
static const Disk *last_on_usb;
static Time usb_taken_at;

static const char *check_bios_disks(void)
{
    if (area_match(area, &boot_disk.disk) != AREA_FITS)
        return MEDIUM_NONE_FITS;
    for (int drive = 0; drive <= UINT8_MAX; drive++) {
        /* An empty floppy drive takes seconds to say so. */
        const bool is_worth_a_look =
            drive >= BIOS_FIRST_HARD_DISK || bios_disk_is_floppy(&boot_disk);
        if (drive == boot_disk.drive || !is_worth_a_look || !bios_disk_exists((uint8_t)drive))
            continue;
        BiosDisk other = bios_disk((uint8_t)drive);
        if (area_match(area, &other.disk) == AREA_FITS)
            return SEVERAL_FIT;
    }
    return NULL;
}

static Disk *find_through_bios(const char **fault)
{
    if (bios_fault && !has_usb)
        bios_fault = check_bios_disks();
    *fault = bios_fault;
    return bios_fault ? NULL : &boot_disk.disk;
}

/* A key can keep the BIOS busy with a controller too, but hardly during each of several reads. */
static bool bios_reads_through_xhci(void)
{
    enum { READS = 3 };
    uint8_t sector[DISK_SECTOR_SIZE];
    for (int i = 0; i < READS; i++) {
        const uint32_t before = xhci_firmware_progress();
        boot_disk.disk.read(&boot_disk.disk, area->header.address, 1, sector);
        if (xhci_firmware_progress() == before)
            return false;
    }
    return true;
}

/* This is the last moment at which the BIOS can see every disk. */
static void before_taking_usb(void)
{
    if (has_bios && bios_fault)
        bios_fault = check_bios_disks();

    /* The BIOS must not be sent to a controller that is no longer its own. */
    if (has_bios && !bios_fault && bios_reads_through_xhci())
        route = ROUTE_USB;
    medium_rest();
    has_usb = true;
    usb_taken_at = clock_now();
}

typedef struct {
    Disk *all[USB_DISKS_MAX];
    int count, copies, fitting;
    Disk *disk; /* one that fits */
} DiskSearch;

/* Some sticks answer on every unit that they claim to have. */
static bool is_same_medium(Disk *disk, Disk *other)
{
    return disk && disk->device == other->device && area_is_shared(area, disk, other);
}

static DiskSearch search_usb_disks(void)
{
    usb_source_settle();
    DiskSearch found = {0};
    found.count = usb_disks_list(found.all);
    for (Disk **disk = found.all; disk < found.all + found.count; disk++) {
        const AreaMatch match =
            (*disk)->misses < MISSES_MAX ? area_match(area, *disk) : AREA_ABSENT;
        found.copies += match != AREA_ABSENT;
        if (match == AREA_FITS && !is_same_medium(found.disk, *disk)) {
            found.fitting++;
            found.disk = *disk;
        }
    }
    return found;
}

/* Until the boot medium has been found, any disk may be that one, and just slow to start. */
static void count_misses(const DiskSearch *found)
{
    for (Disk *const *disk = found->all; disk < found->all + found->count; disk++)
        if (*disk != last_on_usb && (*disk)->misses < MISSES_MAX)
            (*disk)->misses = found->fitting > 0 ? MISSES_MAX : (*disk)->misses + 1;
}

static Disk *find_on_usb(const char **fault)
{
    DiskSearch found = search_usb_disks();
    while (has_usb && found.fitting == 0 && clock_now() - usb_taken_at < STICK_TIME) {
        wait_out(clock_now(), STICK_PAUSE);
        found = search_usb_disks();
    }
    *fault = found.fitting == 0 ? MEDIUM_NONE_FITS : SEVERAL_FIT;
    if (found.fitting > 1 || (found.fitting == 1 && found.copies < copies))
        return NULL;
    if (found.disk) {
        route = ROUTE_USB;
        last_on_usb = found.disk;
        copies = 1;
    }
    count_misses(&found);
    return found.disk;
}

void medium_init(const SaveArea *given, const BootInfo *boot, int uefi_copies,
                 const Services *services)
{
    static const UsbGuest guest = {&usb_disk_driver, before_taking_usb};
    area = given;
    copies = uefi_copies;
    has_bios = boot->has_bios && bios_call_init(services, &bios_turn);
    if (has_bios) {
        bios_disks_init();
        boot_disk = bios_disk(boot->drive);
    }
    usb_source_share(&guest);
}

Disk *medium_find(const char **fault)
{
    if (has_bios && (!has_usb || bios_fault))
        return find_through_bios(fault);

    /* A stick that the BIOS read through EHCI moves to xHCI with Intel's shared ports. But while
     * the BIOS still has the boot disk, any on USB is a copy. */
    if (has_bios && route == ROUTE_UNKNOWN && area_match(area, &boot_disk.disk) == AREA_FITS)
        route = ROUTE_BIOS;
    return route == ROUTE_BIOS ? find_through_bios(fault) : find_on_usb(fault);
}

void medium_rest(void)
{
    if (has_bios)
        bios_disks_stop_motor();
}
