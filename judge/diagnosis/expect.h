// The output that a user expects, against what a route gave and what the oracle promises.
#pragma once

#include "oracle/compare.h"

// The first bytes of a buffer.
typedef struct {
    size_t buffer; // index into the case's buffers
    Bytes data;    // no longer than that buffer
} Expectation;

typedef VEC(Expectation) Expectations;

typedef struct {
    size_t words;  // expected and compared; 0 where there was no output
    size_t missed; // of those
    Mismatch first;
} Fulfilment;

// `oracle` is NULL or finished. Where it bounds a float, any two values within the bound match;
// a word that it calls poison matches nothing, unless the cause is merely an infinity or a NaN.
Fulfilment expectations_check(const Expectations *expectations, const Buffers *actual,
                              const Simulation *oracle);
void expectations_free(Expectations *expectations);
