/* The image that `run` and `shot` boot: built from the user's files, or a copy of a finished one.
 * Either way it is a temporary copy, so options can be added for this boot alone. */
#pragma once

#include "tools/image/medium.h"

typedef struct {
    Medium medium;
    Settings settings; /* may be changed until disk_save() */
    int replay_end;
    const char *report;
    const char *name;             /* a finished image's path, or words for a message */
    const char *kernel_path, *id; /* NULL for a finished image */
    bool (*keep_save)(void);      /* answers SERIAL_KEEP; NULL if this boot keeps no save */
    GPtrArray *inputs;

    char *bytes, *settings_block;
    size_t size;
} Disk;

/* The file in the workspace that the PC boots. */
#define DISK_FILE "disk"

Disk disk_prepare(const ImageRequest *request);

/* For a payload that was built from `request`. */
Disk disk_make(const ImageRequest *request, const Payload *payload);

/* For another boot: disk_save() uses a disk up. */
Disk disk_copy(const Disk *disk);

/* These win over the options that the image has. */
void disk_add_boot_options(Disk *disk, const char *options);

/* Writes it into the workspace, as a file of at least `least_size` bytes. An earlier disk is
 * overwritten in place, so an emulator that has that open sees this one. */
void disk_save(Disk *disk, size_t least_size);
