/* See refusals.h. */
#include "tools/content/assets/refusals.h"

#include "tools/content/job/text.h"

#define REPACK                                                                                     \
    ", which Tileboot does not read: export it as \"JSON (Hash)\" or \"JSON (Array)\", as "        \
    "TexturePacker and others can; or, if its frames lie in a grid, list its image as "            \
    "IMAGE.png@16x16"
#define AS_BMFONT ", which Tileboot does not read: export it as a BMFont in text or XML"

enum { HEAD_SIZE = 16384 };

static const struct {
    const char *pattern, *refusal;
} text_formats[] = {
    {"<TextureAtlas\\b", "it is an XML atlas, as for Starling or Sparrow" REPACK},
    {"(?s)<plist\\b.*<key>frames</key>", "it is a plist atlas, as for Cocos2d" REPACK},
    {"(?s)<plist\\b.*<key>subimages</key>", "it is a plist atlas for SpriteKit" REPACK},
    {"(?i)\\A\\s*[^\\r\\n:]+\\.\\w+ *\\R\\s*(size|format|filter) *:",
     "it is an atlas for libGDX or Spine" REPACK},
    {"\\A\\[gd_resource type=\"(AtlasTexture|SpriteFrames)\"", "it is an atlas for Godot" REPACK},
    {"(?m)^(:texture=|TextureImporter:)", "it is an atlas for Unity" REPACK},
    {"\"ATLAS\"\\s*:", "it is Adobe Animate's texture atlas" REPACK},
    {"(?s)\\A(?=.*\"images\"\\s*:\\s*\\[)(?=.*\"frames\"\\s*:)",
     "it is an atlas for EaselJS" REPACK},
    {"(?s)\\A(?=.*\"file\"\\s*:)(?=.*\"frames\"\\s*:)", "it is an atlas for Egret" REPACK},
    {"<key>texturePackerVersion</key>",
     "it is TexturePacker's project, which only lists the sprites: publish it with the data format "
     "\"JSON (Hash)\", and list that"},
    {"<Char\\b[^>]*\\srect=", "it is a font in FontBuilder's own XML" AS_BMFONT},
    {"\"xadvance\"\\s*:", "it is a BMFont in JSON" AS_BMFONT},
    {"\\A\\s*(//|/\\*|#|```)[^{]*\\{\\s*\"",
     "it is JSON after a comment or a Markdown fence, which JSON does not allow: remove that"},
    {"\\Aversion \\S+git-lfs",
     "it is only Git LFS's pointer to the file: fetch that with 'git lfs pull'"},
};

static const char *refusal_of_text(GBytes *bytes)
{
    g_autoptr(GBytes) head =
        g_bytes_new_from_bytes(bytes, 0, MIN(g_bytes_get_size(bytes), HEAD_SIZE));
    g_autofree char *text = text_decode(head);
    for (size_t i = 0; text && i < G_N_ELEMENTS(text_formats); i++)
        if (g_regex_match_simple(text_formats[i].pattern, text, G_REGEX_RAW, 0))
            return text_formats[i].refusal;
    return NULL;
}

/* Before version 3, Ogmo Editor wrote XML. */
static bool is_from_ogmo_2(const Source *source)
{
    return (source_has_root(source, "project") && node_child(source->document, "OgmoVersion")) ||
           (source_has_root(source, "level") && node_string(source->document, "width", NULL) &&
            node_string(source->document, "height", NULL));
}

const char *refusal_by_name(const Source *source)
{
    enum { RIFF_FORM_AT = 8 };
    if (source_has_root(source, "world"))
        return "it is a Tiled world, which only arranges other files: name its maps instead, and "
               "each becomes an asset";
    if (source_has_root(source, NODE_LDTK))
        return "it is from LDtk, whose files Tileboot does not read: tick \"Export Tiled TMX\" in "
               "the project's settings, save, and name the .tmx files that LDtk then writes";
    if (source_has_root(source, NODE_OGMO) || is_from_ogmo_2(source))
        return "it is from Ogmo Editor, whose files Tileboot does not read: make the map in Tiled, "
               "from the same tileset images, or export the level as an image";
    if (bytes_have(source->bytes, 0, "MThd") || bytes_have(source->bytes, RIFF_FORM_AT, "RMID"))
        return "it is MIDI, which has notes but no instruments: render it as a WAV or Ogg file, "
               "as 'fluidsynth -F OUT.wav SOUNDFONT FILE' does, or import it into a tracker such "
               "as OpenMPT and save a module";
    if (bytes_have(source->bytes, 0, "ASEF"))
        return "it is Adobe's Swatch Exchange, not Aseprite's .ase: convert it to a GPL or HEX "
               "palette";
    return refusal_of_text(source->bytes);
}
