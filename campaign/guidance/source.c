#include "campaign/guidance/source.h"

enum {
    WORSE_EVERY = 8,    // turns, the worse source is tried again
    RECENT_TURNS = 512, // about as long as a gain is remembered
};

static double mean_gain(const Yields *yields, TapeSource source) {
    return yields->gains[source] / (yields->costs[source] + 1);
}

TapeSource yields_choose(Yields *yields) {
    // Mutants get better only by having turns, so a near tie goes to them.
    bool engine_leads = mean_gain(yields, SOURCE_ENGINE) * 1.25 > mean_gain(yields, SOURCE_SEED);
    bool takes_worse = ++yields->turns % WORSE_EVERY == 0;
    return engine_leads != takes_worse ? SOURCE_ENGINE : SOURCE_SEED;
}

// Gains fall as a campaign goes on, so both sources' records age alike, whichever is used.
void yields_note(Yields *yields, TapeSource source, size_t new_features, double cost) {
    for (TapeSource each = 0; each < SOURCE_COUNT; each++) {
        yields->gains[each] *= 1 - 1.0 / RECENT_TURNS;
        yields->costs[each] *= 1 - 1.0 / RECENT_TURNS;
    }
    yields->gains[source] += (double)new_features;
    yields->costs[source] += cost;
}
