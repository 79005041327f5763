/* A font's name and some text in it, a page at a time. What is typed takes the text's place. */
#include "game/viewer/font_scene.h"

#include "game/shell/playlist.h"
#include "game/shell/shell.h"
#include "game/shell/typing.h"

enum { MARGIN = 8, TEXT_TOP = 24, TYPED_MAX = 255 };

static const char sample[] = "Five wizards jump quickly. AVATAR, To. WAY!\n"
                             "ABCDEFGHIJKLMNOPQRSTUVWXYZ\n"
                             "abcdefghijklmnopqrstuvwxyz\n"
                             "0123456789 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\n"
                             "Héros, Grüße, año, ¿Å? “Œuvre” – 5 €";

/* Returns whether anything was typed. */
static bool take_typing(char *text)
{
    const char *typed = input_typed_text();
    for (const char *next = typed; *next != '\0'; next++) {
        if (*next == '\b')
            typing_erase_last(text);
        else if (typing_starts_character(*next))
            typing_append(text, TYPED_MAX, next);
    }
    return *typed != '\0';
}

/* Returns the text of the next page. */
static const char *draw_page(const Surface *stage, const Typeface *typeface, const char *text)
{
    const Rect box = {MARGIN, TEXT_TOP, stage->width - 2 * MARGIN,
                      stage->height - TEXT_TOP - MARGIN};
    surface_fill(stage, surface_bounds(stage), COLOUR_BLUE); /* black glyphs must show too */
    text_box(stage, (Rect){stage->width / 2, MARGIN, 0, 0}, playlist_asset(),
             (TextStyle){.colour = COLOUR_YELLOW, .align = ALIGN_CENTRE});
    return text_box(stage, box, text, (TextStyle){typeface, .colour = COLOUR_WHITE}).rest;
}

void font_scene(void)
{
    *screen_palette() = palette_default;
    const Typeface *typeface = typeface_load(playlist_asset());
    const Surface *stage = shell_open_page("Any letter\ttry the font\nPage Down\tnext page\n");
    char typed[TYPING_SIZE(TYPED_MAX)] = "";
    shell_set_typing(true);
    shell_hint("Type to try the font   F1 help");
    const char *rest = draw_page(stage, typeface, sample);
    for (bool is_new = true; shell_running();) {
        shell_present_area(is_new ? surface_bounds(stage) : (Rect){0});
        const bool has_typed = take_typing(typed);
        const char *whole = *typed != '\0' ? typed : sample;
        is_new = has_typed || key_pressed(KEY_PAGE_DOWN);
        if (is_new)
            rest = draw_page(stage, typeface, has_typed || *rest == '\0' ? whole : rest);
    }
}
