// Where the next tape should come from. At first a random tape reaches more that is new than a
// mutant, which shares much with its parent; later the reverse may hold. So both are measured.
#pragma once

#include "base/base.h"

typedef enum {
    SOURCE_SEED,   // the tape that an unguided run would take
    SOURCE_ENGINE, // libFuzzer's next mutant
    SOURCE_STORE,  // one whose features are out of date
    SOURCE_COUNT,
} TapeSource;

// {0} to begin with.
typedef struct {
    // Sums in which older turns weigh less.
    double gains[SOURCE_COUNT]; // new features
    double costs[SOURCE_COUNT]; // as feedback_cost gives them
    uint64_t turns;
} Yields;

// The seed or the engine: mostly the one that has lately gained more.
TapeSource yields_choose(Yields *yields);
void yields_note(Yields *yields, TapeSource source, size_t new_features, double cost);
