#include "kernel/memory/aliases.h"

#include "drivers/pc/port.h"
#include "engine/base/owner.h"
#include "kernel/cpu/exceptions.h"
#include "kernel/memory/paging.h"

#include <stdio.h>
#include <tileboot/system.h>

enum { ALIASES_MAX = 32, ALIAS_REACH = 4 * ALIAS_UNIT, NO_SCENE = -1, LABELS_KEPT = 64 };

typedef struct {
    uintptr_t start, end;
    unsigned owner_serial;
    char text[48];
} Label;

static Alias aliases[ALIASES_MAX];
static int count, scenes_first = NO_SCENE;
static uintptr_t window_start, next_start, highest_end;
static Label labels[LABELS_KEPT];
static unsigned label_count; /* ever */

static uintptr_t round_up(uintptr_t address)
{
    return (address + ALIAS_UNIT - 1) / ALIAS_UNIT * ALIAS_UNIT;
}

static Label *recent_label(unsigned age)
{
    return &labels[(label_count - 1 - age) % LABELS_KEPT];
}

static const Alias *alias_within(uintptr_t start, size_t size)
{
    for (const Alias *alias = aliases; alias < aliases + count; alias++)
        if (start < alias->start + alias->size && alias->start < start + size)
            return alias;
    return NULL;
}

static void explain_fault(uintptr_t address)
{
    if (address < window_start || address >= highest_end || alias_within(address, 1))
        return;
    const char *what = "memory";
    for (unsigned age = LABELS_KEPT; age-- > 0;)
        if (address >= recent_label(age)->start && address < recent_label(age)->end)
            what = recent_label(age)->text;
    panic("%s was used after its scene had ended; make it in each scene that needs it, or before "
          "scene_run()",
          what);
}

void aliases_init(uintptr_t ram_end)
{
    next_start = window_start = round_up(ram_end);
    exceptions_set_explainer(explain_fault);
}

int aliases_begin_scene(void)
{
    const int outer = scenes_first;
    scenes_first = window_start ? count : NO_SCENE;
    return outer;
}

void aliases_end_scene(int outer)
{
    if (scenes_first != NO_SCENE) {
        count = scenes_first;
        paging_set_aliases(aliases, count);
    }
    scenes_first = outer;
}

/* NULL if there is no room. */
static const Alias *add_alias(uintptr_t ram, size_t size)
{
    const uintptr_t first = ram / ALIAS_UNIT * ALIAS_UNIT;
    const uintptr_t end = round_up(size > ALIAS_REACH ? ram + size : ram + ALIAS_REACH);
    const size_t length = (end < window_start ? end : window_start) - first;
    if (count == ALIASES_MAX || length > PAGING_WINDOW - window_start)
        return NULL;
    for (int tries = 0; tries <= count; tries++) {
        if (length > PAGING_WINDOW - next_start)
            next_start = window_start;
        const Alias *outer = alias_within(next_start, length);
        next_start = outer ? outer->start + outer->size : next_start + length;
        if (!outer) {
            highest_end = next_start > highest_end ? next_start : highest_end;
            aliases[count] = (Alias){next_start - length, first, length};
            paging_set_aliases(aliases, ++count);
            return &aliases[count - 1];
        }
    }
    return NULL;
}

/* An owner's blocks follow one another, in each of the two largest regions of RAM. */
static void add_label(uintptr_t start, size_t size, const Owner *owner)
{
    enum { REGIONS_IN_TURN = 2, PADDING_MAX = 15 };
    for (unsigned age = 0; age < REGIONS_IN_TURN; age++) {
        Label *label = recent_label(age);
        if (label->owner_serial == owner->serial && start - label->end <= PADDING_MAX) {
            label->end = start + size;
            return;
        }
    }
    Label *label = &labels[label_count++ % LABELS_KEPT];
    *label = (Label){.start = start, .end = start + size, .owner_serial = owner->serial};
    (void)snprintf(label->text, sizeof label->text, owner->name ? "the %s \"%s\"" : "a %s",
                   owner->kind, owner->name);
}

void *aliases_place(uintptr_t ram, size_t size)
{
    if (scenes_first == NO_SCENE)
        return physical_memory(ram);
    const Alias *alias = &aliases[scenes_first];
    while (alias < aliases + count && (ram < alias->ram || ram + size > alias->ram + alias->size))
        alias++;
    if (alias == aliases + count)
        alias = add_alias(ram, size);
    if (!alias)
        return physical_memory(ram);
    const uintptr_t address = alias->start + (ram - alias->ram);
    if (owner_now()->kind)
        add_label(address, size, owner_now());
    return physical_memory(address);
}
