/* A sheet in JSON. See atlas.h. It has one of these forms, where FRAMES is a hash or an array:
 *
 *     {"frames": FRAMES, "meta": {"image": ..., "frameTags": [...]}}     Aseprite and most others
 *     {"textures": [{"frames": FRAMES, "image": ...}, ...]}              TexturePacker for Phaser
 *
 * For PixiJS, TexturePacker adds "animations" to the first, and puts each further page in a file of
 * its own. Each JSON object becomes a node, whose getters check its values. */
#include "tools/content/import/atlas/atlas.h"

#include "formats/pack.h"
#include "tools/content/import/atlas/frame_names.h"
#include "tools/content/import/image_file.h"
#include "tools/content/job/text.h"
#include <jansson.h>

enum { SIDE_MAX = PACK_MAX_IMAGE_SIDE, COUNT_MAX = UINT16_MAX };

typedef struct {
    Job *job;
    bool wants_indices;
    AsepriteSheet *sheet;
    json_t *animations; /* of all the files: by name, an array of frames' names */
} Reader;

static Node *node_of(Node *parent, const char *name, json_t *object)
{
    Node *node = node_add(parent->document, parent, name);
    if (!json_is_object(object))
        NODE_FAIL(node, "the %s is missing, or is not a JSON object", name);
    node_set_members(node, object);
    return node;
}

static Size read_size(const Node *node, Size fallback)
{
    return (Size){node_int(node, "w", fallback.width, 0, SIDE_MAX),
                  node_int(node, "h", fallback.height, 0, SIDE_MAX)};
}

static Rect read_rect(Node *frame, json_t *object, const char *key, Size fallback)
{
    const Node *node = node_of(frame, key, json_object_get(object, key));
    const Point corner = {node_int(node, "x", -1, 0, SIDE_MAX),
                          node_int(node, "y", -1, 0, SIDE_MAX)};
    return rect_at(corner, read_size(node, fallback));
}

static const Size required = {-1, -1};

static void read_trimming(Node *node, json_t *object, AsepriteFrame *frame)
{
    Rect *area = &frame->area;
    const Rect kept = read_rect(node, object, "spriteSourceSize", frame->size);
    const Size whole =
        read_size(node_of(node, "sourceSize", json_object_get(object, "sourceSize")), required);

    /* Some packers give the size of a turned frame as it lies in the image. */
    if (frame->is_turned && area->width == kept.height && area->height == kept.width)
        *area = (Rect){area->x, area->y, kept.width, kept.height};

    /* Aseprite's "inner padding" makes the area larger than what was kept, equally on each side.
     * Adobe Animate gives the whole size in place of what was kept. */
    const int padding = area->width - kept.width;
    if (padding >= 0 && padding == area->height - kept.height && padding % 2 == 0)
        *area = (Rect){area->x + padding / 2, area->y + padding / 2, kept.width, kept.height};
    else if (kept.width != whole.width || kept.height != whole.height)
        NODE_FAIL(node, "it is %dx%d, but its spriteSourceSize is %dx%d", area->width, area->height,
                  kept.width, kept.height);
    if (kept.x + area->width > whole.width || kept.y + area->height > whole.height)
        NODE_FAIL(node, "its spriteSourceSize reaches outside its sourceSize");
    frame->size = whole;
    frame->offset = rect_corner(kept);
}

/* `key` is its name in the hash form, and NULL in the array form. */
static void add_frame(Node *root, const char *key, json_t *object, GArray *frames)
{
    Job *job = root->document->job;
    if (frames->len == PACK_MAX_ID)
        NODE_FAIL(root, "it has more than %d frames, which is the limit for a sheet", PACK_MAX_ID);
    if (!job_ok(job))
        return;
    Node *node = node_add(root->document, root, "frame");
    node_set_members(node, object);
    node_set(node, "id", job_printf(job, "%u", frames->len), -1);
    AsepriteFrame frame = {
        .name = job_printf(job, "%s", key ? key : node_string(node, "filename", "")),
        .area = read_rect(node, object, "frame", required),
        .is_turned = node_bool(node, "rotated", false),
        .milliseconds = node_int(node, "duration", ATLAS_DEFAULT_MILLISECONDS, 0, INT32_MAX),
    };
    frame.size = (Size){frame.area.width, frame.area.height};
    if (json_object_get(object, "triangles"))
        NODE_FAIL(node, "it is packed as a polygon, so its rectangle may hold parts of others; "
                        "export with another algorithm and trim mode than \"Polygon\"");
    if (json_object_get(object, "spriteSourceSize") || node_bool(node, "trimmed", false))
        read_trimming(node, object, &frame);
    g_array_append_val(frames, frame);
}

/* Old versions wrote the image's whole path on the artist's computer, an export of the JSON alone
 * names no image, and the two are often renamed together. `object` has "image" and "size". */
static ImageFile *load_page(const Reader *reader, Node *node, json_t *object, bool is_only_page)
{
    Job *job = reader->job;
    const char *given = node_string(node, "image", "");
    g_autofree char *slashed = g_strdelimit(g_strdup(given), "\\", '/');
    g_autofree char *name = *given ? g_path_get_basename(slashed) : g_strdup("");
    const char *named = node_find_file(node, given);
    named = named ? named : node_find_file(node, name);
    const char *path = named || !is_only_page ? named : node_find_namesake(node, name);
    const bool is_renamed = path && !named && *given;
    path = path ? path : node_path(node, "image"); /* to fail with the system's own words */
    if (!path) {
        NODE_FAIL(node, "it names no image, and no PNG beside it has its name");
        return NULL;
    }
    const char *place = node->document->path;
    ImageFile *page = image_load(job, place, path, reader->wants_indices);
    if (!page)
        return NULL;

    const Size real = {page->image.width, page->image.height};
    json_t *size = json_object_get(object, "size");
    const Size stated = json_is_object(size) ? read_size(node_of(node, "size", size), real) : real;
    const bool fits = stated.width == real.width && stated.height == real.height;
    if (is_renamed && !fits)
        job_fail(job, place, "its image %s is missing, and %s is not of the same size, %dx%d", name,
                 path, stated.width, stated.height);
    else if (is_renamed)
        job_note(job, place, "its image %s is missing, so %s is taken", name, path);
    else if (!fits)
        job_note(job, place,
                 "it was made for an image of %dx%d, and %s is %dx%d; if the frames are wrong, "
                 "export both again",
                 stated.width, stated.height, path, real.width, real.height);
    node_set(node, "image", path, -1);
    return page;
}

/* `about` describes the image that `list` has the frames of. */
static void add_page(Reader *reader, Node *root, json_t *list, json_t *about, bool is_only_page)
{
    GArray *frames = reader->sheet->frames;
    const guint first = frames->len;
    const char *key = NULL;
    size_t i = 0;
    json_t *item = NULL;
    json_object_foreach (list, key, item)
        add_frame(root, key, item, frames);
    json_array_foreach (list, i, item)
        add_frame(root, NULL, item, frames);
    if (frames->len == first || !job_ok(reader->job))
        return;

    Node *node = node_add(root->document, root, "page");
    node_set_members(node, about);
    ImageFile *page = load_page(reader, node, about, is_only_page);
    for (guint j = first; page && j < frames->len; j++) {
        AsepriteFrame *frame = &g_array_index(frames, AsepriteFrame, j);
        const Rect area = frame->area;
        frame->page = page;
        if (area.x + (frame->is_turned ? area.height : area.width) > page->image.width ||
            area.y + (frame->is_turned ? area.width : area.height) > page->image.height)
            NODE_FAIL(root, "frame %u reaches outside the %dx%d pixels of %s; export both again", j,
                      page->image.width, page->image.height, node_string(node, "image", ""));
    }
}

static void free_json(void *json)
{
    json_decref(json);
}

/* Adds the frames of one file, and returns its JSON. */
static json_t *add_file(Reader *reader, Node *root, GBytes *bytes)
{
    /* In the hash form, a second frame of the same name would replace the first. */
    g_autofree char *text = text_decode(bytes);
    json_error_t error;
    json_t *json = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
    job_own(reader->job, json, free_json);
    if (!json)
        job_fail(reader->job, job_printf(reader->job, "%s:%d", root->document->path, error.line),
                 "%s; if frames share a name, export the JSON as an array", error.text);

    add_page(reader, root, json_object_get(json, "frames"), json_object_get(json, "meta"), true);
    json_t *pages = json_object_get(json, "textures");
    size_t i = 0;
    json_t *page = NULL;
    json_array_foreach (pages, i, page)
        add_page(reader, root, json_object_get(page, "frames"), page, json_array_size(pages) == 1);
    json_object_update_missing(reader->animations, json_object_get(json, "animations"));
    return json;
}

static void add_related_file(Reader *reader, Node *root, const char *name)
{
    node_set(root, "related", name ? name : "", -1);
    const char *path = node_path(root, "related");
    if (!path) {
        NODE_FAIL(root, "an item of related_multi_packs is not a file's name");
        return;
    }
    g_autoptr(GBytes) bytes = job_read_file(reader->job, root->document->path, path);
    const Node *other = bytes ? node_parse(reader->job, path, bytes) : NULL;
    if (other && !g_str_equal(other->name, NODE_SPRITE_SHEET))
        NODE_FAIL(root, "%s holds a %s, not a page of the sheet", path, other->name);
    else if (other)
        add_file(reader, node_add(other->document, NULL, other->name), bytes);
}

static void add_tag(Node *root, json_t *object, GArray *tags)
{
    static const char *const directions[] = {
        "forward", [ASEPRITE_REVERSE] = "reverse", [ASEPRITE_PING_PONG] = "pingpong",
        [ASEPRITE_PING_PONG | ASEPRITE_REVERSE] = "pingpong_reverse", NULL};
    const Node *node = node_of(root, "tag", object);
    const int direction = node_choice(node, "direction", directions);
    const int from = node_int(node, "from", -1, 0, COUNT_MAX);
    const AsepriteTag tag = {
        .name = node_string(node, "name", ""),
        .from = from,
        .to = node_int(node, "to", -1, from, COUNT_MAX),
        .is_reverse = direction & ASEPRITE_REVERSE,
        .bounces = direction & ASEPRITE_PING_PONG,
        .passes = node_int(node, "repeat", 0, 0, COUNT_MAX),
    };
    g_array_append_val(tags, tag);
}

static void read_tags(Node *root, json_t *meta, AsepriteSheet *sheet)
{
    Job *job = root->document->job;
    json_t *tags = json_object_get(meta, "frameTags");
    if (tags && !json_is_array(tags) && !json_is_null(tags))
        NODE_FAIL(root, "frameTags is not a JSON array");
    size_t i = 0;
    json_t *item = NULL;
    json_array_foreach (tags, i, item)
        add_tag(root, item, sheet->tags);
    const char *app = json_string_value(json_object_get(meta, "app"));
    if (job_ok(job))
        frame_names_match_tags(job, root->document->path, app ? app : "", sheet);
    for (guint j = 0; j < sheet->tags->len; j++) {
        const AsepriteTag *tag = &g_array_index(sheet->tags, AsepriteTag, j);
        if ((guint)tag->to >= sheet->frames->len)
            NODE_FAIL(root,
                      "tag \"%s\": it ends at frame %d, and the sheet has 0 to %d; list the "
                      ".aseprite file itself, or export all the frames, without \"Ignore Empty\"",
                      tag->name, tag->to, (int)sheet->frames->len - 1);
    }

    /* Frames' own names would crowd the tags out of the list that a wrong name brings up. */
    for (guint j = 0; sheet->tags->len > 0 && j < sheet->frames->len; j++)
        g_array_index(sheet->frames, AsepriteFrame, j).name = "";
}

/* Each becomes a tag that loops. */
static void read_animations(const Reader *reader, const Node *root)
{
    const GArray *frames = reader->sheet->frames;
    GHashTable *numbers = job_table(reader->job, g_str_hash, g_str_equal);
    for (guint i = frames->len; i-- > 0;)
        g_hash_table_insert(numbers, (void *)g_array_index(frames, AsepriteFrame, i).name,
                            GUINT_TO_POINTER(i));
    const char *name = NULL;
    json_t *steps = NULL;
    json_object_foreach (reader->animations, name, steps) {
        const size_t count = json_array_size(steps);
        int *list = JOB_NEW(reader->job, int, count);
        bool is_whole = count > 0;
        for (size_t i = 0; is_whole && i < count; i++) {
            const char *frame = json_string_value(json_array_get(steps, i));
            void *number = NULL;
            is_whole = frame && g_hash_table_lookup_extended(numbers, frame, NULL, &number);
            list[i] = GPOINTER_TO_INT(number);
        }
        const AsepriteTag tag = {name, .to = (int)count - 1, .list = list};
        if (is_whole)
            g_array_append_val(reader->sheet->tags, tag);
        else
            NODE_NOTE(root, "animation \"%s\" is left out: it is not a list of the sheet's frames",
                      name);
    }
}

bool atlas_read(const Node *parsed, GBytes *bytes, bool wants_indices, AsepriteSheet *sheet)
{
    Job *job = parsed->document->job;
    *sheet =
        (AsepriteSheet){job_array(job, sizeof(AsepriteFrame)), job_array(job, sizeof(AsepriteTag))};
    Reader reader = {job, wants_indices, sheet, job_own(job, json_object(), free_json)};
    Node *root = node_add(parsed->document, NULL, parsed->name);
    json_t *json = add_file(&reader, root, bytes);
    json_t *meta = json_object_get(json, "meta");
    json_t *related = json_object_get(meta, "related_multi_packs");
    for (size_t i = 0; i < json_array_size(related) && job_ok(job); i++)
        add_related_file(&reader, root, json_string_value(json_array_get(related, i)));
    if (sheet->frames->len == 0)
        NODE_FAIL(root, "the sheet has no frames");
    if (!job_ok(job))
        return false;

    /* Pages have their frames as they were packed. And a JSON formatter may sort a hash's keys,
     * which puts "hero 10" before "hero 2". */
    const bool has_pages = json_array_size(related) > 0 || json_object_get(json, "textures");
    if (has_pages || json_is_object(json_object_get(json, "frames")))
        frame_names_sort(job, sheet->frames, has_pages);
    read_tags(root, meta, sheet);
    if (json_array_size(json_object_get(meta, "frameTags")) == 0)
        read_animations(&reader, root);
    return job_ok(job);
}
