/* Maps, tilesets, projects and sprite sheets, in XML and JSON. The input's length picks the
 * options. */
#include "tests/fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const files[] = {"input", NULL};
    static const char *const through_project[] = {"project/map.tmx", NULL};
    if (memmem(data, size, "propertyTypes", strlen("propertyTypes"))) {
        exercise_file(data, size, (ContentRequest){.files = through_project, .for_game = true});
        return 0;
    }
    exercise_file(data, size,
                  (ContentRequest){.files = files, .for_game = size % 2, .flat = size % 5 == 0});
    return 0;
}

/* Changing bytes mostly breaks the syntax, so most changes are to a number, an attribute or
 * a line. */

static const char *const numbers[] = {
    "0",      "1",     "2",       "3",        "7",         "-1",         "-17",        "0.5",
    "31",     "33",    "255",     "1000",     "16384",     "-16384",     "65535",      "0.0001",
    "1e-300", "1e300", "4194304", "-4194304", "268435454", "2147483647", "3758096385", "4294967295",
};

static const char *const attributes[] = {
    "x",
    "y",
    "width",
    "height",
    "margin",
    "spacing",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "parallaxoriginy",
    "rotation",
    "opacity",
    "visible",
    "infinite",
    "repeatx",
    "repeaty",
    "gid",
    "fillmode='preserve-aspect-fit' z",
    "tilerendersize='grid' z",
    "renderorder='left-up' z",
    "staggerindex='even' z",
    "tintcolor='#80ff0080' z",
    "template='thing.tx' z",
};

#define PICK(random, list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

static void change_number(GString *text, size_t at, GRand *random)
{
    at += strcspn(text->str + at, "0123456789");
    g_string_erase(text, (gssize)at, (gssize)strspn(text->str + at, "0123456789."));
    g_string_insert(text, (gssize)at, PICK(random, numbers));
}

static void add_attribute(GString *text, size_t at, GRand *random)
{
    at += strcspn(text->str + at, "<");
    at += strcspn(text->str + at, " >");
    g_autofree char *attribute =
        g_strdup_printf(" %s='%s'", PICK(random, attributes), PICK(random, numbers));
    g_string_insert(text, (gssize)at, attribute);
}

static void repeat_or_drop_line(GString *text, size_t at, GRand *random)
{
    at += strcspn(text->str + at, "\n");
    const size_t length = text->str[at] ? 1 + strcspn(text->str + at + 1, "\n") : 0;
    if (g_rand_boolean(random))
        g_string_insert_len(text, (gssize)at, text->str + at, (gssize)length);
    else
        g_string_erase(text, (gssize)at, (gssize)length);
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static void (*const changes[])(GString *, size_t, GRand *) = {
        change_number, change_number, add_attribute, repeat_or_drop_line, NULL};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    void (*change)(GString *, size_t, GRand *) = PICK(random, changes);
    if (!change || size == 0)
        return LLVMFuzzerMutate(data, size, room);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    change(text, (size_t)g_rand_int_range(random, 0, (int)size), random);
    memcpy(data, text->str, MIN(text->len, room));
    return MIN(text->len, room);
}
