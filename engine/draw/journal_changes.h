/* Reading the journal for what has changed. */
#pragma once

#include "engine/draw/journal.h"

/* As an AreaVisitor, but it is called too often to copy the area. */
typedef void ChangeVisitor(const Rect *area, void *context);

/* Who is told of changes. */
typedef struct {
    ChangeVisitor *visit;
    void *context;

    /* Optional, and only with no step: the picture as it was. Stars are erased and drawn again in
     * every frame, and this spares a visit for those that end as they began. */
    const uint8_t *before;
} ChangeReader;

/* Visits areas of the back buffer, outside which each pixel is what the pixel `step` from it was at
 * the journal's position `since`. Returns false, perhaps after some visits, if any may differ. */
bool journal_visit_changes(uint32_t since, Point step, ChangeReader reader);
