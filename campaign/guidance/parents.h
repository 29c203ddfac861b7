// The few tapes that libFuzzer breeds from: those whose programs have the most of what is rare, for
// what they cost to run. As their mutants reach the same features, those cease to be rare, and
// other tapes take over.
#pragma once

#include "campaign/guidance/feedback.h"

typedef struct {
    Bytes tape;
    Words rare; // features, as they were when it ran
    double cost;
    double worth;    // as of the last offer
    uint64_t number; // from 1, in the order in which they were kept
} Parent;

// {0} is empty.
typedef struct {
    uint8_t *hits; // by feature: how many programs reached it, up to where it is no longer rare
    VEC(Parent) kept;
    uint64_t ever_kept;
} Parents;

// Counts a program's features, and gives those that are still rare.
Words parents_count(Parents *parents, const Words *features);
// Keeps copies where the tape is worth more than the least of a full set. Gives whether it did.
bool parents_offer(Parents *parents, const Bytes *tape, const Words *rare, double cost);
// The best come last.
void parents_sort(Parents *parents);
void parents_free(Parents *parents);
