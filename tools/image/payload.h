/* What goes on a boot medium: a kernel, a pack and their settings. */
#pragma once

#include "tools/content/content.h"
#include "tools/image/settings.h"

typedef struct {
    GBytes *kernel, *pack;
    Settings settings;
    char *id;          /* from the game's Makefile, or NULL */
    bool has_saves;    /* the game uses <tileboot/save.h> */
    bool small_saves;  /* their slots lie close together, even in an .iso */
    int replay_end;    /* the frame that shows where the recording leads, or 0 */
    GString *report;   /* lines about the assets */
    GPtrArray *inputs; /* the path of every file that was read */
} Payload;

Payload payload_build(const ImageRequest *request);

/* A copy of the payload's pack, which has this recording in place of any other. */
GBytes *payload_pack_with_recording(const Payload *payload, const char *recording);

/* The ELF file of that kernel; NULL for a game that `request` does not name. The caller frees it.
 */
char *payload_kernel_path(const ImageRequest *request, KernelKind kind);

/* What to ask of tools/content for the request's files. It adds each file that it reads to
 * `inputs`. */
ContentRequest payload_content(const ImageRequest *request, GPtrArray *inputs);
