// Stages rewrite a program before an executor runs it. Each is short for a chain of steps, from
// SPIR-V through other languages and back, and each step is the work of one component.
#pragma once

#include "backends/stages/settings.h"
#include "backends/stages/translation.h"
#include "program/target.h"

// One stage of a route, with what surrounds it. It owns nothing.
typedef struct {
    const char *name;     // "glsl", or a tool's name
    const char *argument; // what follows the colon, or NULL
    const StageSettings *settings;
    // What the next stage or the executor takes. The stage gives a module in any case, to be judged
    // by; where OpenGL's GLSL is wanted, the module is compiled from that text's Vulkan twin.
    Language wanted;
    // With OpenGL's GLSL wanted: those of the driver's context, once it is open. Else NULL.
    const char *gl_extensions;
    double timeout; // seconds for each program that the stage starts; 0: no limit
    // If not NULL, called before each component runs, so that a crash can be blamed on it.
    void (*announce)(void *context, const Component *component);
    void *context;
    bool rehearsal; // no translator runs; only its command line is recorded
} StageCall;

// It calls step_begin before its component runs. False where it leaves a verdict in the
// translation.
typedef bool StepFunction(const StageCall *call, const Case *test, const Artefact *input,
                          Bytes *output, Translation *translation);

typedef struct {
    Language takes; // SPIR-V is the case's module; else the latest artefact in that language
    Language gives;
    const char *file; // the name of what it gives
    // The component's name. NULL where wavefuzz only adapts an artefact for the next step; such a
    // step is never blamed.
    const char *component;
    StepFunction *run;
    // NULL, or for a step that gives SPIR-V: makes its valid module fit the case. True where the
    // module shows a mistake that no earlier step can have made.
    bool (*restore)(const StageCall *call, const Case *test, Module *module,
                    Translation *translation);
    // NULL, or for a step that gives SPIR-V: whether its input may be the cause of this complaint
    // of the validator. Otherwise an invalid module is the fault of this step alone.
    bool (*input_may_cause)(const Artefact *input, const char *complaint);
} Step;

// Exactly one of its steps gives SPIR-V, so that the judge sees every module that is made.
typedef struct {
    Step items[4];
    size_t count;
} Chain;

// Another chain from an artefact in the middle of a stage's chain to SPIR-V, as through a second
// compiler.
typedef struct {
    Chain chain;
    const char *from; // the artefact's name
    // NULL, or the part of the chain's first component that is at fault in the stage if this detour
    // gives the right result.
    const char *part;
} Detour;

// In the order in which to try them.
typedef struct {
    Detour items[4];
    size_t count;
} Detours;

typedef struct {
    const char *name;
    const char *usage;   // "glsl[:khr|nv|arb|amd]"
    const char *summary; // one line
    bool list_argument;  // Translation.argument is a list with commas, and any part of it is valid
    bool links_translator; // which may take the calling process down with it
    // NULL, or what gives Translation.argument. It runs nothing, so it also serves after a crash.
    char *(*pin)(const char *argument, const Words *spirv);
    // NULL, or for an argument that names a recipe (-O), a list that should do the same; else NULL.
    const char *(*spell_out)(const char *argument);
    // The rest are called through the functions below. All but `chain` may be NULL.
    bool (*check)(const StageCall *call, Error *error);
    bool (*narrow)(const StageCall *call, Target *target, Error *error);
    Chain (*chain)(const StageCall *call);
    Detours (*detours)(const StageCall *call);
} Stage;

// The built-in stages in turn, then NULL.
const Stage *stage_at(size_t index);
// A built-in stage or one of the settings' tools; else NULL.
const Stage *stage_find(const StageSettings *settings, const char *name);

// The first built-in stage that can give that language, or NULL.
const Stage *stage_giving(Language language);

// Whether the stage exists and takes this argument. It runs nothing, so a route's parser may call
// it. All that follow need a call that passed.
bool stage_check(const StageCall *call, Error *error);
Chain stage_chain(const StageCall *call);
// Whether one of its steps gives StageCall.wanted.
bool stage_gives_wanted(const StageCall *call);
Detours stage_detours(const StageCall *call);

// These three run code under test: call them in a worker.

// Turns what the rest of the route can run into what it can run with this stage before it. Fails
// where the stage cannot work at all: a program is missing, or the context lacks a forced path.
// `gl` need only give sizes, limits and scalar types: `glsl` works out the subgroup features.
// Where a path fixes the subgroup size, the target's sizes change, and `sim` should follow them.
bool stage_narrow(const StageCall *call, Target *target, Error *error);
// The case's module is valid. Its layout, or else its subgroup size, is that of the coming run.
Translation stage_translate(const StageCall *call, const Case *test);
// `number` is an index into stage_detours. `made` holds what stage_translate gave for the case, up
// to the artefact that the detour takes.
Translation stage_take_detour(const StageCall *call, size_t number, const Case *test,
                              const Artefacts *made);

// For the report on a translation that took its process down: its argument, command lines and
// input, where the stage has them. It runs nothing.
Translation stage_rehearse(StageCall call, const Case *test);

// Whether a quirk changes what this stage does here. It runs nothing.
bool stage_uses_quirk(const StageCall *call, Quirk quirk);
// A small case that shows the quirk's defect once the quirk is off. A campaign runs it that way
// on each route that uses the quirk, and so reports the defect once, if it is still there. False
// where the linked glslang cannot compile it.
bool quirk_case(Quirk quirk, Case *test);
