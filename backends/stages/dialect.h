// Shared by the stages that go through source text, `glsl`, `hlsl` and `dxil`.
#pragma once

#include "backends/stages/steps.h"
#include "program/reflect.h"

// What SPIRV-Cross writes, and for which reader. Each is a bit.
typedef enum {
    DIALECT_VULKAN = 1 << 0,
    DIALECT_KHR = 1 << 1, // this and the next three are desktop GLSL, one for each path in paths.c
    DIALECT_NV = 1 << 2,
    DIALECT_ARB = 1 << 3,
    DIALECT_AMD = 1 << 4,
    DIALECT_HLSL_GLSLANG = 1 << 5,
    DIALECT_HLSL_DXC = 1 << 6, // to SPIR-V
    DIALECT_VKD3D = 1 << 7, // this and the next: HLSL for DXC's DXIL, by what makes SPIR-V of that
    DIALECT_DXIL_SPIRV = 1 << 8,

    DIALECTS_FALLBACK = DIALECT_NV | DIALECT_ARB | DIALECT_AMD,
    DIALECTS_OPENGL = DIALECT_KHR | DIALECTS_FALLBACK,
    DIALECTS_DXIL = DIALECT_VKD3D | DIALECT_DXIL_SPIRV,
    DIALECTS_DXC = DIALECT_HLSL_DXC | DIALECTS_DXIL,
    DIALECTS_HLSL = DIALECT_HLSL_GLSLANG | DIALECTS_DXC,
    DIALECTS_ALL = DIALECT_VULKAN | DIALECTS_OPENGL | DIALECTS_HLSL,
} Dialect;

enum {
    ARB_BALLOT_LANES = 64
}; // ARB_shader_ballot, on gl_SubGroupSizeARB

#define SIGNED_OPERAND "signedOperand" // starts the name of a uint that must be an int
#define DXIL_FILE "output.dxil"
#define DXIL_LISTING "output.ll"

// One dialect; DIALECTS_OPENGL where no context names a path; 0 for other stages.
Dialect dialect_of(const StageCall *call);
// The HLSL dialect whose chain ends with the translator of that name, or 0.
Dialect dialect_ending_in(const char *translator);
Language dialect_language(Dialect dialect);
// The name of the artefact that holds its text.
const char *dialect_file(Dialect dialect);
// Whether the quirk applies to the call's dialect and is on.
bool quirk_is_active(const StageCall *call, Quirk quirk);
// For a step that may also run in a detour, where it is not under test and keeps its workaround.
bool quirk_is_in_force(const StageCall *call, Quirk quirk);

// Takes from the target what no dialect carries, and what the active quirks avoid.
void source_narrow(const StageCall *call, Target *target);
// The chain from SPIR-V to text and back, and its detours: see Stage.
Chain source_chain(const StageCall *call);
Detours source_detours(const StageCall *call);
// After a compiler has refused the text: blames first the component that wrote it.
void source_blame_writer(const StageCall *call, Translation *translation);
Reconvergence source_mode_of(const Case *test);
// As much of the case's reconvergence mode as HLSL keeps.
Reconvergence hlsl_mode_of(const Case *test);
// For Step.input_may_cause, in a step that compiles GLSL.
bool glsl_may_lack_capability(const Artefact *text, const char *complaint);
// These two are for Step.restore.
bool source_restore(const StageCall *call, const Case *test, Module *module,
                    Translation *translation);
bool way_back_restore(const StageCall *call, const Case *test, Module *module,
                      Translation *translation);

Step cross_step(Dialect dialect);
// `linked` takes the library in place of the user's program.
Step glslang_step(Dialect dialect, bool linked);
Step dxc_spirv_step(bool optimized);
Step dxc_dxil_step(bool optimized);
// From DXIL to SPIR-V, by vkd3d or dxil-spirv.
Step way_back_step(Translator translator);

// So that the operand is a statement of its own in the text, not a part of the user's expression.
void pass_through_variable(Module *module, Inst *user, Operand *operand);
// The case's module, rewritten for SPIRV-Cross or for a tool in its place; it becomes an artefact
// if it has changed. `entry`, if not NULL, gets the entry point's name where there are several. It
// fails where the dialect cannot give the case its inputs.
bool prepare_for_writer(const StageCall *call, const Case *test, Words *spirv, char **entry,
                        Translation *translation);
// The part of prepare_for_writer that is for DXC.
void prepare_hlsl(const StageCall *call, Module *module);
// The last part of prepare_for_writer, which concerns bindings and constants.
bool prepare_interface(const StageCall *call, const Case *test, Module *module,
                       Translation *translation);
// Gives the compiled module the interface that prepare_interface took away.
void restore_interface(const StageCall *call, const Case *test, Module *module);
enum {
    COVERAGE_LOCATION = DRAW_MAX_LOCATIONS
};

// For a pixel shader. The second takes DXC's listing of the DXIL that the module was made from.
void restore_coverage(Module *module);
void restore_packed_inputs(const char *listing, Module *module);
// Applies the active quirks that edit SPIRV-Cross's text.
void mend_text(const StageCall *call, char **text);

// OpenGL's paths. NULL gives 0.
Dialect path_from_name(const char *name);
// The path that a driver with these extensions takes.
Dialect path_of_context(const char *extensions);
// The first extension of the path that the context lacks, or NULL.
const char *path_missing_extension(Dialect path, const char *extensions);
// The text with which a driver takes this path, whichever others it has.
ALLOCATOR char *path_force(Dialect path, const char *extensions, const char *text);
// The text's twin: Vulkan GLSL that does what the text does on a driver with just this path.
ALLOCATOR char *path_twin(Dialect path, const char *text);
// Puts a compiler's message about the twin in the terms of the original text.
void path_reword_error(Dialect path, char **message);
// GLSL that defines, on KHR ops, the built-ins of each extension X for which ENABLED_X is defined.
void write_vendor_builtins(FILE *file, const char *text);
