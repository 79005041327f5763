/* BMFont's text form. Each line is a tag and its attributes: char id=65 x=0 letter="A" */
#include "tools/content/import/font/bmfont.h"

#include "tools/content/job/text.h"
#include <string.h>

#define BLANKS " \t"

/* The format has no escapes, and programs write letter=""", so a value ends only at a quote that
 * ends a word. NULL if there is none. */
static char *closing_quote(char *value)
{
    char *quote = strchr(value, '"');
    while (quote && quote[1] != '\0' && !strchr(BLANKS, quote[1]))
        quote = strchr(quote + 1, '"');
    return quote;
}

/* A word with no = is passed over: some programs leave a name with spaces unquoted. */
static void set_attributes(Node *node, char *rest)
{
    while (*(rest += strspn(rest, BLANKS)) != '\0') {
        char *key = rest, *key_end = key + strcspn(key, BLANKS "=");
        rest = key_end + strspn(key_end, BLANKS);
        if (*rest != '=')
            continue;
        char *value = rest + 1 + strspn(rest + 1, BLANKS);
        const bool is_quoted = *value == '"';
        value += is_quoted;
        char *end = is_quoted ? closing_quote(value) : value + strcspn(value, BLANKS);
        if (!end) {
            NODE_FAIL(node, "a value has no closing quote");
            return;
        }
        *key_end = '\0';
        node_set(node, key, value, end - value);
        rest = end + is_quoted;
    }
}

/* In XML, each page is within `pages`, and likewise each char and kerning. */
static void add_line(Node *root, GHashTable *lists, char *line, int number)
{
    static const char *const items[] = {"page", "char", "kerning", NULL};
    static const char *const list_names[] = {"pages", "chars", "kernings", NULL};
    line += strspn(line, BLANKS);
    g_autofree char *tag = g_strndup(line, strcspn(line, BLANKS));
    if (*tag == '\0')
        return;
    const bool is_item = g_strv_contains(items, tag);
    Node *node = NULL;
    if (is_item || g_strv_contains(list_names, tag)) {
        g_autofree char *name = g_strconcat(tag, is_item ? "s" : "", NULL);
        node = g_hash_table_lookup(lists, name);
        node = node ? node : node_add(root->document, root, name);
        g_hash_table_insert(lists, (void *)node->name, node);
    }
    if (is_item || !node)
        node = node_add(root->document, is_item ? node : root, tag);
    node->line = number;
    set_attributes(node, line + strlen(tag));
}

const Node *bmfont_parse_text(Job *job, const char *path, GBytes *bytes)
{
    g_autofree char *text = text_decode_whole(job, path, bytes);
    if (!text)
        return NULL;
    Node *root = node_add(node_new_document(job, path), NULL, "font");
    g_autoptr(GHashTable) lists = g_hash_table_new(g_str_hash, g_str_equal);
    int number = 1;
    for (char *line = text, *next; *line != '\0' && job_ok(job); line = next, number++) {
        char *end = line + strcspn(line, "\r\n");
        next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        add_line(root, lists, line, number);
    }
    return job_ok(job) ? root : NULL;
}
