/* A Tiled file as a tree in the shape of TMX, whichever of XML and JSON it was written in. Only
 * node_xml.c and node_json.c know the difference.
 *
 * Given a bad value, a getter fails the job and returns a harmless default. A reader can therefore
 * read many values, and check job_ok() once before it relies on them. */
#pragma once

#include "tools/content/job/job.h"

#define NODE_MAX_DEPTH 200

/* The root of a sheet's JSON, which has no children: see atlas.h. */
#define NODE_SPRITE_SHEET "sprite sheet"

/* The roots of other editors' JSON, which have no children either. */
#define NODE_LDTK "project or level of LDtk"
#define NODE_OGMO "project or level of Ogmo Editor"

struct json_t;

typedef struct {
    Job *job;
    const char *path, *real_path; /* as it was given, and with links followed */
    GStringChunk *strings;
} Document;

typedef struct Node {
    Document *document;
    const char *name;
    struct Node *parent, *first_child, *last_child, *next;
    GSList *attributes; /* a name, its value, the next name... */
    GString *text;      /* or NULL */
    GArray *gids;       /* uint32_t: tile data that came as XML elements or a JSON array; or NULL */
    int line;           /* 0 if unknown */
} Node;

#define NODE_FOR_EACH(child, node, name)                                                           \
    for (const Node *(child) = node_child(node, name); (child) && job_ok((child)->document->job);  \
         (child) = node_next(child, name))

bool node_is_document(GBytes *bytes);
const Node *node_parse(Job *job, const char *path, GBytes *bytes);

/* Reads a file that `referrer` named, whose root must be a `root_name`. */
const Node *node_load(const Node *referrer, const char *path, const char *root_name);

/* NULL stands for any name. */
const Node *node_child(const Node *node, const char *name);
const Node *node_next(const Node *node, const char *name);

const char *node_string(const Node *node, const char *key, const char *fallback);
double node_number(const Node *node, const char *key, double fallback, double least, double most);
int node_int(const Node *node, const char *key, int fallback, int least, int most);
bool node_bool(const Node *node, const char *key, bool fallback);
uint32_t node_colour(const Node *node, const char *key, uint32_t fallback); /* 0xAARRGGBB */

/* The value's index in `choices`, which ends with NULL; 0 if there is none. */
int node_choice(const Node *node, const char *key, const char *const *choices);

/* The path of the file that the value names, ready to open; NULL if it names none. */
const char *node_path(const Node *node, const char *key);

/* The path of the file that `name` would mean in this document; NULL if there is no such file. */
const char *node_find_file(const Node *node, const char *name);

/* For an image that was renamed with the document: the file that has the document's own name, and
 * the extension of `old_name` or else .png. NULL if there is none. */
const char *node_find_namesake(const Node *node, const char *old_name);

/* Such as: level.tmx:12: layer "Ground" */
const char *node_place(const Node *node);
#define NODE_FAIL(node, ...) job_fail((node)->document->job, node_place(node), __VA_ARGS__)
#define NODE_NOTE(node, ...) job_note((node)->document->job, node_place(node), __VA_ARGS__)

/* For the parsers. */
Document *node_new_document(Job *job, const char *path);
Node *node_add(Document *document, Node *parent, const char *name);
void node_set(Node *node, const char *key, const char *value, gssize length);
void node_set_members(Node *node, struct json_t *object); /* its text, numbers and booleans */
Node *node_parse_xml(Document *document, const char *text, size_t size);
Node *node_parse_json(Document *document, const char *text, size_t size);
