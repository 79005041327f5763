/* When and where the hint, the load meter and the help are shown. cards.c paints each of them on a
 * small surface, which is then copied over the scene in every frame. */
#include "game/shell/overlay.h"

#include "game/shell/controls.h"

enum { GAP = 3, HINT_TICKS = 4 * TICKS_PER_SECOND, METER_TICKS = TICKS_PER_SECOND / 7 };

typedef struct {
    Surface card;
    Surface saved; /* the pixels under the card; empty if the scene redraws them anyway */
    Rect area;     /* where it is on the canvas; empty if it is not */
} Overlay;

enum { HINT, METER, HELP, OVERLAY_COUNT };

static const Surface *canvas;
static Overlay overlays[OVERLAY_COUNT];
static HelpKeys keyboard_help, gamepad_help;
static Surface help_surface;
static int hint_ticks;  /* until the hint has gone */
static int meter_ticks; /* until the meter's next reading */
static bool meter_on;
static bool says_no_keyboard, had_gamepad;

void overlay_open(const Surface *target, bool erasable, HelpKeys keyboard, HelpKeys gamepad)
{
    keyboard_help = keyboard;
    gamepad_help = gamepad;
    canvas = target;
    hint_ticks = meter_ticks = 0;
    says_no_keyboard = false;

    /* A scene's own hint names keys. With only a gamepad, show the gamepad's hint again instead. */
    had_gamepad &= input_has_keyboard();

    cards_open(surface_size(target));
    overlays[HINT] = (Overlay){.card = card_hint("", "")};
    overlays[METER] = (Overlay){.card = card_meter(frame_stats())};
    overlays[HELP] = (Overlay){0};

    /* The help's memory is allocated now, because F1 may be pressed in a nested scene, whose
     * allocations are released before this scene ends. */
    Size help_size = card_help_size(keyboard);
    help_size.height = int_max(help_size.height, card_help_size(gamepad).height);
    help_surface = surface_new(help_size);
    if (erasable) {
        overlays[HINT].saved = surface_new(card_hint_largest());
        overlays[METER].saved = surface_new(surface_size(&overlays[METER].card));
        overlays[HELP].saved = surface_new(help_size);
    }
}

void overlay_hint(const char *title, const char *text)
{
    overlays[HINT].card = card_hint(title ? title : "", text);
    hint_ticks = HINT_TICKS;
}

void overlay_watch_controls(void)
{
    if (gamepad_connected(1) && !had_gamepad)
        overlay_hint(NULL, "Gamepad: shoulders next   Select help");
    else if (controls_exist() == says_no_keyboard)
        overlay_hint(NULL, says_no_keyboard ? "Keyboard found   F1 help" : "No keyboard found");
    had_gamepad = gamepad_connected(1);
    says_no_keyboard = !controls_exist();
}

/* It slides out in its last ticks. */
int overlay_hint_height(void)
{
    return system_options()->hud ? int_min(overlays[HINT].card.height + GAP, hint_ticks) : 0;
}

void overlay_toggle_meter(void)
{
    meter_on = !meter_on;
}

void overlay_advance(int ticks)
{
    if (!says_no_keyboard)
        hint_ticks = int_max(0, hint_ticks - ticks);

    meter_ticks -= ticks;
    if (meter_ticks <= 0) {
        meter_ticks = METER_TICKS;
        if (meter_on)
            overlays[METER].card = card_meter(frame_stats());
    }
}

static void lay(Overlay *overlay, Point at)
{
    overlay->area = rect_at(at, surface_size(&overlay->card));
    if (overlay->saved.pixels) {
        Surface covered = surface_window(canvas, overlay->area);
        surface_put(&overlay->saved, &covered, (Point){0, 0}, PUT_PSET);
    }
    surface_put(canvas, &overlay->card, at, PUT_PSET);
}

bool overlay_draw(void)
{
    if (!system_options()->hud)
        return false;
    if (hint_ticks > 0)
        lay(&overlays[HINT], (Point){(canvas->width - overlays[HINT].card.width) / 2,
                                     canvas->height - overlay_hint_height()});
    if (meter_on)
        lay(&overlays[METER], (Point){canvas->width - overlays[METER].card.width - GAP, GAP});
    return hint_ticks > 0 || meter_on;
}

void overlay_draw_help(bool for_gamepad)
{
    Overlay *help = &overlays[HELP];
    help->card = card_help(&help_surface, for_gamepad ? gamepad_help : keyboard_help);
    Size size = surface_size(&help->card);
    lay(help, (Point){(canvas->width - size.width) / 2, (canvas->height - size.height) / 2});
}

void overlay_erase(void)
{
    for (int i = OVERLAY_COUNT - 1; i >= 0; i--) { /* from the top, since they may overlap */
        Overlay *overlay = &overlays[i];
        if (overlay->saved.pixels && !rect_is_empty(overlay->area)) {
            Surface covered = surface_window(canvas, overlay->area);
            surface_put(&covered, &overlay->saved, (Point){0, 0}, PUT_PSET);
        }
        overlay->area = (Rect){0};
    }
}
