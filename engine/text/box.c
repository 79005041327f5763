/* Places lines of text in a box. */
#include "engine/text/text.h"
#include "engine/text/utf8.h"
#include "engine/text/wrap.h"

/* Positions are clamped to this, so that sums cannot overflow. It is far out of sight. */
enum { FARTHEST = 1 << 27 };

typedef struct {
    const Surface *target; /* or NULL */
    const Typeface *typeface;
    const TextStyle *style;
    Rect box;
    int top; /* of the first line */
    bool is_shadow;
} Page;

static void draw_font_run(const Surface *target, const Typeface *typeface, const TextRun *run)
{
    text_draw_line(target, typeface->font, run->at, run->colour, run->text, run->end);
}

/* Lets the layout treat an 8x8 Font as a typeface in which all characters have one glyph's size. */
static Typeface typeface_of_font(const Font *font)
{
    static const PackGlyph only = {.advance = GLYPH_SIZE};
    static const uint16_t latin[PACK_LATIN_CODES];
    static const int8_t no_kerning;
    return (Typeface){.glyphs = &only,
                      .glyph_count = 1,
                      .latin = latin,
                      .kerning = &no_kerning,
                      .line_height = GLYPH_SIZE,
                      .draw = draw_font_run,
                      .font = font ? font : &font_default};
}

static int near(int value)
{
    return int_clamp(value, -FARTHEST, FARTHEST);
}

/* Where to start something of `size`, to align it in `room`. `halves` is an Align or a
 * VerticalAlign, whose value is how many halves of the spare room come first: 0, 1 or 2. */
static int aligned(int start, int room, int size, unsigned halves)
{
    return start + ((room - size) * (int)halves >> 1);
}

static int count_characters(const char *text, const char *end)
{
    int count = 0;
    while (text < end)
        count += !(utf8_next(&text) & UTF8_IGNORED);
    return count;
}

/* `earlier` counts the page's characters before this run, for text that is being revealed. */
static void draw_line(const Page *page, TextRun run, int earlier)
{
    const TextStyle *style = page->style;
    if (style->reveals) {
        const char *end = run.text;
        for (int i = earlier; i < style->revealed && end < run.end;)
            i += !(utf8_next(&end) & UTF8_IGNORED);
        run.end = end;
    }
    run.is_shadow = page->is_shadow;
    run.colour = page->is_shadow ? style->shadow_colour : style->colour;
    if (page->is_shadow)
        run.at = point_add(run.at, (Point){near(style->shadow.x), near(style->shadow.y)});
    page->typeface->draw(page->target, page->typeface, &run);
}

static TextLayout lay_out(const Page *page, const char *text)
{
    const Rect box = page->box;
    const Align align = page->style->align;
    const int height = page->typeface->line_height;
    const int step = int_max(height + near(page->style->line_gap), 1);
    const int room = box.width > 0 ? int_min(box.width, WRAP_WIDEST) : WRAP_WIDEST;
    const int lowest = (box.height > 0 ? box.height : FARTHEST) - height;
    TextLayout layout = {.end = {aligned(box.x, box.width, 0, align), page->top}, .rest = text};
    for (int y = 0; *layout.rest != '\0' && (y == 0 || y <= lowest); y += step) {
        const WrappedLine line = wrap_line(page->typeface, layout.rest, room);
        const Point at = {aligned(box.x, box.width, line.width, align), page->top + y};
        if (page->target)
            draw_line(page, (TextRun){layout.rest, line.end, .at = at}, layout.characters);
        layout.area.width = int_max(layout.area.width, line.width);
        layout.area.height = y + height;
        layout.end = (Point){at.x + line.width, at.y};
        layout.lines++;
        layout.characters += count_characters(layout.rest, line.next);
        layout.rest = line.next;
        if (line.ends_page)
            break;
        if (*line.next == '\0' && line.next[-1] == '\n')
            layout.end = (Point){aligned(box.x, box.width, 0, align), at.y + step};
    }
    layout.area.x = aligned(box.x, box.width, layout.area.width, align);
    layout.area.y = page->top;
    return layout;
}

TextLayout text_box(const Surface *target, Rect box, const char *text, TextStyle style)
{
    const Typeface of_font = typeface_of_font(style.font);
    Page page = {.typeface = style.typeface ? style.typeface : &of_font,
                 .style = &style,
                 .box = {near(box.x), near(box.y), int_clamp(box.width, 0, FARTHEST),
                         int_clamp(box.height, 0, FARTHEST)},
                 .top = near(box.y)};
    text = utf8_skip_ignored(text);
    if (style.vertical_align != ALIGN_TOP)
        page.top = aligned(page.top, page.box.height, lay_out(&page, text).area.height,
                           style.vertical_align);
    page.target = target;
    page.is_shadow = true;
    if (target && (style.shadow.x != 0 || style.shadow.y != 0))
        lay_out(&page, text);
    page.is_shadow = false;
    return lay_out(&page, text);
}
