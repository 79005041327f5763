/* The table of kinds. See kind.h. */
#include "tools/content/assets/kind.h"

#include "tools/content/import/atlas/atlas.h"
#include "tools/content/import/font/font.h"
#include "tools/content/job/text.h"

static const KindHandler *const handlers[] = {
    [ASSET_WORLD] = &kind_world, [ASSET_PICTURE] = &kind_picture,   [ASSET_SOUND] = &kind_sound,
    [ASSET_DATA] = &kind_data,   [ASSET_TYPEFACE] = &kind_typeface,
};

const KindHandler *kind_handler(AssetKind kind)
{
    return handlers[kind];
}

static const char *advice_on_data(const Source *source)
{
    return source->job->request->for_game ? "; for data_load(), list it in DATA, or as FILE@data"
                                          : "";
}

static bool refuse_unknown_file(const Source *source)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++)
        for (const char *const *file = handlers[i]->files; *file; file++)
            g_ptr_array_add(files, (void *)*file);
    const char *last = g_ptr_array_steal_index(files, files->len - 1);
    g_ptr_array_add(files, NULL);
    g_autofree char *others = g_strjoinv(", ", (char **)files->pdata);
    return job_fail(source->job, source->path, "it is not %s or %s%s", others, last,
                    advice_on_data(source));
}

/* Before version 3, Ogmo Editor wrote XML. */
static bool is_from_ogmo_2(const Source *source)
{
    return (source_has_root(source, "project") && node_child(source->document, "OgmoVersion")) ||
           (source_has_root(source, "level") && node_string(source->document, "width", NULL) &&
            node_string(source->document, "height", NULL));
}

/* For a format that is known and not read: its name, and the way out. NULL for any other. */
static const char *refusal_by_name(const Source *source)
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
    return other_atlas_refusal(source->bytes);
}

bool kind_recognise(const Source *source, AssetKind *kind)
{
    *kind = ASSET_TYPEFACE;
    if (font_setting_is_for_picture(source->setting))
        return true;
    *kind = ASSET_DATA;
    if (kind_data.recognises(source)) /* whatever else it may be */
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++) {
        if (handlers[i]->recognises(source)) {
            *kind = (AssetKind)i;
            return true;
        }
    }
    if (g_bytes_get_size(source->bytes) == 0)
        return job_fail(source->job, source->path, "it is empty");
    const char *refusal = refusal_by_name(source);
    if (refusal)
        return job_fail(source->job, source->path, "%s", refusal);
    if (source->document)
        return job_fail(source->job, source->path, "it holds a %s, not a Tiled map or tileset%s",
                        source->document->name, advice_on_data(source));
    return refuse_unknown_file(source);
}
