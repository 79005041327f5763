#include "engine/base/names.h"
#include "engine/base/platform.h"
#include <stdio.h>
#include <string.h>

enum { LIST_MAX = 400 };

static int first_called(const char *name, const void *items, int count, NameOf *name_of)
{
    int index = 0;
    while (index < count && strcmp(name_of(items, index), name) != 0)
        index++;
    return index;
}

bool names_have(const char *name, const void *items, int count, NameOf *name_of)
{
    return *name != '\0' && first_called(name, items, count, name_of) < count;
}

int names_find(const char *kind, const char *name, const void *items, int count, NameOf *name_of)
{
    const int found = first_called(name, items, count, name_of);
    if (found < count && *name != '\0')
        return found;

    char list[LIST_MAX] = "none";
    size_t length = 0;
    for (int i = 0; i < count && length < sizeof list; i++) {
        const char *other = name_of(items, i);
        if (*other != '\0' && first_called(other, items, i, name_of) == i)
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%s",
                                       length > 0 ? ", " : "", other);
    }
    panic("no %s \"%s\". There are: %s%s", kind, name, list, length < sizeof list ? "" : "...");
}
