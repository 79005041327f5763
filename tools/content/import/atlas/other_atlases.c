/* Atlases in formats that are not read, known only so that they can be refused by name. */
#include "tools/content/import/atlas/atlas.h"

#include "tools/content/job/text.h"

#define REPACK                                                                                     \
    ", which Tileboot does not read: export it as \"JSON (Hash)\" or \"JSON (Array)\", as "        \
    "TexturePacker and others can; or, if its frames lie in a grid, list its image as "            \
    "IMAGE.png@16x16"

enum { HEAD_SIZE = 16384 };

static const struct {
    const char *pattern, *refusal;
} atlases[] = {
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
    {"\\AASEF", "it is Adobe's Swatch Exchange, not Aseprite's .ase: convert it to a GPL or HEX "
                "palette"},
};

const char *other_atlas_refusal(GBytes *bytes)
{
    g_autoptr(GBytes) head =
        g_bytes_new_from_bytes(bytes, 0, MIN(g_bytes_get_size(bytes), HEAD_SIZE));
    g_autofree char *text = text_decode(head);
    for (size_t i = 0; text && i < G_N_ELEMENTS(atlases); i++)
        if (g_regex_match_simple(atlases[i].pattern, text, G_REGEX_RAW, 0))
            return atlases[i].refusal;
    return NULL;
}
