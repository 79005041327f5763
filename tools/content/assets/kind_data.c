/* Data: any file, byte for byte, for the game itself to read. */
#include "tools/content/assets/kind.h"

#include "formats/pack_data.h"
#include <string.h>

static void load(const Source *source, Asset *asset)
{
    if (!source->job->request->for_game)
        job_fail(source->job, source->path, "only a game can read a data file; give --kernel");
    asset->baked = job_own(source->job, g_bytes_ref(source->bytes), (GDestroyNotify)g_bytes_unref);
    asset->yields_name = true; /* level.txt may lie beside level.csv */
}

static void write_record(Writer *writer, const Asset *asset, PackList *record)
{
    size_t size = 0;
    const void *bytes = g_bytes_get_data((GBytes *)asset->baked, &size);
    PackData *data = WRITER_LIST(writer, record, PackData, 1);
    writer_text(writer, &data->path, assets_public_path(asset->path));
    uint8_t *copy = WRITER_LIST(writer, &data->bytes, uint8_t, size + 1);
    if (size > 0)
        memcpy(copy, bytes, size);
}

static void describe(const Asset *asset, GString *report)
{
    const size_t size = g_bytes_get_size((GBytes *)asset->baked);
    g_string_append_printf(report, "data of %zu byte%s", size, size == 1 ? "" : "s");
}

const KindHandler kind_data = {
    .files = (const char *const[]){NULL},
    .takes_setting = true,
    .recognises = source_is_data,
    .load = load,
    .write = write_record,
    .describe = describe,
};
