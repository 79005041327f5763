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

static const SaveArea *area;
static int copies; /* that must all be in sight before the one that fits is the boot medium */

static bool has_bios;
static BiosDisk boot_disk;
static const char *bios_fault =
    MEDIUM_NONE_FITS; /* NULL once the boot disk was the only one to fit */

static bool has_usb, was_on_usb;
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
    was_on_usb = has_bios && !bios_fault && bios_reads_through_xhci();
    medium_rest();
    has_usb = true;
    usb_taken_at = clock_now();
}

typedef struct {
    int copies, fitting;
    Disk *disk; /* one that fits */
} DiskCount;

static DiskCount count_usb_disks(void)
{
    usb_source_settle();
    DiskCount found = {0};
    Disk *disks[USB_DISKS_MAX];
    for (int i = 0, count = usb_disks_list(disks); i < count; i++) {
        const AreaMatch match = area_match(area, disks[i]);
        found.copies += match != AREA_ABSENT;
        found.fitting += match == AREA_FITS;
        if (match == AREA_FITS)
            found.disk = disks[i];
    }
    return found;
}

static Disk *find_on_usb(const char **fault)
{
    DiskCount found = count_usb_disks();
    while (has_usb && found.fitting == 0 && clock_now() - usb_taken_at < STICK_TIME) {
        wait_out(clock_now(), STICK_PAUSE);
        found = count_usb_disks();
    }
    was_on_usb |= found.fitting > 0;
    *fault = found.fitting == 0 ? MEDIUM_NONE_FITS : SEVERAL_FIT;
    if (found.fitting != 1 || found.copies < copies)
        return NULL;
    copies = 1;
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
    Disk *disk = find_on_usb(fault);

    /* The BIOS must not be sent to a controller that is no longer its own. */
    return has_bios && !was_on_usb ? find_through_bios(fault) : disk;
}

void medium_rest(void)
{
    if (has_bios)
        bios_disks_stop_motor();
}
