#include "engine/draw/blitter/words.h"
#include "engine/draw/clip.h"
#include "engine/draw/dirty.h"
#include <string.h>
#include <tileboot/put.h>

enum { ARRAY_HEADER_SIZE = 4, BITS_PER_PIXEL = 8 };

ALWAYS_INLINE uint32_t combine(PutAction action, uint32_t target, uint32_t source)
{
    switch (action) {
    case PUT_PRESET:
        return ~source;
    case PUT_AND:
        return target & source;
    case PUT_OR:
        return target | source;
    case PUT_XOR:
        return target ^ source;
    default:
        return source;
    }
}

ALWAYS_INLINE void put_word(uint8_t *target, const uint8_t *source, PutAction action)
{
    word_write(target, combine(action, word_read(target), word_read(source)));
}

/* `action` is a constant, so that each gets a loop of its own. */
ALWAYS_INLINE void put_rows(const Block *block, PutAction action)
{
    enum { GROUP = 4 * WORD_SIZE };
    for (Block rest = *block; rest.height > 0; rest.height--) {
        int x = 0;
        for (; x + GROUP <= rest.width; x += GROUP) {
            UNROLL(4)
            for (int i = 0; i < GROUP; i += WORD_SIZE)
                put_word(rest.target + x + i, rest.source + x + i, action);
        }
        if (x < rest.width) {
            for (; x + WORD_SIZE <= rest.width; x += WORD_SIZE)
                put_word(rest.target + x, rest.source + x, action);
            for (; x < rest.width; x++)
                rest.target[x] = (uint8_t)combine(action, rest.target[x], rest.source[x]);
        }
        rest.target += rest.target_pitch;
        rest.source += rest.source_pitch;
    }
}

NEVER_INLINE void put_forwards(const Block *block, PutAction action)
{
    if (action == PUT_PRESET)
        put_rows(block, PUT_PRESET);
    else if (action == PUT_AND)
        put_rows(block, PUT_AND);
    else if (action == PUT_OR)
        put_rows(block, PUT_OR);
    else if (action == PUT_XOR)
        put_rows(block, PUT_XOR);
    else
        put_rows(block, PUT_PSET);
}

/* For a target over the end of its source, where going forwards would overwrite unread pixels. */
NEVER_INLINE void put_backwards(const Block *block, PutAction action)
{
    for (ptrdiff_t y = block->height - 1; y >= 0; y--) {
        uint8_t *target = block->target + y * block->target_pitch;
        const uint8_t *source = block->source + y * block->source_pitch;
        if (action == PUT_PSET)
            memmove(target, source, (size_t)block->width);
        else
            for (int x = block->width - 1; x >= 0; x--)
                target[x] = (uint8_t)combine(action, target[x], source[x]);
    }
}

static bool starts_within(const uint8_t *start, const uint8_t *other, int pitch, int height)
{
    return (uintptr_t)start - (uintptr_t)other < (uintptr_t)pitch * (uintptr_t)height;
}

void surface_put(const Surface *target, const Surface *source, Point at, PutAction action)
{
    Rect part;
    if (!clip_picture(target, at, surface_size(source), &part))
        return;
    const Rect area = {at.x + part.x, at.y + part.y, part.width, part.height};
    const uint8_t *to = pixel_address(target, area.x, area.y);
    Block block = {
        .target = pixels_to_draw(target, area),
        .source = pixel_address(source, part.x, part.y),
        .target_pitch = target->pitch,
        .source_pitch = source->pitch,
        .width = part.width,
        .height = part.height,
    };
    const bool is_over_end = starts_within(to, block.source, source->pitch, part.height);
    const bool overlaps =
        is_over_end || starts_within(block.source, to, target->pitch, part.height);
    /* On the back buffer, `block.target` is its second address. Read through that one too, or
     * memmove() would not see the overlap. */
    if (overlaps)
        block.source = block.target + (block.source - to);

    if (is_over_end)
        put_backwards(&block, action);
    else if (overlaps || action != PUT_PSET)
        put_forwards(&block, action);
    else
        blitter_for(target)->copy(&block);
}

Surface surface_get(const Surface *source, Rect area)
{
    const Surface copy = surface_new((Size){int_max(area.width, 0), int_max(area.height, 0)});
    if (rect_overlaps(area, surface_bounds(source)))
        surface_put(&copy, source, (Point){-area.x, -area.y}, PUT_PSET);
    return copy;
}

Surface surface_copy(const Surface *source)
{
    return surface_get(source, surface_bounds(source));
}

Surface surface_over_array(void *array, size_t size)
{
    uint8_t *bytes = array;
    if (size < ARRAY_HEADER_SIZE)
        return (Surface){0};
    const int bits = bytes[0] | bytes[1] << 8;
    const int height = bytes[2] | bytes[3] << 8;
    const int width = bits / BITS_PER_PIXEL;
    if (bits % BITS_PER_PIXEL != 0 || (size_t)width * (size_t)height > size - ARRAY_HEADER_SIZE)
        return (Surface){0};
    return (Surface){
        .pixels = bytes + ARRAY_HEADER_SIZE, .width = width, .height = height, .pitch = width};
}

size_t surface_to_array(const Surface *source, void *array, size_t capacity)
{
    if (source->width > UINT16_MAX / BITS_PER_PIXEL || source->height > UINT16_MAX)
        return 0;
    const size_t size = ARRAY_HEADER_SIZE + (size_t)source->width * (size_t)source->height;
    if (size <= capacity) {
        word_write(array,
                   (uint32_t)source->width * BITS_PER_PIXEL | (uint32_t)source->height << 16);
        const Surface image = surface_over_array(array, size);
        surface_put(&image, source, (Point){0, 0}, PUT_PSET);
    }
    return size;
}
