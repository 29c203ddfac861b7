// What the parts of an export share.
#pragma once

#include "backends/executors/vulkan_needs.h"
#include "backends/stages/quirks.h"
#include "program/target.h"
#include "triage/describe.h"
#include "triage/export/export.h"
#include "triage/export/names.h"

// One word of output that a repro checks.
typedef struct {
    size_t buffer;
    size_t word;
    int32_t invocation; // that stores it, or -1
    uint32_t expected;
    uint32_t mask; // its exact bits; 0 for a float that is held to `tolerance`
    double tolerance;
} Check;

// What the shader must give under one layout.
typedef struct {
    Layout layout;
    uint32_t lanes; // as in layout_half_filled; 0 unless it is so
    VEC(Check) checks;
} LayoutOutcome;

// The finding's own comes first.
typedef VEC(LayoutOutcome) Outcomes;

typedef enum {
    SHOWS_NOT_A_REPRO, // there is nothing to run
    SHOWS_UNKNOWN,
    SHOWS_YES,
    SHOWS_NO,
    SHOWS_LEFT_OUT, // the file is not written
} Shows;

// One file of the folder.
typedef struct {
    const char *file;
    const char *what;
    Shows shows;
    char *remark; // one line, or NULL
} Form;

// It keeps the first line of `remark`, which may be NULL.
void form_set(Form *form, Shows shows, const char *remark);
// Whether it shows the bug, as a phrase with its remark; may be "".
ALLOCATOR char *form_status(const Form *form);

typedef struct {
    Device device;
    bool vulkan;
    Verdict verdict;
    uint32_t subgroup_size;
} OtherBackend;

typedef struct {
    const Finding *finding;
    const ExportOptions *options;
    const char *directory;
    const Repro *repro;    // from a rerun where that shows the bug again, else as stored
    Case subject;          // what the blamed step is to be given: repro.spv with its dispatch
    Module *module;        // of the subject; NULL if it cannot be read
    EntryPoint entry;      // valid if `dispatchable`
    bool dispatchable;     // a compute or fragment shader whose resources can all be given
    bool through_gl;       // an OpenGL driver is blamed
    const char *not_rerun; // why nothing is run, or NULL
    // The file that has the source text which the blamed component reads, if it reads any.
    const char *source_file;
    const char *glsl_file;  // repro.comp or repro.frag
    const char *short_file; // likewise
    // Whether a translator was rerun without the quirks' workarounds, and those that it then
    // needed.
    bool is_unedited;
    QuirkSet needed_quirks;
    json_t *former; // the record of ExportOptions.former, if it is of this very repro; else NULL
    LaneTable lanes;
    Outcomes outcomes;
    VEC(Form) forms;
    VEC(OtherBackend) others;
} Bundle;

// The one that feeds a fragment shader, as varyings_vertex_shader gives it.
Words export_vertex_shader(const Case *test, uint32_t *locations);
// NULL where there is no such file.
const Form *bundle_form(const Bundle *bundle, const char *file);
// The module that repro.c and repro.amber dispatch: a translator's faulty output, else the subject.
const Words *bundle_dispatched(const Bundle *bundle);
// The route that the subject takes: the repro's, borrowed, less the stages before the blamed step.
Route bundle_route(const Bundle *bundle);
// Writes a file of the folder. One of an earlier export must not pass for part of this one, so
// NULL data removes it.
bool bundle_put(const Bundle *bundle, const char *file, const void *data, size_t size,
                Error *error);

// outcomes.c: none where the finding is not about results.
Outcomes export_outcomes(const Repro *repro);
bool outcomes_check_alike(const LayoutOutcome *a, const LayoutOutcome *b);
// Whether a subgroup size changes the checks.
bool outcomes_vary(const Outcomes *outcomes);
void outcomes_free(Outcomes *outcomes);

// needs.c: how Vulkan and Amber spell a feature. Each is NULL or 0 where it does not apply.
typedef struct {
    const char *member; // of repro.c's Features
    const char *amber;  // a line of AmberScript
    uint32_t operation; // a VkSubgroupFeatureFlagBits
    bool beyond_amber;  // it must be enabled, and Amber cannot
} Need;

const Need *export_need(Feature feature);
// For a dispatchable bundle only.
VulkanNeeds export_vulkan_needs(const Bundle *bundle);

// These give a file's text. For a dispatchable bundle only.
ALLOCATOR char *export_c_program(const Bundle *bundle);
// NULL where Amber cannot express it; `why` then tells why, and else may warn.
char *export_amber_script(const Bundle *bundle, const char **why);
// amber_images.c. Why Amber cannot express the buffer's texels or sampler, or NULL.
const char *amber_texel_obstacle(const Buffer *buffer);
void amber_print_texels(FILE *out, const char *name, const Buffer *buffer);
// It is called NAME_sampler.
void amber_print_sampler(FILE *out, const char *name, const Buffer *buffer);
// Says whether it could take all of the check.
bool amber_expect_texels(FILE *out, const char *name, const Buffer *buffer, const Check *check);
// Amber's command line, after the executable.
const char *export_amber_flags(const Bundle *bundle);
// Why that has --disable-spirv-val; NULL where it has not.
const char *export_amber_excuse(const Bundle *bundle);
ALLOCATOR char *export_issue(const Bundle *bundle);
// script.c: the commands that show the bug, a line each.
ALLOCATOR char *export_script(const Bundle *bundle);
// rules.c: a Markdown list of what the specs require of this shader.
ALLOCATOR char *export_rules(const Bundle *bundle);

// The special floats that a run meets.
typedef struct {
    bool nan;
    bool negative_zero;
} SpecialFloats;

// source_rules.c: those of that list that concern the results of GLSL or HLSL.
void print_source_rules(FILE *out, const Bundle *bundle, SpecialFloats floats);

// observed.c: what was seen when the forms were run, which outlasts the machine that ran them.
json_t *observed_to_json(const Bundle *bundle);
// Takes from Bundle.former whatever this export could not check.
void observed_recall(Bundle *bundle);
// "validator" or "wavefuzz": its version when the repro was last run.
const char *observed_version(const Bundle *bundle, const char *program);

// record.c: writes both files.
bool record_write(const Bundle *bundle, Error *error);
