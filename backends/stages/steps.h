// Shared among the stages: what their steps are built from. Each function that gives false has
// left its verdict and message in the translation.
#pragma once

#include "backends/stages/stage.h"
#include "base/arguments.h"

extern const Stage GLSL_STAGE;
extern const Stage HLSL_STAGE;
extern const Stage DXIL_STAGE;
extern const Stage OPT_STAGE;
extern const Stage LOWER_STAGE;
extern const Stage SCALARIZE_STAGE;
extern const Stage TOOL_STAGE;

static inline Chain chain_of(Step step) {
    return (Chain){{step}, 1};
}

static inline void detours_add(Detours *detours, Detour detour) {
    detours->items[detours->count++] = detour;
}

// One step from SPIR-V to SPIR-V.
Chain chain_of_rewrite(const char *component, StepFunction *run);
// Until a step fails.
void chain_run(const Chain *chain, const StageCall *call, const Case *test,
               Translation *translation);

// From here on, failures are this component's.
void step_begin(const StageCall *call, Translation *translation, const char *name,
                const char *version);
void step_refuse(Translation *translation, Verdict verdict, const char *format, ...) PRINTF_LIKE(3);
#define STEP_FAIL(...) (step_refuse(__VA_ARGS__), false)
// NULL where the module cannot be read.
Module *step_read(const Words *spirv, Translation *translation);
// Writes the module as a step's output.
void step_give_module(const Module *module, Bytes *output);
// Edits the module that a step is about to give, if it can be read.
void step_mend_output(Bytes *output, void (*mend)(Module *module));

// Tries the stage on tiny programs. It fails where even the simplest does, as with a mistyped flag,
// and takes from the target the newer features that this build of the translator lacks.
bool narrow_by_samples(const StageCall *call, Target *target, Error *error);

// A program that turns one file into another.
typedef struct {
    Arguments arguments; // with {in} and {out}
    const char *input_name;
    const char *output_name;
    const char *listing_name; // of the artefact that it also writes to {listing}; or NULL
    // NULL, or the program's name in reports, in place of its first `hidden` + 1 arguments.
    const char *shown_as;
    size_t hidden;
} Filter;

// Whether the program that filter_of gives can be run.
bool translator_is_there(const StageCall *call, Translator translator);
// Starts with the user's executable and flags, or else with the translator that can be found.
Filter filter_of(const StageCall *call, Translator translator, const char *input_name,
                 const char *output_name);
// Adds the arguments of a line that is known to be well formed.
void filter_add(Filter *filter, const char *line);
// Adds its line to Translation.command.
void filter_record(const Filter *filter, Translation *translation);
// A NUL follows the output, uncounted.
bool filter_run(const Filter *filter, const StageCall *call, const void *input, size_t size,
                Bytes *output, Translation *translation);
// What the program prints for `flag`; without a flag or an answer, a hash of its file. NULL where
// there is no such program. The string lasts until this thread's next call.
const char *program_version(const Arguments *program, const char *flag, Error *error);

// As step_begin, for the user's executable if there is one, else for the linked library. Without
// `linked_version`, the usual executable stands in for the library. In a rehearsal it gives false,
// and leaves the verdict alone.
bool translator_begin(const StageCall *call, Translator translator, const char *linked_version,
                      Translation *translation);
