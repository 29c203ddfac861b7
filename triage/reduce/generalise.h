// One bug can reduce to several suspects. Probes on the best case tell which stands for them all.
#pragma once

#include "triage/reduce/reducer.h"

// `specific` is that of witness_examine. The best case stays.
Suspect generalise_suspect(Reducer *reducer, const Suspect *specific);
