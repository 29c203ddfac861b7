#include "campaign/guidance/source.h"

enum {
    WORSE_EVERY = 8,    // turns; it may have become the better
    RECENT_TURNS = 512, // about as long as a gain is remembered
    STANDING_OUT = 2,   // times the usual gain
};

static double mean_gain(const Yields *yields, TapeSource source) {
    return yields->gains[source] / (yields->tapes[source] + 1);
}

TapeSource yields_choose(Yields *yields) {
    bool engine_leads = mean_gain(yields, SOURCE_ENGINE) > mean_gain(yields, SOURCE_SEED);
    bool takes_worse = ++yields->turns % WORSE_EVERY == 0;
    return engine_leads != takes_worse ? SOURCE_ENGINE : SOURCE_SEED;
}

bool yields_stands_out(const Yields *yields, size_t features) {
    double usual = MAX(mean_gain(yields, SOURCE_ENGINE), mean_gain(yields, SOURCE_SEED));
    return features > 0 && (double)features >= STANDING_OUT * usual;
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
