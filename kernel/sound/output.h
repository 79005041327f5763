/* The sound card, if there is one, and keeping its buffer filled. */
#pragma once

#include "engine/audio/audio.h"
#include "kernel/sound/sound.h"

#include <tileboot/surface.h>

typedef void Render(void *output, int frames);

/* Looks for a card, unless that has been done. Only this call links the drivers. If a codec is
 * slow to wake, the search goes on in the background. */
void output_open(const SoundSetup *setup);

/* Also true during such a search, when what is rendered goes unheard. */
bool output_has_card(void);

/* The card's. Without one, what would suit this CPU. */
AudioFormat output_format(void);
Tier output_tier(void);

/* Has `render` replace what the card has used up. Call at least every two ticks. */
void output_top_up(Render *render);

/* Until the next top-up. */
void output_silence(void);
