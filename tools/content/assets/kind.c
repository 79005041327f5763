/* The table of kinds. See kind.h. */
#include "tools/content/assets/kind.h"

#include "tools/content/assets/refusals.h"
#include "tools/content/import/font/font.h"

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
