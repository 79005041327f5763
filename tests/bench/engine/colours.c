/* Palette effects, and expanding the screen for a framebuffer. */
#include "bench.h"
#include "engine/draw/expand.h"

enum { SCALE = 5, TRUE_COLOUR = 32 };

typedef struct {
    Picture frame;
    Picture converted; /* the peers convert first, while the picture is small, and then enlarge */
    Expansion expansion;
} Display;

static void our_expand(const Picture *target, const void *data, int frame)
{
    const Display *display = data;
    Surface source = display->frame.ours;
    (void)frame;
    source.tier = target->ours.tier;
    expand_surface(target->ours.pixels, &source, &display->expansion);
}

static void allegro_expand(const Picture *target, const void *data, int frame)
{
    const Display *display = data;
    BITMAP *small = display->converted.allegro;
    (void)frame;
    blit(display->frame.allegro, small, 0, 0, 0, 0, small->w, small->h);
    stretch_blit(small, target->allegro, 0, 0, small->w, small->h, 0, 0, target->allegro->w,
                 target->allegro->h);
}

static void sdl_expand(const Picture *target, const void *data, int frame)
{
    const Display *display = data;
    (void)frame;
    sdl_put(display->converted.sdl, display->frame.sdl, (Point){0, 0});
    SDL_SoftStretch(display->converted.sdl, NULL, target->sdl, NULL);
}

/* Gives all three the default palette, as Allegro widens it to 8 bits a channel. */
static void share_palette(Display *display)
{
    PALETTE palette;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        const Colour colour = palette_default.colours[i];
        palette[i] = (RGB){colour.red, colour.green, colour.blue, 0};
    }
    set_color_depth(TRUE_COLOUR);
    select_palette(palette);
    SDL_Palette *sdl_palette = SDL_AllocPalette(PALETTE_SIZE);
    for (int i = 0; i < PALETTE_SIZE; i++) {
        SDL_Color colour;
        display->expansion.colours[i] = (uint32_t)palette_color[i];
        SDL_GetRGBA(display->expansion.colours[i], display->converted.sdl->format, &colour.r,
                    &colour.g, &colour.b, &colour.a);
        SDL_SetPaletteColors(sdl_palette, &colour, i, 1);
    }
    SDL_SetSurfacePalette(display->frame.sdl, sdl_palette);
}

/* The results of these go where pixels would, so that the tiers can be compared. */
static void our_fade(const Picture *target, const void *data, int frame)
{
    palette_fade((Palette *)target->ours.pixels, &palette_default, data, frame % 64, 64);
}

static void allegro_fade(const Picture *target, const void *data, int frame)
{
    fade_interpolate(desktop_palette, data, (RGB *)target->ours.pixels, frame % 64, 0,
                     PALETTE_SIZE - 1);
}

static void our_rotate(const Picture *target, const void *data, int frame)
{
    (void)data;
    palette_rotate((Palette *)target->ours.pixels, COLOUR_STANDARD_COUNT, PALETTE_SIZE - 1, frame);
}

void measure_colours(void)
{
    const Size size = {SCALE * SCREEN_SIZE.width, SCALE * SCREEN_SIZE.height};
    const size_t pitch = (size_t)size.width * sizeof(uint32_t);
    Display display = {
        .frame = picture_solid(SCREEN_SIZE),
        .converted = picture_new(SCREEN_SIZE, TRUE_COLOUR),
        .expansion = {.bytes_per_pixel = sizeof(uint32_t),
                      .scale = SCALE,
                      .pitch = pitch,
                      .scratch = memory_alloc(pitch + EXPAND_SCRATCH_SLACK)},
    };
    share_palette(&display);
    measure((Workload){"expand",
                       size,
                       TRUE_COLOUR,
                       &display,
                       our_expand,
                       {{"Allegro", allegro_expand}, {"SDL", sdl_expand}}});
    measure((Workload){"palette-fade",
                       .data = black_palette,
                       our_fade,
                       {{"Allegro", allegro_fade}},
                       .pixels_differ = true,
                       .has_no_goal = true /* it takes under a microsecond */});
    measure((Workload){"palette-rotate", .ours = our_rotate});
}
