/* Making and walking the tree of node.h. */
#include "tools/content/import/tiled/node.h"

#include "tools/content/job/text.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void free_node(void *pointer)
{
    Node *node = pointer;
    g_slist_free(node->attributes);
    if (node->text)
        g_string_free(node->text, true);
    g_free(node);
}

Node *node_add(Document *document, Node *parent, const char *name)
{
    job_spend(document->job, document->path, LIMIT_NODES, 1);
    Node *node = job_own(document->job, g_new0(Node, 1), free_node);
    node->document = document;
    node->name = g_string_chunk_insert_const(document->strings, name);
    node->parent = parent;
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = node;
        parent->last_child = node;
    }
    return node;
}

void node_set(Node *node, const char *key, const char *value, gssize length)
{
    GStringChunk *strings = node->document->strings;
    node->attributes =
        g_slist_prepend(node->attributes, g_string_chunk_insert_len(strings, value, length));
    node->attributes = g_slist_prepend(node->attributes, g_string_chunk_insert_const(strings, key));
}

/* The offset of the first character, after white space, a byte order mark and UTF-16's zeros. */
static size_t first_character(const char *text, size_t size)
{
    static const char skipped[] = " \t\r\n\xFF\xFE" UTF8_MARK; /* and NUL */
    size_t at = 0;
    while (at < size && memchr(skipped, text[at], sizeof skipped))
        at++;
    return at;
}

bool node_is_document(GBytes *bytes)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    const size_t at = first_character(text, size);
    return at < size && (text[at] == '<' || text[at] == '{');
}

Document *node_new_document(Job *job, const char *path)
{
    Document *document = JOB_NEW(job, Document, 1);
    const char *real_path = job_own(job, realpath(path, NULL), free);
    *document = (Document){job, path, real_path ? real_path : path, g_string_chunk_new(BUFSIZ)};
    job_own(job, document->strings, (GDestroyNotify)g_string_chunk_free);
    return document;
}

const Node *node_parse(Job *job, const char *path, GBytes *bytes)
{
    if (!node_is_document(bytes)) {
        job_fail(job, path, "it is neither XML nor JSON");
        return NULL;
    }
    Document *document = node_new_document(job, path);
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    const Node *root = NULL;
    if (text[first_character(text, size)] == '<') {
        root = node_parse_xml(document, text, size);
    } else {
        g_autofree char *json = text_decode_whole(job, path, bytes);
        root = json ? node_parse_json(document, json, strlen(json)) : NULL;
    }
    return job_ok(job) ? root : NULL;
}

const Node *node_load(const Node *referrer, const char *path, const char *root_name)
{
    Job *job = referrer->document->job;
    g_autoptr(GBytes) bytes = job_read_file(job, node_place(referrer), path);
    const Node *root = bytes ? node_parse(job, path, bytes) : NULL;
    if (root && strcmp(root->name, root_name) != 0) {
        NODE_FAIL(referrer, "%s holds a %s, not a %s", path, root->name, root_name);
        return NULL;
    }
    return root;
}

static const Node *first_named(const Node *node, const char *name)
{
    while (node && name && strcmp(node->name, name) != 0)
        node = node->next;
    return node;
}

const Node *node_child(const Node *node, const char *name)
{
    return node ? first_named(node->first_child, name) : NULL;
}

const Node *node_next(const Node *node, const char *name)
{
    return first_named(node->next, name);
}

static const char *path_of(const Node *node, const char *name)
{
    if (!*name)
        return NULL;

    /* If the document is a symbolic link, look beside its target first, then beside the link. */
    Job *job = node->document->job;
    g_autofree char *target = g_path_get_dirname(node->document->real_path);
    g_autofree char *link = g_path_get_dirname(node->document->path);
    g_autofree char *absolute_link = g_canonicalize_filename(link, NULL);
    const char *beside_target = job_own(job, g_canonicalize_filename(name, target), g_free);
    if (g_file_test(beside_target, G_FILE_TEST_EXISTS))
        return beside_target;
    const char *beside_link = job_own(job, g_canonicalize_filename(name, absolute_link), g_free);
    if (g_file_test(beside_link, G_FILE_TEST_EXISTS))
        return beside_link;
    const char *found = job_find_file(job, node_place(node), target, name);
    found = found ? found : job_find_file(job, node_place(node), link, name);
    return found ? found : beside_link;
}

const char *node_path(const Node *node, const char *key)
{
    return path_of(node, node_string(node, key, ""));
}

const char *node_find_file(const Node *node, const char *name)
{
    const char *path = path_of(node, name);
    return path && g_file_test(path, G_FILE_TEST_EXISTS) ? path : NULL;
}

const char *node_find_namesake(const Node *node, const char *old_name)
{
    Job *job = node->document->job;
    g_autofree char *stem = g_path_get_basename(node->document->path);
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    const char *extension = strrchr(old_name, '.');
    const char *path =
        extension ? node_find_file(node, job_printf(job, "%s%s", stem, extension)) : NULL;
    return path ? path : node_find_file(node, job_printf(job, "%s.png", stem));
}

const char *node_place(const Node *node)
{
    g_autoptr(GString) place = g_string_new(node->document->path);
    if (node->line > 0)
        g_string_append_printf(place, ":%d", node->line);
    const Node *known = node;
    while (known->parent && !*node_string(known, "name", "") && !node_string(known, "id", NULL))
        known = known->parent;
    if (known->parent && *node_string(known, "name", ""))
        g_string_append_printf(place, ": %s \"%s\"", known->name, node_string(known, "name", ""));
    else if (known->parent)
        g_string_append_printf(place, ": %s %s", known->name, node_string(known, "id", ""));
    return job_printf(node->document->job, "%s", place->str);
}
