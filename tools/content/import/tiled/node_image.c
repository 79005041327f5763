/* See node_image.h. */
#include "tools/content/import/tiled/node_image.h"
#include "tools/content/import/image_file.h"

static GBytes *embedded_bytes(const Node *node)
{
    const Node *data = node_child(node, "data");
    if (!data || !data->text) {
        NODE_FAIL(node, "the image has neither a source nor data");
        return NULL;
    }
    gsize size = 0;
    guchar *bytes = g_base64_decode(data->text->str, &size);
    return g_bytes_new_take(bytes, size);
}

const Image *image_from_node(const Node *node)
{
    Job *job = node->document->job;
    const char *path = node_path(node, "source");
    const uint32_t clear = node_colour(node, "trans", 0);
    char *key =
        path ? job_printf(job, "%08x %s", clear, path) : job_printf(job, "%p", (void *)node);
    Image *image = g_hash_table_lookup(job->images, key);
    if (image)
        return image;

    const char *place = node_place(node);
    g_autoptr(GBytes) bytes = path ? job_read_file(job, place, path) : embedded_bytes(node);
    if (!bytes)
        return NULL;
    ImageFile *file =
        image_decode(job, path ? job_printf(job, "%s: %s", place, path) : place, bytes, false);
    if (!file)
        return NULL;
    image = &file->image;
    image_clear_colour(image, clear);
    g_hash_table_insert(job->images, key, image);
    return image;
}
