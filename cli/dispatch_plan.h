// What `wavefuzz run` is to dispatch: one shader, or those of a file, on the buffers that they
// share.
#pragma once

#include "cli/case_flags.h"
#include "cli/dispatch_file.h"
#include "judge/diagnosis/answer.h"

// {0} before parsing.
typedef struct {
    CaseFlags shader;
    Texts expectations;
    Texts binds; // in a file of dispatches only
} DispatchFlags;

void dispatch_flags_free(DispatchFlags *flags);

typedef struct {
    VEC(DispatchFlags) flags; // of each dispatch; they hold its resources
    Arguments texts;          // that those flags point at
    Dispatches given;
    Dispatches random;
    const char *zeros; // as in Inputs
} DispatchPlan;

// These two leave something to free even after a failure. The flags and the file must outlive the
// plan. A bad flag in the file ends the program, as one on the command line does.
bool dispatch_plan_shader(const char *path, const DispatchFlags *flags, DispatchPlan *plan,
                          Error *error);
bool dispatch_plan_file(const DispatchFile *file, const DispatchFlags *common, DispatchPlan *plan,
                        Error *error);
Inputs dispatch_plan_inputs(const DispatchPlan *plan);
void dispatch_plan_free(DispatchPlan *plan);
