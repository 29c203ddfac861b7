// Vectors and tables, taken apart and put together.
#pragma once

#include "generator/state.h"

bool statement_composite(Generator *gen);
