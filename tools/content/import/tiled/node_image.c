/* See node_image.h. */
#include "tools/content/import/tiled/node_image.h"

#include "tools/content/import/image_file.h"

static ImageFile *decode_embedded(const Node *node)
{
    const Node *data = node_child(node, "data");
    if (!data || !data->text) {
        NODE_FAIL(node, "the image has neither a source nor data");
        return NULL;
    }
    gsize size = 0;
    guchar *decoded = g_base64_decode(data->text->str, &size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(decoded, size);
    return image_decode(node->document->job, node_place(node), bytes, false);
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

    ImageFile *file = path ? image_load(job, node_place(node), path, false) : decode_embedded(node);
    if (!file)
        return NULL;
    image = &file->image;
    image_clear_colour(image, clear);
    g_hash_table_insert(job->images, key, image);
    return image;
}
