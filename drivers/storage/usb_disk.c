#include "drivers/storage/usb_disk.h"

#include "drivers/storage/scsi.h"

#include <string.h>

enum { PAGE_SECTORS = USB_PAGE / DISK_SECTOR_SIZE, JOB_MILLISECONDS = 30000 };

typedef enum { JOB_NONE, JOB_READ, JOB_WRITE, JOB_FLUSH } JobKind;

typedef struct {
    JobKind kind;
    uint32_t first, count;
} Job;

typedef struct {
    Disk disk;
    ScsiUnit unit; /* its link is NULL once the device has gone */
    Job waiting;
    bool is_listed, is_working, has_succeeded;
} UsbDisk;

typedef struct {
    BulkOnly link;
    uint8_t *page;
} Drive;

static UsbDisk usb_disks[USB_DISKS_MAX];

static bool is_idle(void *context)
{
    const UsbDisk *disk = context;
    return !disk->unit.link || (disk->waiting.kind == JOB_NONE && !disk->is_working);
}

/* False if the device has gone, or is still at a job that was given up. */
static bool is_free(UsbDisk *disk)
{
    return disk->unit.link && is_idle(disk);
}

static bool have_done(UsbDisk *disk, Job job)
{
    disk->waiting = job;
    disk->has_succeeded = false;
    usb_ask_for_work();
    usb_wait(is_idle, disk, JOB_MILLISECONDS);
    disk->waiting.kind = JOB_NONE;
    return is_free(disk) && disk->has_succeeded;
}

static Job part_of(JobKind kind, uint32_t first, uint32_t count)
{
    return (Job){kind, first, count < PAGE_SECTORS ? count : PAGE_SECTORS};
}

static bool read_sectors(Disk *base, uint32_t first, uint32_t count, void *sectors)
{
    UsbDisk *disk = (UsbDisk *)base;
    for (uint32_t done = 0; done < count; done += PAGE_SECTORS) {
        const Job job = part_of(JOB_READ, first + done, count - done);
        if (!is_free(disk) || !have_done(disk, job))
            return false;
        memcpy((uint8_t *)sectors + done * DISK_SECTOR_SIZE, disk->unit.page,
               job.count * DISK_SECTOR_SIZE);
    }
    return true;
}

static bool write_sectors(Disk *base, uint32_t first, uint32_t count, const void *sectors)
{
    UsbDisk *disk = (UsbDisk *)base;
    for (uint32_t done = 0; done < count; done += PAGE_SECTORS) {
        const Job job = part_of(JOB_WRITE, first + done, count - done);
        if (!is_free(disk))
            return false;
        memcpy(disk->unit.page, (const uint8_t *)sectors + done * DISK_SECTOR_SIZE,
               job.count * DISK_SECTOR_SIZE);
        if (!have_done(disk, job)) {
            base->is_locked = disk->unit.is_locked;
            return false;
        }
    }
    return true;
}

static bool flush(Disk *base)
{
    UsbDisk *disk = (UsbDisk *)base;
    return is_free(disk) && have_done(disk, (Job){.kind = JOB_FLUSH});
}

int usb_disks_list(Disk *disks[USB_DISKS_MAX])
{
    int count = 0;
    for (UsbDisk *disk = usb_disks; disk < usb_disks + USB_DISKS_MAX; disk++) {
        disk->is_listed = disk->unit.link != NULL;
        if (disk->is_listed)
            disks[count++] = &disk->disk;
    }
    return count;
}

static bool wants(const UsbInterface *interface)
{
    return interface->class_code == CLASS_BULK_ONLY_SCSI;
}

static UsbResult bind(UsbBinding *binding, const UsbInterface *interface)
{
    Drive *drive = binding->state;
    binding->kind = "disk";
    int unit_count = 0;
    const UsbResult result = bulk_only_open(&drive->link, binding->device, interface, &unit_count);
    if (result != USB_OK)
        return result;
    drive->page = usb_alloc();
    if (!drive->page)
        return USB_NO_MEMORY;
    uint8_t number = 0;
    for (UsbDisk *disk = usb_disks; disk < usb_disks + USB_DISKS_MAX && number < unit_count; disk++)
        if (!disk->unit.link && !disk->is_listed)
            *disk = (UsbDisk){
                .disk = {read_sectors, write_sectors, flush, .device = drive},
                .unit = {.link = &drive->link, .page = drive->page, .number = number++},
            };
    return USB_OK;
}

static void do_job(UsbDisk *disk)
{
    const Job job = disk->waiting;
    disk->waiting.kind = JOB_NONE;
    disk->is_working = true;
    disk->has_succeeded = job.kind == JOB_READ    ? scsi_read(&disk->unit, job.first, job.count)
                          : job.kind == JOB_WRITE ? scsi_write(&disk->unit, job.first, job.count)
                                                  : scsi_flush(&disk->unit);
    disk->is_working = false;
}

static void serve(UsbBinding *binding)
{
    const Drive *drive = binding->state;
    for (UsbDisk *disk = usb_disks; disk < usb_disks + USB_DISKS_MAX; disk++)
        if (disk->unit.link == &drive->link && disk->waiting.kind != JOB_NONE)
            do_job(disk);
}

static void unbind(UsbBinding *binding)
{
    const Drive *drive = binding->state;
    for (UsbDisk *disk = usb_disks; disk < usb_disks + USB_DISKS_MAX; disk++)
        if (disk->unit.link == &drive->link)
            disk->unit.link = NULL;
    usb_free(drive->page);
}

const UsbDriver usb_disk_driver = {wants, bind, NULL, serve, unbind};
