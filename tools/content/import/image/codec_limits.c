/* ImageMagick's limits for this process. Those in Debian's policy.xml are lower than ours, and no
 * call can raise them. The way that it documents is a policy.xml in MAGICK_CONFIGURE_PATH, which it
 * reads first. Ours sets only sizes: the system's rules on formats and programs still hold. */
#include "tools/content/import/image/codec.h"

#include "formats/pack.h"
#include <glib/gstdio.h>

#define SEARCH_PATH "MAGICK_CONFIGURE_PATH"

/* The largest image twice over, at the 20 bytes a pixel of ImageMagick's widest build. */
#define POLICY                                                                                     \
    "<policymap>\n"                                                                                \
    "<policy domain=\"resource\" name=\"width\" value=\"%d\"/>\n"                                  \
    "<policy domain=\"resource\" name=\"height\" value=\"%d\"/>\n"                                 \
    "<policy domain=\"resource\" name=\"area\" value=\"10GiB\"/>\n"                                \
    "<policy domain=\"resource\" name=\"memory\" value=\"10GiB\"/>\n"                              \
    "</policymap>\n"

void codec_start_with_limits(void (*start)(void))
{
    g_autofree char *own = g_strdup(g_getenv(SEARCH_PATH));
    g_autofree char *folder = g_dir_make_tmp("tileboot-XXXXXX", NULL);
    if (!folder) { /* most images fit the system's limits, and the others are told of them */
        start();
        return;
    }
    g_autofree char *path = g_build_filename(folder, "policy.xml", NULL);
    g_autofree char *text = g_strdup_printf(POLICY, PACK_MAX_IMAGE_SIDE, PACK_MAX_IMAGE_SIDE);
    g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);

    /* A user's own policy stays ahead of ours. */
    g_autofree char *both =
        g_strjoin(G_SEARCHPATH_SEPARATOR_S, own ? own : folder, own ? folder : NULL, NULL);
    g_setenv(SEARCH_PATH, both, true);
    start();
    if (own)
        g_setenv(SEARCH_PATH, own, true);
    else
        g_unsetenv(SEARCH_PATH);
    g_remove(path);
    g_rmdir(folder);
}
