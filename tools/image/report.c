#include "tools/image/report.h"

#include "tools/host/printer.h"
#include "tools/image/largest.h"
#include "tools/image/memory_needed.h"

/* Such a line is shown even without --verbose: colours were lost, or a module could only be stored
 * as a wave. */
static bool tells_of_loss(const char *line)
{
    return strstr(line, " dB)") || strstr(line, " at worst)");
}

void report_assets(Payload *payload, const GPtrArray *lines, KernelFile *kernel)
{
    if (lines->len == 0)
        return;
    size_t *bytes = g_new(size_t, lines->len);
    g_autoptr(GString) shown = g_string_new(NULL);
    size_t total = 0;
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        total += bytes[i] = memory_needed_by_asset(payload, i);
        if (printer_is_verbose || tells_of_loss(line))
            g_string_append_printf(shown, "%s; %zu KB of memory\n", line, (bytes[i] + 1023) / 1024);
    }
    g_autofree char *largest = largest_by(g_bytes_get_data(payload->pack, NULL), bytes);
    g_free(bytes);
    g_string_prepend(payload->report, shown->str);
    g_string_append_printf(payload->report, "%u asset%s in %zu KB of memory. Largest: %s\n",
                           lines->len, lines->len == 1 ? "" : "s", (total + 1023) / 1024, largest);

    g_autofree char *advice = g_strconcat("\nLargest: ", largest, NULL);
    kernel_file_set_text(kernel, "memory_largest_assets", advice);
}
