// Our reducer beside spirv-reduce: the same cases, and the same test, run as a command by both.
#include "bench/faults/measure.h"

#include "base/process.h"
#include "base/scratch.h"
#include "generator/generator.h"
#include "triage/command_trial.h"

#include <inttypes.h>
#include <unistd.h>

enum {
    MODULE_SIZE_LIMIT = 1 << 24,
    STEP_LIMIT = 200 * 1000,
};

// With one workgroup, since spirv-reduce cannot shrink a dispatch.
static Case make_case(uint64_t seed, uint64_t index) {
    Target target = target_everything();
    GeneratorOptions options = generator_defaults();
    options.workgroups = 1;
    return generate(seed, index, &target, &options);
}

static bool gives_wrong_result(const char *fault, const Case *test) {
    Error ignored;
    Simulation expected;
    if (!simulate(test, &(SimOptions){.step_limit = STEP_LIMIT}, &expected, &ignored)) {
        return false;
    }
    Case run = case_copy(test);
    bool wrong = expected.outcome == SIM_FINISHED && !expected.unproved &&
                 faults_run(fault, &run, &ignored) == RUN_FINISHED &&
                 compare_outputs(&expected, &run.buffers).verdict == VERDICT_WRONG_RESULT;
    case_free(&run);
    simulation_free(&expected);
    return wrong;
}

static bool read_module(const char *path, Words *spirv, Error *error) {
    Bytes bytes = {0};
    if (!file_read(path, MODULE_SIZE_LIMIT, &bytes, error)) {
        return false;
    }
    spirv->count = 0;
    VEC_APPEND(spirv, bytes.items, bytes.count / sizeof(uint32_t));
    VEC_FREE(&bytes);
    return true;
}

static bool write_module(const char *path, const Words *spirv, Error *error) {
    return file_write(path, spirv->items, spirv->count * sizeof(uint32_t), error);
}

int executing_test(char **arguments) {
    Error error;
    Case test = make_case(strtoull(arguments[1], NULL, 10), strtoull(arguments[2], NULL, 10));
    bool fails = fault_find(arguments[0]) && read_module(arguments[4], &test.spirv, &error) &&
                 gives_wrong_result(arguments[0], &test) &&
                 write_module(arguments[3], &test.spirv, &error);
    case_free(&test);
    return fails ? 0 : 1;
}

typedef struct {
    size_t instructions;
    double seconds;
    bool capped;
} ReducerResult;

static size_t count_instructions(const Words *spirv) {
    Error ignored;
    Module *module = module_read(spirv, &ignored);
    size_t count = module ? module_instruction_count(module) : 0;
    module_free(module);
    return count;
}

static bool run_ours(const Case *test, const Arguments *command, ReducerResult *result,
                     Error *error) {
    char *text = arguments_join(command);
    CommandTrial trial;
    bool ok = command_trial_open(text, 0, &trial, error);
    free(text);
    if (!ok) {
        return false;
    }
    ReduceTest reduce_test = command_trial_test(&trial);
    Reduction reduction;
    double started = processor_seconds();
    ok = reduce(test, &reduce_test, NULL, &reduction, error);
    if (ok) {
        *result =
            (ReducerResult){reduction.progress.instructions, processor_seconds() - started, false};
        case_free(&reduction.best);
    }
    command_trial_free(&trial);
    return ok;
}

// Its result is the last module that failed the test, which is there even if the cap ends it.
static bool run_peer(const MeasurePlan *plan, const char *scratch, const Arguments *command,
                     ReducerResult *result, Error *error) {
    Arguments arguments = {0};
    arguments_add(&arguments, "%s", plan->spirv_reduce);
    arguments_add(&arguments, "--step-limit=1000000");
    arguments_add(&arguments, "--temp-file-prefix=%s/step", scratch);
    arguments_add(&arguments, "%s/input.spv", scratch);
    arguments_add(&arguments, "-o");
    arguments_add(&arguments, "%s/output.spv", scratch);
    arguments_add(&arguments, "--");
    FOR_EACH (word, command) {
        arguments_add(&arguments, "%s", *word);
    }
    double started = processor_seconds();
    ProcessResult ran = {0};
    Words last = {0};
    bool ok = process_run(&arguments, plan->cap, &ran, error) &&
              (ran.end == PROCESS_TIMED_OUT || ran.status == 0 ||
               FAIL(error, ERROR_MACHINE, "spirv-reduce failed: %s", ran.output)) &&
              read_module(command->items[command->count - 1], &last, error);
    if (ok) {
        *result = (ReducerResult){count_instructions(&last), processor_seconds() - started,
                                  ran.end == PROCESS_TIMED_OUT};
    }
    free(ran.output);
    VEC_FREE(&last);
    arguments_free(&arguments);
    return ok;
}

static bool compare_on(const MeasurePlan *plan, const char *fault, uint32_t index, const Case *test,
                       Error *error) {
    char *scratch = scratch_make(error);
    if (!scratch) {
        return false;
    }
    Arguments command = {0};
    VEC_PUSH(&command, realpath("/proc/self/exe", NULL));
    arguments_add(&command, "test");
    arguments_add(&command, "%s", fault);
    arguments_add(&command, "%" PRIu64, plan->seed);
    arguments_add(&command, "%u", index);
    arguments_add(&command, "%s/last.spv", scratch);
    char *input = text_format("%s/input.spv", scratch);
    ReducerResult ours;
    ReducerResult peer;
    bool ok = write_module(input, &test->spirv, error) && run_ours(test, &command, &ours, error) &&
              run_peer(plan, scratch, &command, &peer, error);
    if (ok) {
        printf("%-26s %8zu %8zu %8.1f %12zu %8.1f%s %6.3f\n", fault,
               count_instructions(&test->spirv), ours.instructions, ours.seconds, peer.instructions,
               peer.seconds, peer.capped ? "+" : " ", ours.seconds / peer.seconds);
        fflush(stdout);
    }
    free(input);
    arguments_free(&command);
    scratch_remove(scratch);
    return ok;
}

bool measure_beside_spirv_reduce(const MeasurePlan *plan, Error *error) {
    printf("%-26s %8s %8s %8s %12s %8s  %6s\n", "fault", "original", "ours", "CPU s",
           "spirv-reduce", "CPU s", "ratio");
    bool ok = true;
    FOR_EACH (fault, &plan->faults) {
        // This process runs the faults, and a crash has no wrong result to compare on.
        bool done = strstr((*fault)->name, "crash") != NULL;
        for (uint32_t index = 0; ok && !done && index < plan->max_programs; index++) {
            Case test = make_case(plan->seed, index);
            done = gives_wrong_result((*fault)->name, &test);
            ok = !done || compare_on(plan, (*fault)->name, index, &test, error);
            case_free(&test);
        }
    }
    printf("\n+: stopped at the cap (target: no larger a result, at a ratio of 0.2 or less)\n");
    return ok;
}
