// The answer for one dispatch of a user's shader: is it the shader, or the driver?
#pragma once

#include "judge/diagnosis/sweep.h"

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
const char *culprit_opening(Culprit culprit);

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
    bool is_race; // a data race that happened, not one that is only possible
} DiagnosisRemark;

typedef VEC(DiagnosisRemark) DiagnosisRemarks;

typedef struct {
    Verdict verdict; // the judge's; `agree` too for an unjudged run that all its peers match
    // It went wrong in a translator that the user did not name. That is only a note.
    bool aside;
    Fulfilment fulfilment;
    // Where the simulator cannot judge it: another such run with the same lane layout, one that
    // differs if there is any.
    const RouteRun *peer;
    size_t differing_words;
    Mismatch difference; // the first; `expected` is the peer's word
} RouteAnswer;

// What the routes' output was checked against.
typedef enum {
    CHECKED_NOTHING_WRITTEN,
    CHECKED_ALL_OPEN, // the spec fixes no word that the shader writes
    CHECKED_WORDS,    // by the spec, or by an expectation
} Checked;

typedef struct {
    const Simulation *oracle; // at the first route's layout
    const Case *test;         // that it simulated
    RouteAnswer *answers;     // one for each run
    DiagnosisRemarks remarks;
    Sweep sweep;
    char *draw_dependence; // "on helper invocations, from a.frag:7" and the like, or NULL
    Verdict verdict;       // the worst of the answers that are not aside
    Checked checked;
    bool ran;     // some route did all that was asked of it, or failed
    bool refused; // the shader has undefined behaviour or overruns the step limit
    bool found;   // a failing verdict, a missed expectation, or routes that differ
    Culprit culprit;
    char *location;      // in the shader, or NULL
    const char *opening; // the sentence is "OPENING: REASON."
    char *reason;
    Simulation *own_oracle; // private
} Diagnosis;

// Fails only where the case is malformed, and is to be freed even then. The question must outlive
// the diagnosis.
bool diagnose(const Question *question, Diagnosis *diagnosis, Error *error);
void diagnosis_free(Diagnosis *diagnosis);
