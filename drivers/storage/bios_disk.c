#include "drivers/storage/bios_disk.h"

#include "drivers/pc/bios_call.h"
#include "drivers/pc/port.h"

#include <string.h>

enum { TIMER_VECTOR = 0x08, DISK_VECTOR = 0x13 };
enum { RESET = 0x00, READ = 0x02, WRITE = 0x03, GET_GEOMETRY = 0x08 };
enum { CHECK_EXTENSIONS = 0x41, BY_LBA = 0x40 /* added to READ or WRITE */ };
enum { EXTENSIONS_ASKED = 0x55AA, EXTENSIONS_ANSWERED = 0xAA55, EXTENSION_LBA = 1 << 0 };
enum { STATUS_OK = 0x00, STATUS_BAD_REQUEST = 0x01, STATUS_LOCKED = 0x03 };
enum { SECTOR_BITS = 0x3F, CYLINDERS_MAX = 1024, FLOPPY_TRIES = 3 };
enum { BUFFER_SECTORS = BIOS_BUFFER_SIZE / DISK_SECTOR_SIZE };

/* In the BIOS's data area. */
enum { EQUIPMENT = 0x410, MOTOR_TICKS_LEFT = 0x440, HARD_DISK_COUNT = 0x475 };
enum { HAS_FLOPPIES = 1 << 0, MORE_FLOPPIES_SHIFT = 6 };

typedef struct {
    uint16_t size, count, offset, segment;
    uint32_t first, first_high;
} LbaPacket;

_Static_assert(sizeof(LbaPacket) == BIOS_PACKET_SIZE, "the BIOS's layout");

static int floppy_count, hard_disk_count;
static bool motor_runs;

void bios_disks_init(void)
{
    const uint8_t equipment = *(const uint8_t *)physical_memory(EQUIPMENT);
    floppy_count = equipment & HAS_FLOPPIES ? 1 + (equipment >> MORE_FLOPPIES_SHIFT) : 0;
    hard_disk_count = *(const uint8_t *)physical_memory(HARD_DISK_COUNT);
}

bool bios_disk_exists(uint8_t drive)
{
    return drive < BIOS_FIRST_HARD_DISK ? drive < floppy_count
                                        : drive - BIOS_FIRST_HARD_DISK < hard_disk_count;
}

static uint8_t status_of(BiosRegisters answer)
{
    const uint8_t code = answer.ax >> 8;
    return !(answer.flags & BIOS_CARRY) ? STATUS_OK : code ? code : STATUS_BAD_REQUEST;
}

static BiosRegisters ask(const BiosDisk *disk, uint8_t function, BiosRegisters registers)
{
    registers.ax |= function << 8;
    registers.dx |= disk->drive;
    return bios_call(DISK_VECTOR, registers);
}

/* One tick of the BIOS's timer, which is made the motor's last. */
static void stop_motor(void)
{
    bios_set_data(MOTOR_TICKS_LEFT, 1);
    bios_call(TIMER_VECTOR, (BiosRegisters){0});
}

void bios_disks_stop_motor(void)
{
    if (motor_runs)
        stop_motor();
    motor_runs = false;
}

static void reset_floppy(const BiosDisk *disk)
{
    if (bios_disk_is_floppy(disk))
        ask(disk, RESET, (BiosRegisters){0});
}

static uint8_t move_by_lba(const BiosDisk *disk, uint8_t function, uint32_t first, uint32_t count)
{
    BiosMemory *memory = bios_memory();
    const LbaPacket packet = {sizeof packet,  (uint16_t)count, bios_offset(memory->buffer),
                              bios_segment(), first,           0};
    memcpy(memory->packet, &packet, sizeof packet);
    const BiosRegisters request = {.si = bios_offset(memory->packet)};
    return status_of(ask(disk, function | BY_LBA, request));
}

/* Some BIOSes offer LBA for a drive on which it then fails. The choice holds until a read
 * fails, so that a write finds its sectors in the same way as the reads that checked them. */
static bool measure(BiosDisk *disk)
{
    if (bios_disk_is_floppy(disk)) {
        stop_motor(); /* GRUB has stopped it, and the controller, without telling the BIOS */
        reset_floppy(disk);
    } else {
        const BiosRegisters answer =
            ask(disk, CHECK_EXTENSIONS, (BiosRegisters){.bx = EXTENSIONS_ASKED});
        disk->has_lba = status_of(answer) == STATUS_OK && answer.bx == EXTENSIONS_ANSWERED &&
                        (answer.cx & EXTENSION_LBA) && move_by_lba(disk, READ, 0, 1) == STATUS_OK;
        if (disk->has_lba)
            return true;
    }
    const BiosRegisters geometry = ask(disk, GET_GEOMETRY, (BiosRegisters){0});
    disk->heads = (geometry.dx >> 8) + 1U;
    disk->track_sectors = geometry.cx & SECTOR_BITS;
    return status_of(geometry) == STATUS_OK && disk->track_sectors > 0;
}

/* How many of these sectors one call can move; 0 if the disk is not there. */
static uint32_t part_of(BiosDisk *disk, uint32_t first, uint32_t count)
{
    motor_runs |= bios_disk_is_floppy(disk);
    disk->is_measured = disk->is_measured || measure(disk);
    if (!disk->is_measured)
        return 0;
    const uint32_t in_track =
        disk->has_lba ? count : disk->track_sectors - first % disk->track_sectors;
    const uint32_t limit = in_track < BUFFER_SECTORS ? in_track : BUFFER_SECTORS;
    return count < limit ? count : limit;
}

static uint8_t move_by_track(const BiosDisk *disk, uint8_t function, uint32_t first, uint32_t count)
{
    const uint32_t track = first / disk->track_sectors, sector = first % disk->track_sectors + 1;
    const uint32_t cylinder = track / disk->heads, head = track % disk->heads;
    if (cylinder >= CYLINDERS_MAX)
        return STATUS_BAD_REQUEST;
    const BiosRegisters request = {.ax = (uint16_t)count,
                                   .bx = bios_offset(bios_memory()->buffer),
                                   .cx = (uint16_t)(cylinder << 8 | cylinder >> 8 << 6 | sector),
                                   .dx = (uint16_t)(head << 8)};
    return status_of(ask(disk, function, request));
}

/* Between the disk and the BIOS's buffer. */
static uint8_t move(const BiosDisk *disk, uint8_t function, uint32_t first, uint32_t count)
{
    const uint8_t status =
        (disk->has_lba ? move_by_lba : move_by_track)(disk, function, first, count);
    if (status != STATUS_OK)
        reset_floppy(disk);
    return status;
}

/* A BIOS does not wait for a floppy's motor before a read, and reports a change as a failure. A
 * stick that has gone may cost it seconds for each try. */
static bool read_part(BiosDisk *disk, uint32_t first, uint32_t count)
{
    for (int tries = 0; tries < (bios_disk_is_floppy(disk) ? FLOPPY_TRIES : 1); tries++) {
        /* One that claims success and does nothing must not pass off what was just written. */
        memset(bios_memory()->buffer, 0, count * DISK_SECTOR_SIZE);
        if (move(disk, READ, first, count) == STATUS_OK)
            return true;
    }
    /* LBA may have failed only because the stick was out. */
    disk->is_measured = disk->has_lba || bios_disk_is_floppy(disk);
    return false;
}

static bool read_sectors(Disk *disk, uint32_t first, uint32_t count, void *sectors)
{
    for (uint32_t done = 0, part; done < count; done += part) {
        part = part_of((BiosDisk *)disk, first + done, count - done);
        if (part == 0 || !read_part((BiosDisk *)disk, first + done, part))
            return false;
        memcpy((uint8_t *)sectors + done * DISK_SECTOR_SIZE, bios_memory()->buffer,
               part * DISK_SECTOR_SIZE);
    }
    return true;
}

static bool write_sectors(Disk *disk, uint32_t first, uint32_t count, const void *sectors)
{
    for (uint32_t done = 0, part; done < count; done += part) {
        part = part_of((BiosDisk *)disk, first + done, count - done);
        if (part == 0)
            return false;
        memcpy(bios_memory()->buffer, (const uint8_t *)sectors + done * DISK_SECTOR_SIZE,
               part * DISK_SECTOR_SIZE);
        const uint8_t status = move((BiosDisk *)disk, WRITE, first + done, part);
        disk->is_locked = status == STATUS_LOCKED;
        if (status != STATUS_OK)
            return false;
    }
    return true;
}

/* INT 13h has no such function: a write is meant to be done when it returns. */
static bool flush(Disk *disk)
{
    (void)disk;
    return true;
}

BiosDisk bios_disk(uint8_t drive)
{
    return (BiosDisk){.disk = {read_sectors, write_sectors, flush, .device = NULL}, .drive = drive};
}
