/* See ase_file.h. The file is a header and frames, and a frame is a header and chunks. */
#include "tools/content/import/aseprite/ase_file.h"

#include <string.h>

/* The specification's names for the sizes of its little-endian fields. */
enum { BYTE = 1, WORD = 2, DWORD = 4 };

enum { FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA, HEADER_SIZE = 128 };
enum { HEADER_LAYER_OPACITY = 1, HEADER_BLENDED_GROUPS = 2 };
enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLD_PALETTE_6_BITS = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_TILESET = 0x2023,
};
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { LAYER_IMAGE, LAYER_GROUP, LAYER_TILEMAP };
enum { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP };
enum { TILESET_EXTERNAL = 1, TILESET_EMBEDDED = 2, TILESET_ZERO_IS_EMPTY = 4 };
enum { COLOUR_HAS_NAME = 1 };
enum { MAX_LEVEL = 200 }; /* of groups within groups */

typedef struct {
    AseFile *file;
    AseBytes rest; /* of the chunk, the frame or the file */
    int frame;
    uint32_t flags;
    bool has_new_palette;
    AsePalette palette;
    GPtrArray *layers; /* AseLayer, by the index that cels give; NULL for one that is not drawn */
    GHashTable *tilesets;             /* by id */
    GPtrArray *groups[MAX_LEVEL + 1]; /* where a layer of each level goes; NULL if hidden */
    int sibling_counts[MAX_LEVEL + 1];
    int deepest_level; /* that the next layer may have */
} Reader;

static bool damaged(const Reader *reader, const char *cause)
{
    return job_fail(reader->file->job, reader->file->place,
                    "the Aseprite file is truncated or damaged in frame %d (%s)", reader->frame,
                    cause);
}

static void refuse_newer(const Reader *reader, const char *layer, const char *what, uint32_t value)
{
    job_fail(reader->file->job, reader->file->place,
             "layer \"%s\" has the %s %u, which Tileboot does not know: hide the layer, or use "
             "File > Export Sprite Sheet",
             layer, what, value);
}

/* After a fault this gives no bytes, and so every number is 0. */
static AseBytes take(Reader *reader, size_t size)
{
    if (size > reader->rest.size)
        damaged(reader, "a part ends too soon");
    if (!job_ok(reader->file->job))
        return (AseBytes){reader->rest.data, 0};
    const AseBytes taken = {reader->rest.data, size};
    reader->rest = (AseBytes){taken.data + size, reader->rest.size - size};
    return taken;
}

static uint32_t number(Reader *reader, size_t size)
{
    const AseBytes field = take(reader, size);
    uint32_t value = 0;
    memcpy(&value, field.data, field.size);
    return GUINT32_FROM_LE(value);
}

static Size read_size(Reader *reader)
{
    const int width = (int)number(reader, WORD);
    return (Size){width, (int)number(reader, WORD)};
}

static const char *read_text(Reader *reader)
{
    const AseBytes text = take(reader, number(reader, WORD));
    return job_own(reader->file->job, g_utf8_make_valid((const char *)text.data, (gssize)text.size),
                   g_free);
}

/* Narrows the reader to a frame or a chunk, which starts with its own size. Returns the rest. */
static AseBytes enter(Reader *reader)
{
    const AseBytes inside = take(reader, (size_t)number(reader, DWORD) - DWORD);
    const AseBytes after = reader->rest;
    reader->rest = inside;
    return after;
}

static void read_palette(Reader *reader)
{
    const uint32_t size = number(reader, DWORD);
    const uint32_t first = number(reader, DWORD);
    const uint32_t last = number(reader, DWORD);
    take(reader, 8);
    for (uint32_t i = first; i <= last && i < PALETTE_SIZE; i++) {
        const uint32_t flags = number(reader, WORD);
        const AseBytes rgba = take(reader, ASE_RGBA);
        reader->palette.colours[i] = rgba.size > 0 ? argb_from_rgba(rgba.data) : 0;
        if (flags & COLOUR_HAS_NAME)
            take(reader, number(reader, WORD));
    }
    for (uint32_t i = size; size > 0 && i < PALETTE_SIZE; i++)
        reader->palette.colours[i] = 0;
    reader->has_new_palette = true;
}

static void read_old_palette(Reader *reader, bool has_6_bits)
{
    uint32_t index = 0;
    for (uint32_t packets = number(reader, WORD); packets > 0 && index < PALETTE_SIZE; packets--) {
        index += number(reader, BYTE);
        const uint32_t count = number(reader, BYTE);
        const uint32_t end = index + (count > 0 ? count : PALETTE_SIZE);
        for (; index < MIN(end, PALETTE_SIZE); index++) {
            uint8_t rgba[] = {0, 0, 0, UINT8_MAX};
            for (int i = 0; i < 3; i++) {
                const uint32_t level = number(reader, BYTE);
                rgba[i] = (uint8_t)(has_6_bits ? level << 2 | level >> 4 : level);
            }
            reader->palette.colours[index] = argb_from_rgba(rgba);
        }
    }
}

static void read_tileset(Reader *reader)
{
    const uint32_t id = number(reader, DWORD);
    const uint32_t flags = number(reader, DWORD);
    AseTileset *tileset = JOB_NEW(reader->file->job, AseTileset, 1);
    tileset->zero_is_empty = flags & TILESET_ZERO_IS_EMPTY;
    tileset->tile_count = number(reader, DWORD);
    tileset->tile_size = read_size(reader);
    take(reader, WORD + 14); /* the number that the editor shows for the first tile; reserved */
    take(reader, number(reader, WORD)); /* its name */
    if (tileset->tile_size.width == 0 || tileset->tile_size.height == 0)
        damaged(reader, "a tileset's tiles have no size");
    if (!(flags & TILESET_EMBEDDED))
        return;
    if (flags & TILESET_EXTERNAL)
        take(reader, DWORD + DWORD);
    if (tileset->tile_count > 0)
        tileset->content = take(reader, number(reader, DWORD));
    g_hash_table_insert(reader->tilesets, GUINT_TO_POINTER(id), tileset);
}

/* Makes room for what a visible layer holds. */
static void open_layer(Reader *reader, AseLayer *layer, uint32_t type)
{
    AseFile *file = reader->file;
    if (type > LAYER_TILEMAP)
        refuse_newer(reader, layer->name, "type", type);
    if (layer->blend_mode >= ASE_BLEND_COUNT)
        refuse_newer(reader, layer->name, "blend mode", (uint32_t)layer->blend_mode);
    if (type == LAYER_TILEMAP) {
        const uint32_t id = number(reader, DWORD);
        layer->tileset = g_hash_table_lookup(reader->tilesets, GUINT_TO_POINTER(id));
        if (!layer->tileset)
            job_fail(file->job, file->place,
                     "the tileset of layer \"%s\" is not in the file: convert the tilemap to a "
                     "plain layer",
                     layer->name);
    }
    if (!job_spend(file->job, file->place, LIMIT_NODES, (uint64_t)file->frame_count))
        return;
    if (type == LAYER_GROUP)
        layer->layers = job_list(file->job);
    else
        layer->cels = JOB_NEW(file->job, const AseCel *, (size_t)file->frame_count);
}

/* Unless the file says that groups are blended as one, a group only shows or hides its layers. */
static void read_layer(Reader *reader)
{
    AseFile *file = reader->file;
    const uint32_t flags = number(reader, WORD);
    const uint32_t type = number(reader, WORD);
    const int level = (int)number(reader, WORD);
    read_size(reader);
    const int blend_mode = (int)number(reader, WORD);
    const uint8_t opacity = (uint8_t)number(reader, BYTE);
    take(reader, 3);
    if (level > reader->deepest_level)
        damaged(reader, "a layer is in no group");
    else if (level == MAX_LEVEL)
        job_fail(file->job, file->place, "it is nested too deeply; the limit is %d", level);
    const char *name = read_text(reader);
    if (!job_ok(file->job))
        return;

    const bool blends_groups = reader->flags & HEADER_BLENDED_GROUPS;
    const int order = blends_groups ? reader->sibling_counts[level]++ : (int)reader->layers->len;
    const bool is_shown = (flags & LAYER_VISIBLE) && !(flags & LAYER_REFERENCE);
    GPtrArray *group = is_shown ? reader->groups[level] : NULL;
    reader->deepest_level = level + (type == LAYER_GROUP);
    reader->groups[level + 1] = group;
    reader->sibling_counts[level + 1] = 0;
    if (!group || (type == LAYER_GROUP && !blends_groups)) {
        g_ptr_array_add(reader->layers, NULL);
        return;
    }
    const bool is_background = flags & LAYER_BACKGROUND;
    const bool has_opacity = (reader->flags & HEADER_LAYER_OPACITY) && !is_background;

    /* In a grey file, Aseprite ignores the four modes of hue, saturation and luminosity. */
    const bool is_hsl = blend_mode >= ASE_BLEND_HUE && blend_mode <= ASE_BLEND_LUMINOSITY;
    const bool is_normal = is_background || (is_hsl && file->depth == ASE_GREY);
    AseLayer *layer = JOB_NEW(file->job, AseLayer, 1);
    *layer = (AseLayer){name, order, is_background, is_normal ? ASE_BLEND_NORMAL : blend_mode,
                        .opacity = has_opacity ? opacity : UINT8_MAX};
    open_layer(reader, layer, type);
    g_ptr_array_add(group, layer);
    g_ptr_array_add(reader->layers, layer->cels ? layer : NULL);
    reader->groups[level + 1] = layer->layers;
    if (layer->layers)
        file->group_depth = MAX(file->group_depth, level + 1);
}

static void read_cel_content(Reader *reader, const AseLayer *layer, uint32_t type, AseCel *cel)
{
    cel->area = rect_at(rect_corner(cel->area), read_size(reader));
    cel->is_compressed = type != CEL_RAW;
    if (type > CEL_TILEMAP)
        refuse_newer(reader, layer->name, "type of cel", type);
    if ((type == CEL_TILEMAP) != (layer->tileset != NULL))
        damaged(reader, "a cel is not of its layer's kind");
    if (type == CEL_TILEMAP) {
        const uint32_t bits = number(reader, WORD);
        if (bits != DWORD * CHAR_BIT)
            refuse_newer(reader, layer->name, "bits a tile", bits);
        cel->masks.id = number(reader, DWORD);
        cel->masks.x_flip = number(reader, DWORD);
        cel->masks.y_flip = number(reader, DWORD);
        cel->masks.diagonal_flip = number(reader, DWORD);
        take(reader, 10);
    }
    cel->content = reader->rest;
}

static void read_cel(Reader *reader)
{
    const uint32_t index = number(reader, WORD);
    if (index >= reader->layers->len)
        damaged(reader, "a cel is on no layer");
    const AseLayer *layer = job_ok(reader->file->job) ? reader->layers->pdata[index] : NULL;
    if (!layer)
        return;
    AseCel *cel = JOB_NEW(reader->file->job, AseCel, 1);
    cel->area.x = (int16_t)number(reader, WORD);
    cel->area.y = (int16_t)number(reader, WORD);
    cel->opacity = (uint8_t)number(reader, BYTE);
    const uint32_t type = number(reader, WORD);
    cel->z_index = (int16_t)number(reader, WORD);
    take(reader, 5);
    if (type == CEL_LINKED) {
        const int frame = (int)number(reader, WORD);
        const AseCel *link = frame < reader->frame ? layer->cels[frame] : NULL;
        if (frame >= reader->frame)
            damaged(reader, "a cel is linked to no earlier frame");
        if (link)
            *cel = (AseCel){{cel->area.x, cel->area.y, link->area.width, link->area.height},
                            cel->opacity,
                            cel->z_index,
                            link->is_compressed,
                            link->content,
                            link->masks};
    } else {
        read_cel_content(reader, layer, type, cel);
    }
    layer->cels[reader->frame] = rect_is_empty(cel->area) ? NULL : cel;
}

static void read_tags(Reader *reader)
{
    AseFile *file = reader->file;
    const uint32_t count = number(reader, WORD);
    take(reader, 8);
    for (uint32_t i = 0; i < count && job_spend(file->job, file->place, LIMIT_NODES, 1); i++) {
        AsepriteTag tag = {0};
        tag.from = (int)number(reader, WORD);
        tag.to = (int)number(reader, WORD);
        const uint32_t direction = number(reader, BYTE);
        tag.is_reverse = direction & ASEPRITE_REVERSE;
        tag.bounces = direction & ASEPRITE_PING_PONG;
        tag.passes = (int)number(reader, WORD);
        take(reader, 6 + ASE_RGBA); /* reserved; its colour in the editor */
        tag.name = read_text(reader);
        g_array_append_val(file->tags, tag);
    }
}

static void read_chunk(Reader *reader)
{
    const AseBytes after = enter(reader);
    const uint32_t type = number(reader, WORD);
    job_spend(reader->file->job, reader->file->place, LIMIT_NODES, 1);
    const bool is_old_palette = type == CHUNK_OLD_PALETTE || type == CHUNK_OLD_PALETTE_6_BITS;
    if (type == CHUNK_PALETTE)
        read_palette(reader);
    else if (is_old_palette && !reader->has_new_palette)
        read_old_palette(reader, type == CHUNK_OLD_PALETTE_6_BITS);
    else if (type == CHUNK_TILESET)
        read_tileset(reader);
    else if (type == CHUNK_LAYER)
        read_layer(reader);
    else if (type == CHUNK_CEL)
        read_cel(reader);
    else if (type == CHUNK_TAGS)
        read_tags(reader);
    reader->rest = after;
}

static void read_frame(Reader *reader, int default_milliseconds)
{
    Job *job = reader->file->job;
    const AseBytes after = enter(reader);
    if (number(reader, WORD) != FRAME_MAGIC)
        damaged(reader, "it does not start as a frame does");
    const uint32_t short_count = number(reader, WORD);
    const int milliseconds = (int)number(reader, WORD);
    take(reader, 2);
    const uint32_t long_count = number(reader, DWORD);
    for (uint32_t i = 0; i < (long_count > 0 ? long_count : short_count) && job_ok(job); i++)
        read_chunk(reader);
    reader->rest = after;

    AseFrame *frame = &reader->file->frames[reader->frame];
    frame->milliseconds = milliseconds > 0 ? milliseconds : default_milliseconds;
    const size_t size = sizeof reader->palette;
    if (reader->frame > 0 && memcmp(frame[-1].palette, &reader->palette, size) == 0)
        frame->palette = frame[-1].palette;
    else
        frame->palette = job_own(job, g_memdup2(&reader->palette, size), g_free);
}

/* Returns the duration of a frame that gives none. */
static int read_header(Reader *reader)
{
    AseFile *file = reader->file;
    const uint8_t *start = reader->rest.data;
    take(reader, DWORD + WORD); /* the file's size; FILE_MAGIC */
    file->frame_count = (int)number(reader, WORD);
    file->size = read_size(reader);
    const uint32_t bits = number(reader, WORD);
    file->depth = bits / CHAR_BIT;
    reader->flags = number(reader, DWORD);
    const int milliseconds = (int)number(reader, WORD);
    take(reader, DWORD + DWORD);
    file->transparent_index = (uint8_t)number(reader, BYTE);
    take(reader, 3 + WORD); /* reserved; the number of colours */
    const uint32_t pixel_width = number(reader, BYTE);
    const uint32_t pixel_height = number(reader, BYTE);
    take(reader, HEADER_SIZE - (size_t)(reader->rest.data - start));
    if (file->frame_count == 0 || (bits != 8 && bits != 16 && bits != 32))
        damaged(reader, "its header makes no sense");
    if (pixel_width > 0 && pixel_height > 0 && pixel_width != pixel_height)
        job_note(file->job, file->place,
                 "its pixel aspect ratio of %u:%u has no effect; to keep the shape, resize it",
                 pixel_width, pixel_height);
    return milliseconds;
}

const AseFile *ase_file_read(Job *job, const char *place, GBytes *bytes)
{
    AseFile *file = JOB_NEW(job, AseFile, 1);
    *file =
        (AseFile){job, place, .layers = job_list(job), .tags = job_array(job, sizeof(AsepriteTag))};
    Reader reader = {file,
                     {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)},
                     .layers = job_list(job),
                     .tilesets = job_table(job, NULL, NULL),
                     .groups = {file->layers}};
    const int milliseconds = read_header(&reader);
    file->frames = JOB_NEW(job, AseFrame, (size_t)file->frame_count);
    for (; reader.frame < file->frame_count && job_ok(job); reader.frame++)
        read_frame(&reader, milliseconds);
    return job_ok(job) ? file : NULL;
}

bool aseprite_is_file(GBytes *bytes)
{
    const uint8_t *magic = g_bytes_get_region(bytes, WORD, DWORD, 1);
    const uint8_t *first = g_bytes_get_region(bytes, WORD, HEADER_SIZE + DWORD, 1);
    return magic && (magic[0] | magic[1] << 8) == FILE_MAGIC &&
           (!first || (first[0] | first[1] << 8) == FRAME_MAGIC);
}
