/* Everything on the screen: the status bar, and beneath it the level and its banners. */
#pragma once

#include "game/demo/platformer/bar.h"

typedef struct {
    const Surface *stage;
    Surface field; /* the part of the stage below the bar */
    View *view;
    const Sheet *actors, *banners;
    const Translucency *glass; /* the blend table for ghosts and panels */
    Bar bar;
    uint32_t ticks; /* for animations */
} Picture;

/* Loads the sheets. Then give it a stage, and a view for each fresh copy of the level. */
Picture picture_load(void);
void picture_open(Picture *picture, const Surface *stage, World *world);

void picture_tick(Picture *picture, Point centre);
void picture_draw(const Picture *picture, const Game *game);

/* A frame of banners.tsx, by its class. */
void picture_draw_banner(const Picture *picture, const char *name);
