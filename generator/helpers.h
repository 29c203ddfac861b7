// Helper invocations: testing for them, making more, and keeping results exact among them.
#pragma once

#include "generator/values.h"

Value gen_is_helper(Generator *gen);
// In a fragment shader, helpers get 0 in place of the value.
Value clear_in_helpers(Generator *gen, Value value);
// Where helpers_in_doubt: gives them an operand that changes no other lane's result. Says whether
// the op's result is then the same, in the other lanes, whether or not they take part.
bool neutralize_helpers(Generator *gen, OpRequest *request);

bool statement_without_helpers(Generator *gen);
bool statement_demote(Generator *gen);
// OpTerminateInvocation, OpKill, or a return from main that leaves each quad alive.
bool statement_terminate(Generator *gen);
