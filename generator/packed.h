// Parts of a word on their way across lanes. A cross-lane instruction moves whole registers, so a
// compiler must place each part in one, and may fold the packing into the move or into its user.
#pragma once

#include "generator/state.h"

bool statement_packed_move(Generator *gen);
