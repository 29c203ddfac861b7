// Branches that leave a construct early: break, continue and return under a condition.
#pragma once

#include "generator/flow.h"

// `if (condition) { some statements; jump; }`. can_jump allows it. `agreed`, unless NULL, is a
// value that is the same in all the lanes which meet the condition.
void gen_jump_if(Generator *gen, Value condition, Jump jump, uint32_t statement_count,
                 const Value *agreed);
// Ends the cursor's block with an `if` whose arms both jump, so that nothing reaches its merge.
// False, having emitted nothing, where that does not fit.
bool gen_fork(Generator *gen, Jump first, Jump second);

bool statement_jump_if(Generator *gen);
// A construct that is run once and exists to be broken out of: a loop that never repeats, or a
// switch with only a default. Inliners turn early returns into these.
bool statement_breakable_block(Generator *gen);
