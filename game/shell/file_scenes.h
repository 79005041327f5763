/* The two scenes that both the demo and the viewer have. Each shows playlist_asset(). */
#pragma once

#include <tileboot.h>

void map_scene(void);
void picture_scene(void);

/* A second page about a picture, such as a table of its frames. Space switches between the two. */
typedef struct {
    Size size;
    void (*draw)(const Surface *target, Point scroll, uint32_t ticks);
    bool is_first;
} PicturePage;

/* `page` may be NULL. */
void picture_scene_with(const PicturePage *page);
