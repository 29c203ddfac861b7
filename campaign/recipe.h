// Enough to generate a program again, however it was steered or guided.
#pragma once

#include "generator/generator.h"

// Plain data, but for the tape.
typedef struct {
    uint64_t seed;
    uint64_t program;
    Target target;
    GeneratorOptions options;
    Bytes tape; // if not empty, it stands in for the one that `seed` and `program` give
} Recipe;

Case recipe_generate(const Recipe *recipe);
// As Finding.origin, and as the task in flight.
ALLOCATOR char *recipe_describe(const Recipe *recipe);
