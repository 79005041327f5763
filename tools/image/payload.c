#include "tools/image/payload.h"

#include "formats/recording.h"
#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/progress.h"
#include "tools/image/blend_marks.h"
#include "tools/image/kernel_file.h"
#include "tools/image/keymap.h"
#include "tools/image/memory_needed.h"
#include "tools/image/report.h"
#include "tools/image/saves.h"
#include "tools/image/scenes.h"

static char **demo_files(void)
{
    g_autofree char *folder = files_in_sdk("demo");
    g_autofree char *list_path = files_in_sdk("demo.list");
    g_autoptr(GBytes) list = files_read(list_path);
    g_autofree char *words = g_strndup(g_bytes_get_data(list, NULL), g_bytes_get_size(list));
    char **files = g_strsplit(g_strstrip(words), " ", -1);
    for (char **file = files; *file; file++) {
        if (g_str_equal(*file, CONTENT_NEXT_GROUP))
            continue;
        g_autofree char *name = *file;
        *file = g_build_filename(folder, name, NULL);
    }
    return files;
}

/* Returns the recording's text, and sets `end` to the frame that shows its last event. If that
 * event is Esc, which may switch the PC off, `end` is the frame before. */
static char *read_recording(const char *path, int *end)
{
    g_autoptr(GBytes) bytes = files_read(path);
    const char *data = g_bytes_get_data(bytes, NULL);
    if (strlen(data) != g_bytes_get_size(bytes))
        fail("%s: a recording is plain text, and this is not", path);

    RecordingReader reader = recording_open(data);
    RecordingStatus status;
    InputEvent event;
    Complaint complaint;
    int escape_frame = 0;
    while ((status = recording_next(&reader, &event, &complaint)) == RECORDING_EVENT) {
        if (event.action != INPUT_MOUSE && event.key == KEY_ESCAPE)
            escape_frame = event.frame;
        *end = event.frame + (event.frame != escape_frame);
    }
    if (status == RECORDING_BAD)
        fail("%s: %s", path, complaint.text);
    return g_strdup(data);
}

static SoundQuality sound_quality_named(const char *name)
{
    static const char *const names[] = {[SOUND_QUALITY_HIGH] = "high",
                                        [SOUND_QUALITY_MEDIUM] = "medium",
                                        [SOUND_QUALITY_LOW] = "low"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (!name || g_str_equal(name, names[i]))
            return (SoundQuality)i;
    fail("--sound-quality is high, medium or low, not '%s'", name);
}

ContentRequest payload_content(const ImageRequest *request, GPtrArray *inputs)
{
    return (ContentRequest){
        .files = (const char *const *)request->files,
        .palette_file = request->palette,
        .colour_key = request->colour_key,
        .flat = request->flat,
        .sound_quality = sound_quality_named(request->sound_quality),
        .boot_options = request->boot,
        .progress = progress_show,
        .files_read = inputs,
    };
}

static KernelKind kernel_kind(const ImageRequest *request)
{
    if (request->kernel)
        return KERNEL_GAME;
    return request->files[0] ? KERNEL_VIEWER : KERNEL_DEMO;
}

char *payload_kernel_path(const ImageRequest *request, KernelKind kind)
{
    if (kind == KERNEL_GAME)
        return g_strdup(request->kernel);
    return files_in_sdk(kind == KERNEL_VIEWER ? "viewer.elf" : "tileboot.elf");
}

static void build_pack(const ImageRequest *request, const Options *options,
                       const KernelFile *kernel, GPtrArray *asset_lines, Payload *payload)
{
    g_auto(GStrv) demo = kernel_kind(request) == KERNEL_DEMO ? demo_files() : NULL;
    g_autofree char *recording = NULL;
    if (request->replay) {
        recording = read_recording(request->replay, &payload->replay_end);
        g_ptr_array_add(payload->inputs, g_strdup(request->replay));
    }

    ContentRequest content = payload_content(request, payload->inputs);
    content.for_game = kernel_kind(request) != KERNEL_VIEWER;
    content.mixes_colours = kernel_file_symbol(kernel, "translucency_new") != 0;
    content.shades_colours = kernel_file_symbol(kernel, "shade_table_new") != 0;
    content.asset_lines = asset_lines;
    content.recording = recording;
    g_autofree Keymap *keymap = options->keymap[0] ? keymap_build(options->keymap) : NULL;
    content.keymap = keymap;
    if (demo)
        content.files = (const char *const *)demo;

    g_autoptr(GError) error = NULL;
    payload->pack = content_build_pack(&content, payload->report, &error);
    fail_on(error);
    progress_clear();
}

/* sdk/tileboot.mk links it in. */
static char *read_id(const KernelFile *kernel)
{
    const uint32_t address = kernel_file_symbol(kernel, "tileboot_id");
    char *id = address ? kernel_file_string(kernel, address) : NULL;
    if (id && !saves_is_valid_id(id))
        fail("ID := %s: an ID has at most %d characters, each one of A-Z a-z 0-9 - _ .", id,
             SAVE_ID_MAX);
    return id;
}

Payload payload_build(const ImageRequest *request)
{
    Options options = options_default;
    settings_parse_boot_options(&options, request->boot);

    const KernelKind kind = kernel_kind(request);
    char *kernel_path = payload_kernel_path(request, kind);
    KernelFile kernel = kernel_file_read(kernel_path);
    if (options.scene[0])
        scenes_check_name(&kernel, options.scene);

    Payload payload = {
        .id = read_id(&kernel),
        .report = g_string_new(NULL),
        .inputs = g_ptr_array_new(),
    };
    g_ptr_array_add(payload.inputs, kernel_path);
    g_autoptr(GPtrArray) asset_lines = g_ptr_array_new_with_free_func(g_free);
    build_pack(request, &options, &kernel, asset_lines, &payload);
    if (request->blend_marker != 0)
        payload.pack = blend_marks_apply(payload.pack, &kernel, request->blend_marker);
    const Pack *pack = g_bytes_get_data(payload.pack, NULL);
    if (options.scene[0])
        scenes_check_files(&kernel, options.scene, pack);

    payload.settings = (Settings){
        .size = options.size,
        .hold = options.hold,
        .kernel = kind,
        .overrides = "",
    };
    payload.has_saves =
        kernel_file_symbol(&kernel, "save_read") || kernel_file_symbol(&kernel, "save_write");
    payload.small_saves = request->small_saves || kind == KERNEL_DEMO;
    report_assets(&payload, asset_lines, &kernel);
    if (g_regex_match_simple("/checked/[^/]+$", kernel_path, G_REGEX_RAW, 0))
        kernel_file_set_text(&kernel, "stop_kernel_folder", "build/checked");
    payload.kernel = kernel_file_stripped(&kernel);
    payload.settings.memory_kb = memory_needed_kb(&payload, &kernel);
    g_bytes_unref(kernel.elf);
    return payload;
}

GBytes *payload_pack_with_recording(const Payload *payload, const char *recording)
{
    const Pack *old = g_bytes_get_data(payload->pack, NULL);
    const size_t length = strlen(recording) + 1;
    const size_t size = old->size + (length + PACK_ALIGNMENT - 1) / PACK_ALIGNMENT * PACK_ALIGNMENT;
    Pack *pack = memcpy(g_malloc0(size), old, old->size);
    const char *text = memcpy((char *)pack + old->size, recording, length);
    pack->recording = (PackList){(int32_t)(text - (char *)&pack->recording), (uint32_t)length};
    pack->size = (uint32_t)size;
    pack->checksum = pack_checksum(pack);
    return g_bytes_new_take(pack, size);
}
