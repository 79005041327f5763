/* What is made from the list of assets: the pack, and the build's report. */
#include "tools/content/assets/assets.h"

#include "tools/content/assets/kind.h"
#include <string.h>

static void write_asset(Writer *writer, const Assets *assets, const Asset *asset, PackAsset *record)
{
    record->kind = asset->kind;
    record->flags = (asset->is_private ? PACK_ASSET_PRIVATE : 0U) |
                    (asset->is_repeat ? PACK_ASSET_REPEATED : 0U);
    record->palette =
        MIN(asset->group, assets->palettes->len - 1); /* a group may have no palette */
    writer_text(writer, &record->name, asset->name);
    kind_handler(asset->kind)->write(writer, asset, &record->record);
}

GBytes *assets_write_pack(const Assets *assets)
{
    const ContentRequest *request = assets->job->request;
    Writer *writer = writer_new(assets->job);
    Pack *pack = writer->pack;
    writer_text(writer, &pack->options, request->boot_options);
    if (request->recording) /* an empty one is still a replay */
        writer_copy(writer, &pack->recording, request->recording, strlen(request->recording) + 1,
                    1);
    if (request->keymap)
        writer_copy(writer, &pack->keymap, request->keymap, 1, sizeof(Keymap));
    Palette *palettes = WRITER_LIST(writer, &pack->palettes, Palette, assets->palettes->len);
    for (guint i = 0; i < assets->palettes->len; i++)
        palettes[i] = ((const Colours *)assets->palettes->pdata[i])->palette;
    PackAsset *records = WRITER_LIST(writer, &pack->assets, PackAsset, assets->list->len);
    for (guint i = 0; i < assets->list->len && job_ok(assets->job); i++)
        write_asset(writer, assets, assets->list->pdata[i], &records[i]);
    return writer_finish(writer);
}

void assets_report(const Assets *assets, GString *report)
{
    GPtrArray *lines = assets->job->request->asset_lines;
    for (guint i = 0; i < assets->list->len; i++) {
        const Asset *asset = assets->list->pdata[i];
        g_autoptr(GString) line = g_string_new(NULL);
        g_string_append_printf(line,
                               asset->has_glyphs   ? "%s (its glyphs): "
                               : asset->is_private ? "%s (for objects): "
                                                   : "%s: ",
                               asset->name);
        kind_handler(asset->kind)->describe(asset, line);
        if (lines)
            g_ptr_array_add(lines, g_strdup(line->str));
        else
            g_string_append_printf(report, "%s\n", line->str);
    }
}
