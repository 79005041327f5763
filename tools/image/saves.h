/* The save area of an image in memory. A save is given as the bytes that the game wrote, or NULL
 * for none. save_files.h has the same for files and devices. */
#pragma once

#include "formats/save.h"
#include "tools/image/medium.h"

/* What to put in a new image, in one piece. */
GBytes *saves_blank_area(Medium medium, bool is_small);

/* Once it is there: gives its header its address and its landmarks, and tells GRUB. */
void saves_place_area(Medium medium, char *image, size_t size, GBytes *blank);

/* NULL if the image has none. Fails, with its `name`, if it has one that cannot be used. */
SaveHeader *saves_find_area(const char *image, size_t size, const char *name);

GBytes *saves_get(const SaveHeader *area);

/* Leaves no other save in the image. */
void saves_set(SaveHeader *area, GBytes *save);

/* Makes `slot` hold `save`, and returns the bytes that it takes. */
size_t saves_fill_slot(SaveSlot *slot, GBytes *save);

/* Whether a game may have this ID, which goes into file names, images and web pages as it is. */
bool saves_is_valid_id(const char *id);
