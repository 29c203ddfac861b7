// Sending a given value through some subgroup op of the program's, for statements that go on to
// compute with the result.
#pragma once

#include "generator/values.h"

typedef enum {
    MOVE_ANY,
    MOVE_UNCHANGED,  // each lane gets the bits of one lane, or 0: a read, and no arithmetic
    MOVE_TO_UNIFORM, // all lanes get one result
} MoveKind;

// A compiler folds a read into the instruction that uses it only if no guard stands between the
// two. So the guard is left to the caller.
typedef struct {
    Value value;   // of the operand's type
    Value present; // if it has an id, `value` is poison in the lanes where this is false
} Moved;

// Where no op of the program's takes the value, it stays as it is.
Moved move_across_lanes(Generator *gen, Value value, MoveKind kind);
// `result` is computed from the moved value, by no instruction for which poison is undefined
// behaviour. Lanes that read nothing get a constant instead.
Value moved_guard(Generator *gen, const Moved *moved, Value result);
// Both of these, with nothing between. The result mostly goes to an output as well, since its user
// may lose it.
Value move_and_guard(Generator *gen, Value value, MoveKind kind);
