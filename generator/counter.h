// The counter that ends a loop after a few iterations.
#pragma once

#include "generator/values.h"

typedef struct {
    uint32_t lvalue;
    int32_t step;
    Value end;
    SpvOp stays; // compares the counter with `end`
    SpvOp leaves;
} Counter;

// Declares its lvalue. `trips` is a small u32, and lanes leave as uniformly as `exits`. A `plain`
// counter is a phi that counts up by 1, the only kind that the oracle bounds under open control
// flow.
Counter counter_begin(Generator *gen, Value trips, Uniformity exits, bool plain);
Value counter_test(Generator *gen, const Counter *counter, bool to_leave);
void counter_step(Generator *gen, const Counter *counter);
