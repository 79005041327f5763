/* tools/web: a payload as one web page, which holds all that it needs to emulate a PC. The page's
 * own source is in web/, and the emulator is v86; both are read from the SDK. */
#pragma once

#include "tools/image/payload.h"

/* Fails, naming the command that fetches it, unless the SDK has v86. */
void page_check_emulator(void);

/* What makes the page the game's own. Whatever is not given is NULL. */
typedef struct {
    char *title;
    char *icon, *about; /* the paths of a PNG file, and of a few lines of text */
} PageRequest;

/* With no title, the game is named after `path`. Each file that is read is added to the payload's
 * inputs. */
GBytes *page_make(const Payload *payload, PageRequest request, const char *path);
