/* The builds of a watched run. Each is another process, so that no fault in it ends the watch:
 *
 *     the watcher --starts--> `make run`, or the watcher's own command line
 *          ^                       |
 *          |                  `tileboot run` finds TILEBOOT_WATCH in its environment, and instead
 *          +---------------------- of booting, leaves what it has built in that folder
 *
 * So whatever a game's Makefile does for `make run` holds for `make watch`. */
#pragma once

#include "tools/cli/arguments.h"
#include "tools/host/changes.h"

/* The builder's side. */
bool rebuild_is_asked_for(void);
void rebuild_hand_over(const Arguments *arguments);

typedef struct {
    Arguments arguments;
    Payload payload; /* with no report, which is printed already */
    GBytes *elf;     /* the kernel's whole file, which the next build may replace */
} Build;

void rebuild_free(Build *build);

/* Set the first two, and leave the rest zero. */
typedef struct {
    char **command;
    bool is_make;

    Changes *changes;
    GHashTable *changed;            /* the paths that have changed since the last good build */
    GSubprocess *process;           /* NULL between builds */
    gint64 started, next_look, due; /* `due` is 0 unless a build is to start then */
    gint64 due_at_latest;
    bool is_retry;
    char *errors; /* of the last build, if it failed */
} Rebuilder;

/* Call often. It starts a build when one is needed, and prints what builds say. Returns each good
 * build that differs from `running`, which may be NULL; otherwise NULL. */
Build *rebuild_poll(Rebuilder *rebuilder, Build *running);
