// Places that are assigned more than once: values joined by phis, variables and their parts.
#pragma once

#include "generator/values.h"

// SLOT_PHI or SLOT_VARIABLE, by the program's traits.
SlotKind pick_slot_kind(Generator *gen);
// A reserved slot that lasts to the end of the scope, or NO_SLOT if there is no room.
uint32_t slot_declare(Generator *gen, SlotKind kind, Value initial, Facts facts);
bool slot_is_writable(const Generator *gen, uint32_t index);
Value slot_read(Generator *gen, uint32_t index);
// False where the slot that it tries does not meet the needs.
bool slot_read_any(Generator *gen, Needs needs, Value *value);
void slot_write(Generator *gen, uint32_t index, Value value);
// Writes some value that fits the slot's facts, if it is writable.
void slot_assign(Generator *gen, uint32_t index);
// Ends the latest slot early, and gives its last value.
Value slot_release(Generator *gen);

// A slot that takes a value out of the construct that follows, or NO_SLOT.
uint32_t carry_begin(Generator *gen, bool opens_region);
// For a loop, a second such slot that lags an iteration behind the first or swaps with it; or
// NO_SLOT. The phis of the two cannot be turned into copies one at a time.
uint32_t partner_begin(Generator *gen, uint32_t carry);
// At the end of an iteration.
void carry_advance(Generator *gen, uint32_t carry, uint32_t partner);
// For either slot.
void carry_end(Generator *gen, uint32_t carry);

bool statement_declare(Generator *gen);
bool statement_assign(Generator *gen);
