/* A Makefile's ASSETS and DATA, which reach the command as they were written, and no shell sees.
 *
 *     it's.png  a&b.png  tile[1].png      a word is the name of a file
 *     'old town.tmx'  old\ town.tmx       quotes or a backslash keep a space in it
 *     town.tmx@solid='Tree tops'          and in a setting
 *     level?.tmx  hero*.png@16x24         a pattern, unless a file has that very name
 *     ~/art/hero.png                      in the home folder */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Adds a FILE or FILE@SETTING for each file of the list, which may be NULL. */
void file_lists_add(GStrvBuilder *files, const char *list, bool is_data);
