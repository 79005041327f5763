/* tools/image: from files to something that a PC boots. payload.h gathers a kernel, a pack and
 * their settings; medium.h puts them on a CD or floppy image with GRUB; disk.h is the private copy
 * of an image that the emulator boots. It uses tools/content for the pack, and tools/host. */
#pragma once

#include <glib.h>

/* What an image is made from. Whatever is not wanted is NULL, unless it says otherwise. */
typedef struct {
    char **files; /* ends with NULL; may be empty */
    char *boot;   /* boot options; may be empty */
    char *palette, *colour_key, *kernel, *replay, *sound_quality;
    gboolean small_saves;
    gboolean flat;
    guint8 blend_marker; /* see blend_marks.h; 0 for an ordinary image */
} ImageRequest;

/* Which kernel an image has. These numbers are stored in images. */
typedef enum {
    KERNEL_GAME,   /* the request's own */
    KERNEL_DEMO,   /* for a request with no kernel and no files */
    KERNEL_VIEWER, /* for files with no kernel */
} KernelKind;
