#include "engine/draw/sheet.h"
#include "engine/base/animation.h"
#include "engine/base/names.h"
#include "engine/base/platform.h"
#include "engine/draw/compile.h"
#include "engine/draw/sprite.h"

static const SoftAlpha *open_soft_alpha(const PackPicture *record)
{
    SoftAlpha *soft_alpha = memory_alloc(sizeof(SoftAlpha) + record->pixels.count);
    *soft_alpha = (SoftAlpha){.image = sheet_surface(record).pixels,
                              .opaque = (uint8_t *)(soft_alpha + 1),
                              .blend_indices = (uint8_t *)pack_items(&record->soft_alpha.pixels),
                              .table = pack_items(&record->soft_alpha.table)};
    for (uint32_t i = 0; i < record->pixels.count; i++)
        soft_alpha->opaque[i] = soft_alpha->blend_indices[i] == 0 ? soft_alpha->image[i] : 0;
    return soft_alpha;
}

/* Beside the cost of blending, compiling would save little. */
static const CompiledSprite *compile(const Sprite *sprite, size_t *spent)
{
    return sprite->soft_alpha ? NULL : compiled_new(&sprite->image, spent);
}

const Sheet *sheet_open(const PackPicture *record)
{
    Sheet *sheet = memory_alloc(sizeof(Sheet) + record->frames.count * sizeof(Sprite));
    sheet->record = record;
    sheet->whole.image = sheet_surface(record);
    sheet->whole.soft_alpha = record->soft_alpha.pixels.count > 0 ? open_soft_alpha(record) : NULL;
    sheet->whole.masks =
        masks_new(sprite_opaque_part(&sheet->whole).image.pixels, record->pixels.count);
    size_t spent = 0;
    sheet->whole.compiled = compile(&sheet->whole, &spent);
    for (uint32_t i = 0; i < record->frames.count; i++) {
        Sprite *frame = &sheet->frames[i];
        *frame = sprite_cut(&sheet->whole, sheet_frame_area(record, i));
        frame->compiled = compile(frame, &spent);
    }
    return sheet;
}

static const PackPicture *picture_of(const Sheet *sheet)
{
    if (!sheet)
        panic("the sheet is NULL. An object has one only if it is a tile object with the bool "
              "property \"sprite\" in Tiled");
    return sheet->record;
}

int sheet_frame_count(const Sheet *sheet)
{
    const PackPicture *picture = picture_of(sheet);
    return (int)(picture->frames.count - picture->tag_count);
}

/* NULL if it is neither a frame nor a tag. */
static const PackFrame *record_of(const Sheet *sheet, int frame)
{
    const PackList *frames = &picture_of(sheet)->frames;
    return (uint32_t)frame < frames->count ? (const PackFrame *)pack_items(frames) + frame : NULL;
}

const Sprite *sheet_frame(const Sheet *sheet, int frame)
{
    if (!record_of(sheet, frame))
        panic("no frame %d. The sheet has 0 to %d", frame, sheet_frame_count(sheet) - 1);
    return &sheet->frames[frame];
}

static const char *frame_name(const void *frames, int index)
{
    return pack_text(&((const PackFrame *)frames)[index].name);
}

int sheet_find(const Sheet *sheet, const char *name)
{
    const PackPicture *picture = picture_of(sheet);
    return names_find(picture->tag_count > 0 ? "tag" : "frame of class", name,
                      pack_items(&picture->frames), (int)picture->frames.count, frame_name);
}

const Sprite *sheet_animate(const Sheet *sheet, int frame, uint32_t ticks)
{
    const Sprite *still = sheet_frame(sheet, frame);
    const PackFrame *record = record_of(sheet, frame);
    if (record->ends.count == 0)
        return still;
    Playhead playhead = {0};
    playhead_update(&playhead, &record->ends, animation_milliseconds(ticks));
    const uint32_t *steps = pack_items(&record->steps);
    return &sheet->frames[steps[playhead.step]];
}

SheetInfo sheet_info(const Sheet *sheet, int frame)
{
    const PackFrame *record = record_of(sheet, frame);
    if (!record)
        return (SheetInfo){0};
    const uint32_t *ends = pack_items(&record->ends);
    uint32_t count = record->ends.count;
    const bool loops = count > 0 && ends[count - 1] < PACK_NEVER;
    if (count > 0 && !loops)
        count--;
    return (SheetInfo){pack_text(&record->name), count > 0 ? animation_ticks(ends[count - 1]) : 0,
                       loops};
}
