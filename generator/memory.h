// Memory that invocations share, used so that the outcome does not depend on their order.
#pragma once

#include "generator/state.h"

bool statement_atomic(Generator *gen);
// Each invocation stores to shared memory and, after a barrier, loads what another stored.
bool statement_exchange(Generator *gen);
