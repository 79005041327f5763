#include "engine/draw/journal.h"

Journal journal;
uintptr_t surface_tracked_from = UINTPTR_MAX;

void journal_watch(const Surface *known, uint8_t *pixels, void (*note_direct_writes)(void))
{
    journal = (Journal){.address = (uintptr_t)known->pixels,
                        .bytes = (size_t)known->width * (size_t)known->height,
                        .size = surface_size(known),
                        .note_direct_writes = note_direct_writes};
    journal.pixels = journal.home = pixels;
    journal.is_open = true;
    surface_tracked_from = journal.address;
    while ((journal.bytes - 1) >> journal.row_shift >= WORD_BITS)
        journal.row_shift++;
}

/* A game may make a surface of any shape over the back buffer. Only a window has a corner on it. */
ALWAYS_INLINE bool find_corner(const Surface *surface, Point *corner)
{
    const uintptr_t offset = (uintptr_t)surface->pixels - journal.address;
    const uintptr_t pitch = (uintptr_t)journal.size.width;
    *corner = (Point){(int)(offset % pitch), (int)(offset / pitch)};
    return USUALLY(surface->pitch == journal.size.width &&
                   surface->width <= journal.size.width - corner->x &&
                   surface->height <= journal.size.height - corner->y);
}

FAST_CALL uint8_t *journal_note(const Surface *target, int x, int y, int width, int height)
{
    Point corner;
    if (!find_corner(target, &corner) || width <= 0 || height <= 0)
        return pixel_address(target, x, y);
    const Rect area = {corner.x + x, corner.y + y, width, height};
    uint8_t *const pixels = journal.pixels + (ptrdiff_t)area.y * journal.size.width + area.x;
    journal_add(area);
    return pixels;
}

/* It returns the pixel and not its address, which the game's next touch could put out of date. */
uint8_t surface_tracked_read(const uint8_t *pixel)
{
    const uintptr_t offset = (uintptr_t)pixel - journal.address;
    return offset < journal.bytes ? journal.pixels[offset] : *pixel;
}

void surface_tracked_write(uint8_t *pixel, uint8_t colour)
{
    const uintptr_t offset = (uintptr_t)pixel - journal.address;
    if (USUALLY(offset < journal.bytes)) {
        pixel = journal.pixels + offset;
        journal.loose_rows |= 1U << (offset >> journal.row_shift);
        journal.specks[journal.speck_count++ % JOURNAL_SPECKS] =
            (Speck)offset << SPECK_SHIFT | *pixel;
    }
    *pixel = colour;
}

void journal_gather_specks(void)
{
    const SpeckRun loose = {journal.first_loose, journal.speck_count - journal.first_loose};
    journal_append((Entry){.specks = loose}, journal.loose_rows);
    journal.first_loose = journal.speck_count;
    journal.loose_rows = 0;
}

Rect journal_locate(const Surface *surface)
{
    Point corner;
    if (!journal_watches(surface) || !find_corner(surface, &corner) ||
        rect_is_empty(surface_bounds(surface)))
        return (Rect){0};
    return rect_at(corner, surface_size(surface));
}
