#include "campaign/guidance/source.h"

enum {
    WORSE_EVERY = 8,    // turns; it may have become the better
    RECENT_TURNS = 512, // about as long as a gain is remembered
};

TapeSource yields_choose(Yields *yields) {
    double seed = yields->gains[SOURCE_SEED] / (yields->tapes[SOURCE_SEED] + 1);
    double engine = yields->gains[SOURCE_ENGINE] / (yields->tapes[SOURCE_ENGINE] + 1);
    bool takes_worse = ++yields->turns % WORSE_EVERY == 0;
    return (engine > seed) != takes_worse ? SOURCE_ENGINE : SOURCE_SEED;
}

// Gains fall as a campaign goes on, so both sources' records age alike, whichever is used.
void yields_note(Yields *yields, TapeSource source, size_t new_features) {
    for (TapeSource each = 0; each < SOURCE_COUNT; each++) {
        yields->gains[each] *= 1 - 1.0 / RECENT_TURNS;
        yields->tapes[each] *= 1 - 1.0 / RECENT_TURNS;
    }
    yields->gains[source] += (double)new_features;
    yields->tapes[source]++;
}
