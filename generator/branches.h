// Selections: if, if that ends in a jump, and switch.
#pragma once

#include "generator/flow.h"

// `if (condition) { some statements; jump; }`. can_jump allows it.
void gen_jump_if(Generator *gen, Value condition, Jump jump, uint32_t statement_count);

// Ends the function: with a return, or with one in each arm of an `if`, whose merge nothing
// reaches.
void gen_final_return(Generator *gen);

bool statement_if(Generator *gen);
bool statement_partial_value(Generator *gen);
bool statement_jump_if(Generator *gen);
bool statement_switch(Generator *gen);
