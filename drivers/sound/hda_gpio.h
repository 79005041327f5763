/* Some PCs switch their amplifier by one of the codec's general-purpose pins. The specification has
 * no way to say which, and on other PCs the same pin may light a lamp, or mute. So only the rules
 * that Linux has for whole families of codec are followed. */
#pragma once

#include "drivers/sound/hda_link.h"

/* `group` is the node of the codec's audio function group. */
void hda_gpio_switch_on(HdaLink *link, unsigned codec, unsigned group);
