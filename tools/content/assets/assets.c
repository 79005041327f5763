/* Loads the list of assets, names them, and puts them in palette groups. */
#include "tools/content/assets/assets.h"

#include "tools/content/assets/kind.h"
#include "tools/content/import/image/image.h"
#include "tools/content/import/palette/palette_file.h"
#include <stdlib.h>
#include <string.h>

static void open_group(Assets *assets)
{
    const GPtrArray *closed = assets->palettes;
    assets->open_palette =
        colours_new(assets->job, closed->len > 0 ? closed->pdata[closed->len - 1] : NULL);
}

Asset *assets_add(Assets *assets, Asset loaded)
{
    Asset *asset = JOB_NEW(assets->job, Asset, 1);
    *asset = loaded;
    asset->group = assets->palettes->len;
    g_ptr_array_add(assets->list, asset);
    if (pack_kind(asset->kind).has_palette) {
        if (!assets->open_palette)
            open_group(assets);
        asset->colours = assets->open_palette;
        kind_handler(asset->kind)->request_colours(asset);
    }
    return asset;
}

/* Assets of different kinds may share a name, since a game loads them with different calls. */
static Asset *find_namesake(const Assets *assets, const Asset *asset)
{
    for (guint i = 0; i < assets->list->len; i++) {
        Asset *other = assets->list->pdata[i];
        if (other != asset && !other->is_private && other->kind == asset->kind &&
            g_str_equal(other->name, asset->name))
            return other;
    }
    return NULL;
}

/* Whether it is the same file again, in a palette group that does not have it yet. */
static bool is_repeat_of(const Assets *assets, const Asset *asset, const Asset *first)
{
    for (guint i = 0; i < assets->list->len; i++) {
        const Asset *other = assets->list->pdata[i];
        if (other != asset && !other->is_private && other->group == asset->group &&
            g_str_equal(other->path, asset->path) && g_str_equal(other->name, asset->name))
            return false;
    }
    return g_str_equal(first->path, asset->path);
}

const char *assets_public_path(const char *path)
{
    if (!g_path_is_absolute(path))
        return path;
    g_autofree char *current = g_get_current_dir();
    g_autofree char *resolved = realpath(".", NULL); /* which is what make's CURDIR has */
    const char *const spellings[] = {current, resolved ? resolved : current};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        const size_t length = strlen(spellings[i]);
        if (g_str_has_prefix(path, spellings[i]) && path[length] == '/')
            return path + length + strspn(path + length, "/");
    }
    return strrchr(path, '/') + 1;
}

/* Whether another file of its kind would have the same path in the pack. */
static bool shares_public_path(const Assets *assets, const Asset *asset)
{
    for (guint i = 0; i < assets->list->len; i++) {
        const Asset *other = assets->list->pdata[i];
        if (other->kind == asset->kind && !other->is_private &&
            !g_str_equal(other->path, asset->path) &&
            g_str_equal(assets_public_path(other->path), assets_public_path(asset->path)))
            return true;
    }
    return false;
}

/* Of two assets with one name, the viewer calls the later by the `word` that listed it. A game
 * loads assets by name, so there this is a fault, unless one yields and goes by its path. */
static void settle_name(const Assets *assets, Asset *asset, const char *word)
{
    Asset *other = find_namesake(assets, asset);
    if (!other)
        return;
    if (assets->job->request->for_game && is_repeat_of(assets, asset, other)) {
        asset->is_repeat = true;
        return;
    }
    Asset *renamed = other->yields_name && !asset->yields_name ? other : asset;
    if (renamed->yields_name && !shares_public_path(assets, renamed))
        renamed->name = assets_public_path(renamed->path);
    else if (!assets->job->request->for_game)
        asset->name = word;
    else
        job_fail(
            assets->job, asset->path,
            "its name, \"%s\", is taken by %s; rename one of them, or list it as FILE@name=NAME",
            asset->name, other->path);
}

static void add_file(Assets *assets, const char *word, PictureRules rules)
{
    g_auto(Source) source = {0};
    AssetKind kind;
    if (!source_open(&source, assets->job, word, rules) || !kind_recognise(&source, &kind))
        return;
    Asset asset = {.kind = kind, .name = source.name, .path = source.path};
    if (source.setting && !kind_handler(kind)->takes_setting)
        job_fail(assets->job, word, "a %s takes no setting but name=NAME", pack_kind(kind).noun);
    else
        kind_handler(kind)->load(&source, &asset);
    if (job_ok(assets->job))
        settle_name(assets, assets_add(assets, asset), word);
}

/* Ends the palette group that starts at asset `first`, and returns where the next one starts. */
static guint close_group(Assets *assets, guint first, const Palette *given)
{
    for (guint i = first; i < assets->list->len && job_ok(assets->job); i++) {
        const Asset *asset = assets->list->pdata[i];
        const KindHandler *handler = kind_handler(asset->kind);
        if (handler->add_dependencies)
            handler->add_dependencies(assets, asset);
    }
    if (assets->open_palette && job_ok(assets->job)) {
        colours_settle(assets->open_palette, given);
        g_ptr_array_add(assets->palettes, g_steal_pointer(&assets->open_palette));
    }
    return assets->list->len;
}

static const Palette *read_given_palette(Job *job, const char *path)
{
    Palette *palette = JOB_NEW(job, Palette, 1);
    g_autoptr(GBytes) bytes = job_read_file(job, NULL, path);
    return bytes && palette_file_read(job, path, bytes, palette) ? palette : NULL;
}

static uint32_t read_colour_key(Job *job)
{
    const char *text = job->request->colour_key;
    if (!text)
        return 0;
    const char *digits = text + (*text == '#');
    guint64 value = 0;
    if (strlen(digits) != strlen("RRGGBB") ||
        !g_ascii_string_to_unsigned(digits, 16, 0, UINT32_MAX, &value, NULL))
        job_fail(job, NULL, "--colour-key is RRGGBB, such as ff00ff, not '%s'", text);
    return (uint32_t)value | ARGB_OPAQUE;
}

Assets *assets_load(Job *job, bool as_sprites)
{
    const ContentRequest *request = job->request;
    Assets *assets = JOB_NEW(job, Assets, 1);
    *assets = (Assets){.job = job, .list = job_list(job), .palettes = job_list(job)};
    const Palette *given =
        request->palette_file ? read_given_palette(job, request->palette_file) : NULL;
    const PictureRules rules = {as_sprites, read_colour_key(job), given};
    guint first = 0;
    for (const char *const *file = request->files; file && *file && job_ok(job); file++) {
        const bool is_break = g_str_equal(*file, CONTENT_NEXT_GROUP);
        if (!is_break)
            add_file(assets, *file, rules);
        if (is_break || !request->for_game)
            first = close_group(assets, first, given);
    }
    /* The screen needs a palette even if no asset has colours. */
    if (assets->palettes->len == 0 && !assets->open_palette)
        open_group(assets);
    close_group(assets, first, given);
    return job_ok(job) ? assets : NULL;
}
