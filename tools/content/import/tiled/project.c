/* See project.h. */
#include "tools/content/import/tiled/project.h"
#include "tools/content/job/text.h"

#include <string.h>

typedef struct Project {
    const char *path;    /* NULL where there is no project */
    GHashTable *classes; /* by name in lower case: a GPtrArray of TiledClass */

    /* The job's, while this project is in use: what they hold depends on its classes. */
    GHashTable *tilesets, *templates;
} Project;

static const char *project_in(const Node *root, const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        const char *extension = strrchr(name, '.');
        if (*name != '.' && extension && g_ascii_strcasecmp(extension, ".tiled-project") == 0)
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    if (paths->len == 0)
        return NULL;
    texts_sort(paths);
    const char *path = job_printf(root->document->job, "%s", (const char *)paths->pdata[0]);
    if (paths->len > 1)
        NODE_NOTE(root, "classes come from %s, and not from %s", path,
                  (const char *)paths->pdata[1]);
    return path;
}

/* "" if there is none. */
static const char *nearest_project(const Node *root)
{
    g_autofree char *folder = g_path_get_dirname(root->document->real_path);
    for (;;) {
        const char *path = project_in(root, folder);
        g_autofree char *parent = g_path_get_dirname(folder);
        if (path || g_str_equal(parent, folder))
            return path ? path : "";
        g_free(folder);
        folder = g_steal_pointer(&parent);
    }
}

static void add_class(Project *project, const Node *node)
{
    Job *job = node->document->job;
    char *key = job_own(job, g_ascii_strdown(node_string(node, "name", ""), -1), g_free);
    if (!g_hash_table_contains(project->classes, key))
        g_hash_table_insert(project->classes, key, job_list(job));
    TiledClass *class = JOB_NEW(job, TiledClass, 1);
    class->node = node;
    g_ptr_array_add(g_hash_table_lookup(project->classes, key), class);
}

/* Up to Tiled 1.8, the classes of objects and tiles were in a file that the project names. */
static void read_object_types(Project *project, const Node *root)
{
    const char *path = node_path(root, "objectTypesFile");
    if (!path)
        return;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        NODE_NOTE(root, "its object types are missing: there is no file %s", path);
        return;
    }
    g_autoptr(GBytes) bytes = job_read_file(root->document->job, node_place(root), path);
    if (bytes && !node_is_document(bytes)) {
        NODE_NOTE(root,
                  "the object types in %s are not read; save the project in Tiled 1.9 or "
                  "later, or export them as XML",
                  path);
        return;
    }
    const Node *types = bytes ? node_parse(root->document->job, path, bytes) : NULL;
    NODE_FOR_EACH (node, types, "objecttype")
        add_class(project, node);
}

static void read_classes(Job *job, Project *project)
{
    static const char *const types[] = {"enum", "class", NULL};
    g_autoptr(GBytes) bytes = job_read_file(job, NULL, project->path);
    const Node *root = bytes ? node_parse(job, project->path, bytes) : NULL;
    if (!root)
        return;
    NODE_FOR_EACH (node, root, "propertytype")
        if (node_choice(node, "type", types) == 1)
            add_class(project, node);
    read_object_types(project, root);
}

void project_enter(const Node *root)
{
    Job *job = root->document->job;
    if (!job->request->for_game)
        return;
    const char *path = nearest_project(root);
    Project *project = g_hash_table_lookup(job->projects, path);
    if (!project) {
        project = JOB_NEW(job, Project, 1);
        *project = (Project){.path = *path ? path : NULL,
                             .classes = job_table(job, g_str_hash, g_str_equal),
                             .tilesets = job_table(job, g_str_hash, g_str_equal),
                             .templates = job_table(job, g_str_hash, g_str_equal)};
        g_hash_table_insert(job->projects, (void *)path, project);
        if (project->path)
            read_classes(job, project);
    }
    job->project = project;
    job->tilesets = project->tilesets;
    job->templates = project->templates;
}

static bool is_for(const TiledClass *class, const char *use)
{
    if (g_str_equal(use, "tile object"))
        return is_for(class, "object") || is_for(class, "tile");
    if (g_str_equal(class->node->name, "objecttype"))
        return g_str_equal(use, "object") || g_str_equal(use, "tile");
    const Node *uses = node_child(class->node, "useAs");
    return uses ? node_string(uses, use, NULL) != NULL : g_str_equal(use, "property");
}

TiledClass *project_class(const Node *owner, const char *name, const char *use)
{
    const Project *project = owner->document->job->project;
    if (!project || !*name)
        return NULL;
    g_autofree char *key = g_ascii_strdown(name, -1);
    const GPtrArray *alike = g_hash_table_lookup(project->classes, key);
    const char *nearest = NULL;
    for (guint i = 0; alike && i < alike->len; i++) {
        TiledClass *class = alike->pdata[i];
        const char *own_name = node_string(class->node, "name", "");
        if (g_str_equal(own_name, name) && is_for(class, use))
            return class;
        /* A tile may have a class only to pass it on to the objects that show it. */
        if (g_str_equal(own_name, name) && g_str_equal(use, "tile") && is_for(class, "object"))
            return NULL;
        if (!nearest || g_str_equal(own_name, name))
            nearest = own_name;
    }
    if (nearest && g_str_equal(nearest, name))
        NODE_NOTE(owner,
                  "it gets no defaults: the project does not let \"%s\" be the class of "
                  "this %s",
                  name, use);
    else if (nearest)
        NODE_NOTE(owner, "it gets no defaults: its class is \"%s\", and the project's is \"%s\"",
                  name, nearest);
    else if (g_str_equal(use, "property"))
        NODE_NOTE(owner,
                  "it gets no defaults: no .tiled-project beside or above the map has the "
                  "class \"%s\"",
                  name);
    return NULL;
}
