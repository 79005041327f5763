/* What the engine asks of whatever program it is part of. */
#include "tools/failure.h"

#include <tileboot/memory.h>
#include <tileboot/system.h>

void *memory_alloc(size_t size)
{
    return g_malloc0(MAX(size, 1));
}

void panic(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fail("%s", message);
}
