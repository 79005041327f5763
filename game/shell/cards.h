/* The pictures of the hint, the load meter and the help. */
#pragma once

#include <tileboot.h>

/* Once for each scene. The cards take the colours of screen_palette() that suit them best, and
 * wrap their words if the canvas is narrow. */
void cards_open(Size canvas);

Size card_hint_largest(void);

/* Each of these two reuses the surface that it last returned. A title may be "". */
Surface card_hint(const char *title, const char *text);
Surface card_meter(FrameStats stats);

/* Two lists of "keys\twhat they do\n". */
typedef struct {
    const char *scene, *shell;
} HelpKeys;

/* card_help() paints in the top left corner of `paper`, which needs card_help_size() at least. */
Size card_help_size(HelpKeys keys);
Surface card_help(const Surface *paper, HelpKeys keys);
