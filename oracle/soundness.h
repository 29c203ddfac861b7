// Checks the oracle: no execution that the mode permits may contradict it.
#pragma once

#include "oracle/sim.h"

typedef enum {
    SOUND,
    UNSOUND_INVALID,      // the validator refuses the module
    UNSOUND_UNFINISHED,   // the oracle's own run does not finish
    UNSOUND_UNPROVED,     // it finishes, but with a doubt
    UNSOUND_STOPPED,      // a schedule meets undefined behaviour or the step limit
    UNSOUND_CONTRADICTED, // a schedule changes a word that the oracle calls exact
    UNSOUND_RACED,        // a schedule has a data race
    SOUNDNESS_COUNT,
} Soundness;

typedef struct {
    uint64_t seed; // of the lane layout, which is linear or shuffled, and of the schedules
    uint32_t schedules;
    Coverage *coverage; // may be NULL
    uint64_t differing; // counts the schedules that changed an open word
} SoundnessCheck;

const char *soundness_name(Soundness soundness);
// For a case that is meant to be proved, and names its subgroup size. Sets the case's layout, so
// that a failure can be replayed. `why` is set unless the case is SOUND.
Soundness soundness_check(Case *test, SoundnessCheck *check, Error *why);
