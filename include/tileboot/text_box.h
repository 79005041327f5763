/* Text in any font, measured, aligned and wrapped in a box. A dialogue box, a page at a time:
 *
 *     TextStyle style = {.typeface = typeface_load("story"), .colour = COLOUR_WHITE};
 *     TextLayout page = text_box(screen(), (Rect){16, 150, 288, 40}, speech, style);
 *     if (key_pressed(KEY_ENTER))
 *         speech = page.rest; // "" after the last page
 */
#pragma once

#include <tileboot/text.h>

/* A font asset at one size, proportional and kerned: see typeface_load(). */
typedef struct Typeface Typeface;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;
typedef enum { ALIGN_TOP, ALIGN_MIDDLE, ALIGN_BOTTOM } VerticalAlign;

/* Whatever is left out has its default. */
typedef struct {
    const Typeface *typeface; /* or NULL for `font` */
    const Font *font;         /* or NULL for font_default */
    uint8_t colour;           /* a picture of glyphs in several colours keeps its own */
    Align align;
    VerticalAlign vertical_align;
    int16_t line_gap; /* more pixels between lines, or fewer */

    Point shadow; /* how far a shadow lies from the text, such as {1, 1} */
    uint8_t shadow_colour;

    /* For a typewriter: only the first `revealed` characters are drawn, each in its final place. */
    bool reveals;
    int revealed;
} TextStyle;

typedef struct {
    Rect area; /* that the lines take; a slanted letter or a shadow may reach beyond it */
    Point end; /* the top left corner of a next character, for a cursor */
    int lines;
    int characters;   /* before `rest`; a typewriter is done when it has revealed this many */
    const char *rest; /* the part of the text that did not fit, which is "" if it all did */
} TextLayout;

/* Draws as many lines of `text` as fit in `box`, and at least one. With a NULL `target` it only
 * measures.
 *
 * Lines break at '\n', at spaces and U+200B, after hyphens, between Chinese or Japanese characters
 * (but not at U+2060), and inside a word that is wider than the box. '\f' ends the page. A box's
 * width or height of 0 sets no limit that way, and the text is aligned on that edge: with
 * ALIGN_CENTRE, (Rect){160, 20, 0, 0} centres it on x = 160. */
TextLayout text_box(const Surface *target, Rect box, const char *text, TextStyle style);
