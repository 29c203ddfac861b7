// What the two uses of wavefuzz-libfuzzer share: libFuzzer's loop over tapes.
#pragma once

#include "generator/mutate.h"

typedef struct {
    // Gives the tape its next contents. `other` is a second parent, or NULL.
    void (*next)(Bytes *tape, const Bytes *other, Mutator *mutator);
    // Gives the features that a tape reaches. It is not called for one without a whole plan.
    Words (*run)(const Bytes *tape);
} TapeTarget;

// Takes libFuzzer's command line. It may exit rather than give the status.
int libfuzzer_run(int argc, char **argv, const TapeTarget *target);

// serve.c: the child that campaign/guidance/engine.h describes.
int serve_as_engine(const char *seed_flag);
// alone.c: the plain target.
int fuzz_alone(int argc, char **argv);
