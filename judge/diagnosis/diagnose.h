// A user's question about their own shader: is it the shader, or the driver?
#pragma once

#include "judge/diagnosis/sweep.h"
#include "judge/judge.h"
#include "program/resources.h"

// The shader's run on one route.
typedef struct {
    char *route;
    Judgement judgement;
} RouteRun;

typedef VEC(RouteRun) RouteRuns;

typedef struct {
    const Case *test;
    const Resources *resources; // says which buffers have a length that was guessed
    RouteRuns runs;
    Expectations expectations;
    uint64_t step_limit; // as in SimOptions
    bool no_sweep;
} Question;

// X(enum suffix, name, how the closing sentence begins)
#define CULPRITS(X)                                                                  \
    X(NOBODY, "none", "No fault found")                                              \
    X(SHADER, "shader", "It is your shader")                                         \
    X(DRIVER, "driver", "It is the driver")                                          \
    X(TRANSLATOR, "translator", "It is a translator, not your shader or the driver") \
    X(UNKNOWN, "unknown", "Cannot tell")

typedef enum {
#define X(suffix, name, opening) CULPRIT_##suffix,
    CULPRITS(X)
#undef X
} Culprit;

const char *culprit_name(Culprit culprit);

// Most serious first.
typedef enum {
    REMARK_STOP,     // undefined behaviour, or the step limit
    REMARK_OUTPUT,   // it leaves words of the output open or poison
    REMARK_UNPROVED, // another permitted execution might be undefined
} RemarkKind;

// A Note of the simulator's, once for each instruction and kind.
typedef struct {
    RemarkKind kind;
    Note note; // without its cause, which `text` tells
    const Simulation *source;
    size_t words; // of the output, for REMARK_OUTPUT
    char *text;
} Remark;

typedef VEC(Remark) Remarks;

typedef struct {
    Verdict verdict; // the judge's; `agree` too for an unjudged run that all its peers match
    Fulfilment fulfilment;
    // Where the simulator cannot judge it: another such run with the same lane layout, one that
    // differs if there is any.
    const RouteRun *peer;
    size_t differing_words;
    Mismatch difference; // the first; `expected` is the peer's word
} RouteAnswer;

typedef struct {
    const Simulation *oracle; // at the first route's layout
    RouteAnswer *answers;     // one for each run
    Remarks remarks;
    Sweep sweep;
    Verdict verdict; // the worst of the answers
    bool refused;    // the shader has undefined behaviour or overruns the step limit
    bool found;      // a failing verdict, a missed expectation, or routes that differ
    Culprit culprit;
    char *location; // in the shader, or NULL
    char *sentence;
    Simulation *own_oracle; // private
} Diagnosis;

// Fails only where the case is malformed. The question must outlive the diagnosis.
bool diagnose(const Question *question, Diagnosis *diagnosis, Error *error);
void diagnosis_free(Diagnosis *diagnosis);
