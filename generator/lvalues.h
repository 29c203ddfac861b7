// Lvalues: places that are assigned more than once: values joined by phis, variables and their
// parts.
#pragma once

#include "generator/values.h"

// LVALUE_PHI or LVALUE_VARIABLE, by the program's traits.
LvalueKind pick_lvalue_kind(Generator *gen);
// A reserved lvalue that lasts to the end of the scope, or NO_LVALUE if there is no room.
uint32_t lvalue_declare(Generator *gen, LvalueKind kind, Value initial, Facts facts);
bool lvalue_is_writable(const Generator *gen, uint32_t index);
Value lvalue_read(Generator *gen, uint32_t index);
// False where the lvalue that it tries does not meet the needs.
bool lvalue_read_any(Generator *gen, Needs needs, Value *value);
void lvalue_write(Generator *gen, uint32_t index, Value value);
// Writes some value that fits the lvalue's facts, if it is writable.
void lvalue_assign(Generator *gen, uint32_t index);
// Ends the latest lvalue early, and gives its last value.
Value lvalue_release(Generator *gen);

// An lvalue that takes a value out of the construct that follows, or NO_LVALUE.
uint32_t carry_begin(Generator *gen, bool opens_region);
// For a loop, a second such lvalue that lags an iteration behind the first or swaps with it; or
// NO_LVALUE. The phis of the two cannot be turned into copies one at a time.
uint32_t partner_begin(Generator *gen, uint32_t carry);
// At the end of an iteration.
void carry_advance(Generator *gen, uint32_t carry, uint32_t partner);
// For either lvalue.
void carry_end(Generator *gen, uint32_t carry);

bool statement_declare(Generator *gen);
bool statement_assign(Generator *gen);
