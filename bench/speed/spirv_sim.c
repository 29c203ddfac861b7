// The simulator beside LLVM's spirv-sim: the same loop, on one subgroup, with the same results.
#include "bench/speed/parts.h"

#include "base/process.h"
#include "base/scratch.h"
#include "program/spirv.h"

#include <inttypes.h>

enum {
    LANES = 32,
    ITERATIONS = 1000,
    REPEATS = 500, // of our run, which alone is too short to time
    LEAST_RATIO = 2000,
};

// It keeps to the instructions that spirv-sim has. Half of the lanes take the `if`.
static const char LOOP[] = "OpCapability Shader\n"
                           "OpCapability GroupNonUniformBallot\n"
                           "OpMemoryModel Logical GLSL450\n"
                           "OpName %loop \"loop\"\n"
                           "OpDecorate %lane_id BuiltIn SubgroupLocalInvocationId\n"
                           "%bool = OpTypeBool\n"
                           "%uint = OpTypeInt 32 0\n"
                           "%input = OpTypePointer Input %uint\n"
                           "%signature = OpTypeFunction %uint\n"
                           "%zero = OpConstant %uint 0\n"
                           "%one = OpConstant %uint 1\n"
                           "%subgroup = OpConstant %uint 3\n"
                           "%half = OpConstant %uint 16\n"
                           "%iterations = OpConstant %uint {iterations}\n"
                           "%lane_id = OpVariable %input Input\n"
                           "%loop = OpFunction %uint None %signature\n"
                           "%entry = OpLabel\n"
                           "%lane = OpLoad %uint %lane_id\n"
                           "OpBranch %header\n"
                           "%header = OpLabel\n"
                           "%i = OpPhi %uint %zero %entry %next %continue\n"
                           "%sum = OpPhi %uint %zero %entry %joined %continue\n"
                           "%again = OpULessThan %bool %i %iterations\n"
                           "OpLoopMerge %exit %continue None\n"
                           "OpBranchConditional %again %body %exit\n"
                           "%body = OpLabel\n"
                           "%product = OpIMul %uint %i %lane\n"
                           "%added = OpIAdd %uint %sum %product\n"
                           "%lower = OpULessThan %bool %lane %half\n"
                           "OpSelectionMerge %merge None\n"
                           "OpBranchConditional %lower %merge %upper\n"
                           "%upper = OpLabel\n"
                           "%first = OpGroupNonUniformBroadcastFirst %uint %subgroup %product\n"
                           "%more = OpIAdd %uint %added %first\n"
                           "OpBranch %merge\n"
                           "%merge = OpLabel\n"
                           "%joined = OpPhi %uint %added %body %more %upper\n"
                           "OpBranch %continue\n"
                           "%continue = OpLabel\n"
                           "%next = OpIAdd %uint %i %one\n"
                           "OpBranch %header\n"
                           "%exit = OpLabel\n"
                           "OpReturnValue %sum\n"
                           "OpFunctionEnd\n";

// The assembler numbers ids as it meets them, and the function's name comes first.
static const Id FUNCTION = 1;

typedef struct {
    double lane_instructions; // merge instructions and labels are not counted
    double our_seconds;
    double peer_seconds;
} Timing;

static bool run_ours(const Words *spirv, int64_t *results, Timing *timing, Error *error) {
    Trace trace = {.step_limit = SIZE_MAX};
    bool ok = simulate_function(spirv, FUNCTION, LANES, results, &trace, error);
    FOR_EACH (step, &trace.steps) {
        for (uint32_t lane = 0; lane < LANES; lane++) {
            timing->lane_instructions += step->active[lane];
        }
    }
    trace_free(&trace);
    double start = own_processor_seconds();
    for (uint32_t i = 0; ok && i < REPEATS; i++) {
        ok = simulate_function(spirv, FUNCTION, LANES, results, NULL, error);
    }
    timing->our_seconds = (own_processor_seconds() - start) / REPEATS;
    return ok;
}

// It fails unless it gets our results.
static bool run_peer(const Bench *bench, const char *path, const int64_t *results, Timing *timing,
                     Error *error) {
    TextStream expects;
    text_open(&expects);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        fprintf(expects.file, "%s%" PRId64, lane ? "," : "--expects=", results[lane]);
    }
    Arguments arguments = {0};
    arguments_add(&arguments, "python3");
    arguments_add(&arguments, "%s", bench->spirv_sim);
    arguments_add(&arguments, "--function=loop");
    arguments_add(&arguments, "--wave=%d", LANES);
    arguments_add(&arguments, "--input=%s", path);
    VEC_PUSH(&arguments, text_close(&expects));
    ProcessResult ran = {0};
    double start = children_processor_seconds();
    bool ok = process_run(&arguments, 0, &ran, error) &&
              (ran.status == 0 || FAIL(error, ERROR_INPUT, "spirv-sim failed: %s", ran.output));
    timing->peer_seconds = children_processor_seconds() - start;
    free(ran.output);
    arguments_free(&arguments);
    return ok;
}

static bool time_both(const Bench *bench, const char *scratch, uint32_t iterations, Timing *timing,
                      Error *error) {
    char *text = text_copy(LOOP);
    char *count = text_format("%u", iterations);
    char *path = text_format("%s/loop.spvasm", scratch);
    text_replace(&text, "{iterations}", count);
    Words spirv = {0};
    int64_t results[LANES];
    bool ok = spirv_assemble(text, SPIRV_VERSION(3), &spirv, error) &&
              run_ours(&spirv, results, timing, error) &&
              file_write(path, text, strlen(text), error) &&
              run_peer(bench, path, results, timing, error);
    VEC_FREE(&spirv);
    free(path);
    free(count);
    free(text);
    return ok;
}

bool measure_beside_spirv_sim(Bench *bench, Error *error) {
    printf("\nBeside LLVM's spirv-sim: %d iterations of a loop on %d lanes\n", ITERATIONS, LANES);
    if (!bench->spirv_sim) {
        printf("  skipped: name its script with --spirv-sim\n");
        return true;
    }
    Timing empty = {0};
    Timing full = {0};
    char *scratch = scratch_make(error);
    bool ok = scratch && time_both(bench, scratch, 0, &empty, error) &&
              time_both(bench, scratch, ITERATIONS, &full, error);
    scratch_remove(scratch);
    if (!ok) {
        return false;
    }
    // Python's start is taken off spirv-sim's time. Our reading and decoding stay in ours.
    double ours = full.lane_instructions / full.our_seconds;
    double peer = full.lane_instructions / (full.peer_seconds - empty.peer_seconds);
    printf("  lane-instructions a second: ours %.0f million, spirv-sim %.0f\n", ours / 1e6, peer);
    printf("  ours is %.0f times as fast", ours / peer);
    print_outcome(bench, "2000 times", ours / peer >= LEAST_RATIO);
    return true;
}
