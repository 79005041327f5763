/* A sound's name, its waveform, and how far it has got. The place is counted in ticks and not read
 * from the card, so a replay shows the same on any PC. */
#include "game/viewer/sound_scene.h"

#include "game/shell/controls.h"
#include "game/shell/playlist.h"
#include "game/shell/shell.h"

/* Anything shorter is taken for an effect, and plays once. */
enum { SHORTEST_MUSIC_SECONDS = 5 };

/* These are for a whole stage, and shrink with a lower one. */
enum { NAME_TOP = 28, TITLE_TOP = 42, MIDDLE = 104, REACH = 40, CLOCK_TOP = MIDDLE + REACH + 12 };

enum { OVERHANG = 4, MARGIN = 4 }; /* of the playhead, and beside a narrowed waveform */

static struct {
    int left, width, middle, reach; /* of the waveform */
    int clock_top;
} layout;

static int shrunk(const Surface *stage, int y)
{
    return y * stage->height / STAGE_HEIGHT;
}

static void lay_out(const Surface *stage)
{
    layout.width = int_min(SOUND_OUTLINE_SIZE, stage->width - 2 * MARGIN);
    layout.left = (stage->width - layout.width) / 2;
    layout.middle = shrunk(stage, MIDDLE);
    layout.reach = shrunk(stage, REACH);
    layout.clock_top = shrunk(stage, CLOCK_TOP);
}

static bool repeats(const SoundInfo *info)
{
    return info->ticks >= SHORTEST_MUSIC_SECONDS * frame_stats().rate;
}

static int place_after(const SoundInfo *info, int elapsed)
{
    const int end = info->loop_end_tick;
    if (elapsed < end || !repeats(info))
        return int_min(elapsed, info->ticks);
    return info->loop_tick + (elapsed - end) % (end - info->loop_tick);
}

static void draw_bar(const Surface *stage, int column, int reach, uint8_t colour)
{
    surface_fill(stage, (Rect){layout.left + column, layout.middle - reach, 1, 2 * reach + 1},
                 colour);
}

static void draw_waveform(const Surface *stage, const SoundInfo *info, int playhead)
{
    int loudest = 1;
    for (int i = 0; i < SOUND_OUTLINE_SIZE; i++)
        loudest = int_max(loudest, info->outline[i].peak);
    for (int i = 0; i < layout.width; i++) {
        const SoundLevel level = info->outline[i * SOUND_OUTLINE_SIZE / layout.width];
        const bool is_past = i < playhead;
        draw_bar(stage, i, level.peak * layout.reach / loudest,
                 is_past ? COLOUR_CYAN : COLOUR_DARK_GREY);
        draw_bar(stage, i, level.average * layout.reach / loudest,
                 is_past ? COLOUR_LIGHT_CYAN : COLOUR_LIGHT_GREY);
    }
    if (playhead < layout.width)
        draw_bar(stage, playhead, layout.reach + OVERHANG, COLOUR_WHITE);
}

static void draw_clock(const Surface *stage, int x, int seconds)
{
    text_print(stage, &font_default, (Point){x, layout.clock_top}, COLOUR_LIGHT_GREY, "%02d:%02d",
               seconds / 60, seconds % 60);
}

static void draw_centred(const Surface *stage, int top, uint8_t colour, const char *text)
{
    const int left = int_max((stage->width - text_size(text).width) / 2, 0);
    text_draw(stage, &font_default, (Point){left, shrunk(stage, top)}, colour, text);
}

/* Returns once Space, A or B is pressed, or the scene ends. */
static void show_playing(const Surface *stage, const SoundInfo *info)
{
    const int top = layout.middle - layout.reach - OVERHANG;
    const Rect moving_part = {layout.left, top, layout.width, layout.clock_top + GLYPH_SIZE - top};
    const uint32_t first_frame = frame_stats().frames; /* also counts frames of the help */
    for (int late = 0, shown = -1; shell_running();) {
        const int place = place_after(info, (int)(frame_stats().frames - first_frame) + late);
        const int playhead = place * layout.width / info->ticks;
        const int seconds = place / frame_stats().rate;
        const bool has_moved = playhead + seconds != shown;
        if (has_moved) {
            surface_fill(stage, moving_part, COLOUR_BLACK);
            draw_waveform(stage, info, playhead);
            draw_clock(stage, layout.left, seconds);
            draw_clock(stage, layout.left + layout.width - text_size("00:00").width,
                       info->ticks / frame_stats().rate);
        }
        shown = playhead + seconds;
        late += shell_present_area(has_moved ? moving_part : (Rect){0}) - 1;
        if (controls_action_pressed())
            return;
    }
}

void sound_scene(void)
{
    const Sound *sound = sound_load(playlist_asset());
    const SoundInfo info = sound_info(sound);
    *screen_palette() = palette_default;
    const Surface *stage = shell_open_page("Space\tplay from the start\n");
    lay_out(stage);
    draw_centred(stage, NAME_TOP, COLOUR_YELLOW, playlist_asset());
    draw_centred(stage, TITLE_TOP, COLOUR_WHITE, info.title);
    shell_hint("Space plays again   F1 help");
    while (shell_running()) {
        const Playback playback = sound_start(sound, (SoundStyle){.loops = repeats(&info)});
        show_playing(stage, &info);
        sound_stop(playback);
    }
}
