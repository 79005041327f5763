#include "engine/base/rate.h"

int tick_rate = 70;
