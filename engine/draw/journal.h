/* The journal lists where the engine has drawn on the back buffer. Displays read it to send only
 * what changed, and views and grids to repaint only what was drawn over.
 *
 * The back buffer has two addresses. A game knows the first; the engine writes through the second,
 * once it has noted where. So a write through the first, by a game or by a call that takes no note,
 * can be seen by the kernel, which then notes the rows around it. The second address moves when a
 * view scrolls: see slide.h. */
#pragma once

#include "engine/base/bits.h"
#include "engine/base/compiler.h"
#include "engine/draw/blitter/pixels.h"
#include "engine/draw/speck.h"

enum { JOURNAL_LENGTH = 512, JOURNAL_SPECKS = 2048 }; /* powers of two */
enum { MOTION_AREAS_MAX = 96 };

/* One of three things:
 *     an area that was drawn on, with no specks;
 *     specks that were written, with an area of width 0;
 *     specks that were put back as they were, with an area that holds them. */
typedef struct {
    Rect area;
    SpeckRun specks;
} Entry;

typedef void AreaVisitor(Rect area, void *context);

/* What a view or a grid remembers of its last drawing. It starts as all zeros. */
typedef struct {
    Rect area;         /* of the back buffer; empty if it was on another surface */
    uint32_t position; /* the journal's, straight afterwards */
} Backdrop;

/* The last time that a view scrolled: its picture moved by -step, except in `areas`. */
typedef struct {
    Point step;
    Backdrop before;
    uint32_t start, end; /* the journal's positions around the new drawing */
    int area_count;      /* more than MOTION_AREAS_MAX if some were lost */
    Rect areas[MOTION_AREAS_MAX];
} Motion;

typedef struct {
    uintptr_t address; /* that the game knows */
    size_t bytes;      /* 0 while nothing is watched */
    uint8_t *pixels;   /* the engine's address */
    uint8_t *home;     /* where that is while the game's address is open */
    bool is_open;      /* the game's address is mapped, so the picture cannot slide */
    Size size;
    void (*note_direct_writes)(void);
    bool wants_motion; /* the display reads `motion` */

    uint32_t position;    /* how many entries there have ever been */
    uint32_t after_whole; /* the position after the last entry for all of the back buffer */
    Entry entries[JOURNAL_LENGTH];
    uint32_t entry_rows[JOURNAL_LENGTH]; /* see journal_rows_of() */
    int row_shift;

    uint32_t speck_count;
    Speck specks[JOURNAL_SPECKS];
    uint32_t loose_rows; /* of the specks that have no entry yet; 0 if there are none */
    uint32_t first_loose;

    Motion motion;
} Journal;

extern Journal journal;

/* `known` has no gaps between its rows, and `pixels` is its second address. It starts open.
 * `note_direct_writes` must call journal_add() for all that was written through `known` since it
 * was last called. */
void journal_watch(const Surface *known, uint8_t *pixels, void (*note_direct_writes)(void));

/* Notes what the game has written by itself. */
static inline void journal_catch_up(void)
{
    if (journal.is_open)
        journal.note_direct_writes();
}

/* Whether the journal still has all of the run. */
static inline bool journal_has_specks(SpeckRun run)
{
    return journal.speck_count - run.first <= JOURNAL_SPECKS;
}

/* Takes off a run, which is not empty, as many of its newest specks as lie side by side. */
static inline SpeckStretch journal_take_specks(SpeckRun *run)
{
    const uint32_t end = (run->first + run->count - 1) % JOURNAL_SPECKS + 1;
    const uint32_t count = run->count < end ? run->count : end;
    run->count -= count;
    return (SpeckStretch){journal.specks + end - count, journal.specks + end};
}

/* Gives the loose specks an entry, for journal_mark(). */
void journal_gather_specks(void);

/* The position, with all that has been drawn so far before it. */
static inline uint32_t journal_mark(void)
{
    if (RARELY(journal.loose_rows != 0))
        journal_gather_specks();
    return journal.position;
}

/* A bit for each 32nd of the back buffer that the area's rows reach, for quick searches. */
static inline uint32_t journal_rows_of(Rect area)
{
    const int first = area.y * journal.size.width, bytes = area.height * journal.size.width;
    return bits_between(first >> journal.row_shift, (first + bytes - 1) >> journal.row_shift);
}

ALWAYS_INLINE void journal_append(Entry entry, uint32_t rows)
{
    const uint32_t index = journal.position++ % JOURNAL_LENGTH;
    journal.entries[index] = entry;
    journal.entry_rows[index] = rows;
}

/* The area is on the back buffer, and not empty. */
ALWAYS_INLINE void journal_add(Rect area)
{
    journal_mark();
    journal_append((Entry){.area = area}, journal_rows_of(area));
    if (area.height == journal.size.height && area.width == journal.size.width)
        journal.after_whole = journal.position;
}

/* Whether it is the game's address of a pixel of the back buffer. */
static inline bool journal_knows(const uint8_t *pixel)
{
    return RARELY((uintptr_t)pixel >= surface_tracked_from) &&
           (uintptr_t)pixel - journal.address < journal.bytes;
}

static inline bool journal_watches(const Surface *surface)
{
    return journal_knows(surface->pixels);
}

/* For pixels_to_draw(). */
FAST_CALL uint8_t *journal_note(const Surface *target, int x, int y, int width, int height);

/* Notes `area`, which lies on `target`, and returns the address at which to draw its corner. */
static inline uint8_t *pixels_to_draw(const Surface *target, Rect area)
{
    if (RARELY(journal_watches(target)))
        return journal_note(target, area.x, area.y, area.width, area.height);
    return pixel_address(target, area.x, area.y);
}

/* The same, but returns the address at which to draw the target's own corner. */
static inline uint8_t *origin_to_draw(const Surface *target, Rect area)
{
    return pixels_to_draw(target, area) - ((ptrdiff_t)area.y * target->pitch + area.x);
}

/* The same as a window, on which nothing more is noted. */
static inline Surface surface_to_draw(const Surface *target, Rect area)
{
    return (Surface){.pixels = pixels_to_draw(target, area),
                     .width = area.width,
                     .height = area.height,
                     .pitch = target->pitch,
                     .tier = target->tier};
}

/* The address at which to read a source's pixel, while drawing at `to`. Both must go by the same
 * address of the back buffer, so that an overlap shows. That is the game's if no note was taken. */
static inline const uint8_t *pixels_to_read(const uint8_t *pixel, const uint8_t *to)
{
    if (journal_knows(pixel) && !journal_knows(to))
        return journal.pixels + ((uintptr_t)pixel - journal.address);
    return pixel;
}

/* Where `surface` lies on the back buffer; empty if it is not a window into it. */
Rect journal_locate(const Surface *surface);
