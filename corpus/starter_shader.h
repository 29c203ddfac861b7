// What the starter cases are built from: typed inputs for each lane, and a row of output words for
// each result.
#pragma once

#include "program/target.h"

typedef struct {
    const Target *target;
    Builder builder;
    uint32_t invocations;
    Id u32;
    Id invocation; // LocalInvocationIndex
    Id input;
    Id output;
    uint32_t input_rows; // used so far; a row has a word for each invocation
    uint32_t output_rows;
    size_t calls;
} StarterShader;

StarterShader starter_begin(const Target *target, uint32_t width, uint32_t height);
// Ends the shader's current block, and frees the shader.
Case starter_finish(StarterShader *shader);

// A fresh value that differs by lane. Integers include their edges; floats are small odd numbers.
Id starter_input(StarterShader *shader, ValueType type);
void starter_output(StarterShader *shader, Id value, ValueType type);
// If the target has the call, builds it and outputs its result. A `value` of 0 is a fresh input.
void starter_call(StarterShader *shader, GroupCall call);
