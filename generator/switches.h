// Selections by a number.
#pragma once

#include "generator/state.h"

bool statement_switch(Generator *gen);
