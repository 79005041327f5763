#include "formats/check_lists.h"

static bool is_frame_number(const Pack *pack, const void *item, const void *owner)
{
    (void)pack;
    return *(const uint32_t *)item < ((const PackPicture *)owner)->frames.count;
}

static bool is_frame(const Pack *pack, const void *item, const void *owner)
{
    const PackFrame *frame = item;
    const PackPicture *picture = owner;
    return within(frame->x, 0, picture->width) &&
           within(frame->width, 0, picture->width - frame->x) &&
           within(frame->y, 0, picture->height) &&
           within(frame->height, 0, picture->height - frame->y) && is_text(pack, &frame->name) &&
           frame->steps.count == frame->ends.count &&
           (frame->ends.count == 0 || is_timing(pack, &frame->ends, frame)) &&
           ALL(pack, &frame->steps, uint32_t, is_frame_number, picture);
}

bool pack_picture_is_valid(const Pack *pack, const void *record)
{
    const PackPicture *picture = record;
    const uint32_t translucent_pixels =
        picture->soft_alpha.pixels.count > 0 ? picture->pixels.count : 0;
    return is_size(picture->width, picture->height, 0, PACK_MAX_IMAGE_SIDE) &&
           picture->pixels.count == (uint32_t)(picture->width * picture->height) &&
           HOLDS(pack, &picture->pixels, uint8_t) && picture->frames.count > picture->tag_count &&
           is_soft_alpha(pack, &picture->soft_alpha, translucent_pixels) &&
           ALL(pack, &picture->frames, PackFrame, is_frame, picture);
}
