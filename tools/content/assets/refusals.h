/* Formats that are known only so that they can be refused by name. */
#pragma once

#include "tools/content/assets/source.h"

/* The format's name, and the way out. NULL if the file is in none of them. */
const char *refusal_by_name(const Source *source);
