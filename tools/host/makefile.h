/* Text that make reads. */
#pragma once

#include <glib.h>

/* A path as one word of a rule. The caller frees it. */
char *makefile_escape(const char *path);

/* The headers in a compiler's file of dependencies, made with -MP. None if it is missing. */
GStrv makefile_read_headers(const char *path);

/* Writes a rule that rebuilds `target` when one of `inputs` changes or is deleted. */
void makefile_write_dependencies(const char *path, const char *target, const GPtrArray *inputs);
