/* Reads a font file, or a picture of glyphs, as glyphs of one size. */
#pragma once

#include "formats/pack_typeface.h"
#include "tools/content/import/image/image.h"

/* What follows the @ after a font's file name. docs/text.md describes each part. */
typedef struct {
    int size;      /* in pixels; 0 if none was given */
    int face;      /* in a file that holds several */
    Size cell;     /* of a picture of glyphs */
    int spacing;   /* between a picture's glyphs */
    bool is_fixed; /* a picture's glyphs keep their cells' width */

    GArray *listed;     /* gunichar: the characters of text= and range=, in order; or NULL */
    GHashTable *wanted; /* the same, as a set */
    GHashTable *needed; /* the set of those from text= */
} FontSetting;

typedef struct {
    PackGlyph record;
    uint32_t number; /* in the font file */
} FontGlyph;

/* A glyph that is a part of a picture. */
typedef struct {
    uint32_t code;
    const Image *image; /* NULL if it is blank */
    Rect area;
    Point at; /* of that, from the pen at the top of the line */
    int advance;
} FontCut;

typedef struct {
    int size, line_height, ascent;
    GArray *glyphs; /* FontGlyph; after font_finish(), as the pack has them */
    GArray *bits;   /* uint8_t */

    const int8_t *kerning;
    uint32_t kerning_rows, kerning_columns;
    size_t kerned_pairs;

    GArray *coloured; /* FontCut: the glyphs that keep their own colours, by frame */
} FontGlyphs;

/* Whether a setting makes an image a picture of glyphs. It may be NULL. */
bool font_setting_is_for_picture(const char *text);

/* False on a fault. */
bool font_setting_read(Job *job, const char *place, const char *text, FontSetting *setting);

/* Whether a font that has this character is to keep it. */
bool font_setting_wants(const FontSetting *setting, uint32_t code);

bool font_file_is_known(GBytes *bytes);

/* Each returns NULL on a fault. */
FontGlyphs *font_file_read(Job *job, const char *place, GBytes *bytes, const FontSetting *setting);
FontGlyphs *font_picture_read(Job *job, const char *place, Image *image,
                              const FontSetting *setting);

/* The rest is shared by the readers of fonts. */

FontGlyphs *font_new(Job *job);

typedef struct {
    uint32_t code, number;
    Rect box; /* of `ink`, from the pen at the top of the line */
    int advance;
    const uint8_t *ink; /* a byte for each pixel, row by row; 0 is clear */
    bool keeps_edges;   /* blank ones are not trimmed */
} GlyphDrawing;

/* Adds the glyph, and returns it. NULL on a fault. */
FontGlyph *font_add(Job *job, const char *place, FontGlyphs *font, const GlyphDrawing *drawing);

/* In a picture without transparency, the commonest of several colours is the background. */
void font_clear_background(Image *image);

/* The bounds of what is not transparent in that area. */
Rect font_visible_part(const Image *image, Rect area);

/* What becomes of glyphs in one colour whose edges fade: they may keep that colour and its alpha,
 * or be cut at 50% and take the style's. */
typedef enum { FONT_KEEPS_SOFT_EDGES, FONT_CUTS_SOFT_EDGES } FontEdges;

/* Adds a list of FontCut. If they have several colours, they keep them. */
void font_add_cuts(Job *job, const char *place, FontGlyphs *font, const GArray *list,
                   FontEdges edges);

/* Sorts the glyphs, and adds the box and the spaces. False on a fault. */
bool font_finish(Job *job, const char *place, FontGlyphs *font);

typedef struct {
    uint32_t first, second; /* their codes */
    int8_t pixels;
} KernedPair;

struct FT_FaceRec_;

/* After font_finish(). */
const FontGlyph *font_find(const FontGlyphs *font, uint32_t code);
void font_kern(Job *job, const char *place, FontGlyphs *font, struct FT_FaceRec_ *face,
               double size);
void font_kern_pairs(Job *job, const char *place, FontGlyphs *font, const GArray *pairs);

static inline FontGlyph *font_glyph(const FontGlyphs *font, guint index)
{
    return &g_array_index(font->glyphs, FontGlyph, index);
}
