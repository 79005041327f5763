#include "bench.h"

enum { CACHE_LINE = 64 };

int any(int lowest, int highest)
{
    static Random random;
    return random_between(&random, lowest, highest);
}

/* Surfaces that share a palette are copied index for index. */
static SDL_Surface *sdl_over(const Surface *surface, int width, int bits_per_pixel)
{
    static SDL_Palette *palette;
    if (!palette) {
        palette = SDL_AllocPalette(PALETTE_SIZE);
        for (int i = 0; i < PALETTE_SIZE; i++)
            SDL_SetPaletteColors(palette, &(SDL_Color){(Uint8)i, 0, 0, SDL_ALPHA_OPAQUE}, i, 1);
    }
    SDL_Surface *sdl = SDL_CreateRGBSurfaceFrom(surface->pixels, width, surface->height,
                                                bits_per_pixel, surface->pitch, 0, 0, 0, 0);
    if (bits_per_pixel == 8)
        SDL_SetSurfacePalette(sdl, palette);
    return sdl;
}

Picture picture_new(Size size, int bits_per_pixel)
{
    const int pitch = size.width * bits_per_pixel / 8;
    uint8_t *pixels = memory_alloc((size_t)(pitch * size.height) + CACHE_LINE);
    pixels += -(uintptr_t)pixels % CACHE_LINE;
    Picture picture = {
        .ours = {.pixels = pixels, .width = pitch, .height = size.height, .pitch = pitch}};
    picture.allegro = create_bitmap_ex(bits_per_pixel, size.width, size.height);
    for (int y = 0; y < size.height; y++)
        picture.allegro->line[y] = pixels + y * pitch;
    picture.sdl = sdl_over(&picture.ours, size.width, bits_per_pixel);
    return picture;
}

Picture picture_solid(Size size)
{
    const Picture picture = picture_new(size, 8);
    for (int i = 0; i < size.width * size.height; i++)
        picture.ours.pixels[i] = (uint8_t)any(1, 255);
    return picture;
}

Picture picture_blob(Size size)
{
    const Picture picture = picture_solid(size);
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            const double across = (2.0 * x + 1) / size.width - 1;
            const double down = (2.0 * y + 1) / size.height - 1;
            /* A disc with a ragged rim. */
            if (across * across + down * down > any(60, 90) / 100.0)
                surface_write(&picture.ours, (Point){x, y}, 0);
        }
    }
    return picture;
}

Cutout cutout_of(const Picture *picture)
{
    const Cutout cutout = {sprite_new(&picture->ours), get_rle_sprite(picture->allegro),
                           sdl_over(&picture->ours, picture->ours.width, 8)};
    SDL_SetColorKey(cutout.sdl, SDL_TRUE, 0);
    SDL_SetSurfaceRLE(cutout.sdl, SDL_TRUE);
    return cutout;
}

void sdl_put(SDL_Surface *target, SDL_Surface *source, Point at)
{
    SDL_Rect from = {0, 0, source->w, source->h};
    SDL_Rect to = {at.x, at.y, source->w, source->h};
    if (at.x >= 0 && at.y >= 0 && at.x + source->w <= target->w && at.y + source->h <= target->h)
        SDL_LowerBlit(source, &from, target, &to);
    else
        SDL_UpperBlit(source, NULL, target, &to);
}
