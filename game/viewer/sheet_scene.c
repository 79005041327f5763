/* A sprite sheet's second page: a table of its tags, each playing under its name. For a sheet with
 * no tags, the table shows the frames under their numbers. */
#include "game/viewer/sheet_scene.h"

#include "game/shell/file_scenes.h"
#include "game/shell/playlist.h"
#include "game/shell/typing.h"

#include <stdio.h>

enum {
    GAP = 8,
    LABEL_MAX = 12,           /* characters */
    PAUSE = TICKS_PER_SECOND, /* before an animation that has ended plays again */
    PIXELS_MAX = 1 << 20,     /* of a sheet: opening a larger one would hold up a photograph */
    SPARE_MEMORY = 256 << 10, /* for the shell */
};

static struct {
    const Sheet *sheet;
    bool has_tags;
    int first, count, columns;
    Size cell;
} table;

static void write_label(int frame, char label[TYPING_SIZE(LABEL_MAX)])
{
    if (table.has_tags)
        typing_copy(label, LABEL_MAX, sheet_info(table.sheet, frame).name, '\0');
    else
        snprintf(label, LABEL_MAX + 1, "%d", frame);
}

static void draw_table(const Surface *target, Point scroll, uint32_t ticks)
{
    surface_clear(target, COLOUR_BLACK);
    const int top_row = int_max(scroll.y, 0) / table.cell.height;
    for (int i = top_row * table.columns; i < table.count; i++) {
        const Point corner = {GAP + i % table.columns * table.cell.width - scroll.x,
                              GAP + i / table.columns * table.cell.height - scroll.y};
        if (corner.y >= target->height)
            return;
        const int frame = table.first + i;
        const SheetInfo info = sheet_info(table.sheet, frame);
        const uint32_t time = info.loops ? ticks : ticks % (info.ticks + PAUSE);
        char label[TYPING_SIZE(LABEL_MAX)];
        write_label(frame, label);
        text_draw(target, &font_default, corner, COLOUR_WHITE, label);
        sprite_draw(target, sheet_animate(table.sheet, frame, time),
                    (Point){corner.x, corner.y + GLYPH_SIZE + 2}, FLIP_NONE);
    }
}

/* Returns the table's size. */
static Size lay_out(const Sheet *sheet)
{
    const int frames = sheet_frame_count(sheet);
    int tags = 0;
    while (sheet_info(sheet, frames + tags).name)
        tags++;
    table.sheet = sheet;
    table.has_tags = tags > 0;
    table.first = tags > 0 ? frames : 0;
    table.count = tags > 0 ? tags : frames;

    Size most = {0, 0};
    for (int frame = 0; frame < frames + tags; frame++) {
        const Surface *image = &sheet_frame(sheet, frame)->image;
        char label[TYPING_SIZE(LABEL_MAX)];
        write_label(frame, label);
        most.width = int_max(most.width, int_max(image->width, text_size(label).width));
        most.height = int_max(most.height, image->height);
    }
    table.cell = (Size){most.width + GAP, most.height + GLYPH_SIZE + GAP};
    table.columns = int_clamp((screen()->width - GAP) / table.cell.width, 1, table.count);
    const int rows = (table.count + table.columns - 1) / table.columns;
    return (Size){table.columns * table.cell.width + GAP, rows * table.cell.height + 2 * GAP};
}

/* The only way to learn whether a picture has frames is to load it as a sheet. The command has
 * reserved memory for pictures with frames, but loading a plain one takes another byte a pixel. So
 * a picture that is too large for that is shown as it is. */
void sheet_scene(void)
{
    const Surface picture = surface_borrow(playlist_asset());
    const size_t pixels = (size_t)picture.width * (size_t)picture.height;
    if (pixels > PIXELS_MAX || pixels + SPARE_MEMORY > memory_available()) {
        picture_scene();
        return;
    }
    const Size size = lay_out(sheet_load(playlist_asset()));
    const PicturePage page = {size, draw_table, .is_first = table.has_tags};
    picture_scene_with(table.has_tags || table.count > 1 ? &page : NULL);
}
