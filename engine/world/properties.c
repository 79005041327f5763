/* Looking properties up, through the sets that they inherit from. */
#include "engine/world/world.h"
#include <stdio.h>
#include <string.h>

static const PackPropertySet *set_record(const World *world, uint32_t number)
{
    return (const PackPropertySet *)pack_items(&world->record->property_sets) + number - 1;
}

Properties properties_of(const World *world, uint32_t set)
{
    return (Properties){world, NULL, set, set > 0 ? (int)set_record(world, set)->name_count : 0};
}

/* As strcmp() would, if `name` ended after `length` characters. */
static int compare(const char *name, size_t length, const char *other)
{
    size_t i = 0;
    while (i < length && name[i] == other[i])
        i++;
    return (i < length ? (uint8_t)name[i] : 0) - (uint8_t)other[i];
}

static const PackProperty *search(const World *world, uint32_t set, const char *name, size_t length)
{
    for (; set > 0; set = set_record(world, set)->inherited) {
        const PackProperty *table = pack_items(&world->record->property_table);
        uint32_t low = set_record(world, set)->first;
        uint32_t high = low + set_record(world, set)->count;
        while (low < high) {
            const uint32_t middle = (low + high) / 2;
            const int order = compare(name, length, pack_text(&table[middle].name));
            if (order == 0)
                return &table[middle];
            if (order < 0)
                high = middle;
            else
                low = middle + 1;
        }
    }
    return NULL;
}

/* In "a.b" the dot may be part of a property's name, or may select member b of the class property
 * a. The whole name is tried first. */
static const PackProperty *find(Properties properties, const char *name)
{
    if (properties.item && *name == '\0')
        return properties.item;
    uint32_t set = properties.set;
    const PackProperty *found = search(properties.world, set, name, strlen(name));
    for (const char *at = name; !found && *at; at++) {
        const PackProperty *outer =
            *at == '.' ? search(properties.world, set, name, (size_t)(at - name)) : NULL;
        if (outer && outer->members > 0) {
            set = outer->members;
            name = at + 1;
            found = search(properties.world, set, name, strlen(name));
        }
    }
    return found;
}

const char *property_text(Properties properties, const char *name, const char *fallback)
{
    const PackProperty *property = find(properties, name);
    return property ? pack_text(&property->text) : fallback;
}

int property_int(Properties properties, const char *name, int fallback)
{
    const PackProperty *property = find(properties, name);
    return property ? property->number : fallback;
}

Fixed property_fixed(Properties properties, const char *name, Fixed fallback)
{
    const PackProperty *property = find(properties, name);
    return property ? property->fixed : fallback;
}

const Object *property_object(Properties properties, const char *name)
{
    const int id = property_int(properties, name, 0);
    if (id == 0)
        return NULL;
    const World *world = properties.world;
    const uint32_t *indices = pack_items(&world->record->objects_by_id);
    uint32_t low = 0;
    uint32_t high = world->record->objects_by_id.count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        const Object *object = &world->objects[indices[middle]];
        if (object->id == id)
            return object;
        if (id < object->id)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

Properties property_item(Properties properties, const char *name, int index)
{
    const PackProperty *list = find(properties, name);
    char digits[sizeof "-2147483648"];
    const size_t length = (size_t)snprintf(digits, sizeof digits, "%d", index);
    const PackProperty *item =
        list ? search(properties.world, list->members, digits, length) : NULL;
    Properties result = properties_of(properties.world, item ? item->members : 0);
    result.item = item;
    return result;
}
