// Selections between two arms.
#pragma once

#include "generator/state.h"

bool statement_if(Generator *gen);
bool statement_partial_value(Generator *gen);
