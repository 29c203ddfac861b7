// Before the test, a candidate is repaired, pruned, costed, checked against those already tried,
// validated and simulated.
#include "triage/reduce/reducer.h"

#include "program/launch.h"
#include "triage/identity/apply_cure.h"
#include "triage/reduce/guard.h"
#include "triage/reduce/inspect.h"
#include "triage/reduce/repair.h"

#include <xxhash.h>

void reducer_adopt(Reducer *reducer, Case test) {
    case_free(&reducer->best);
    module_free(reducer->module);
    seen_free(reducer->seen);
    Error ignored;
    EntryPoint entry;
    reducer->best = test;
    reducer->module = module_read(&test.spirv, &ignored);
    reducer->seen = NULL;
    reducer->invocations =
        reflect_entry(reducer->module, &test, &entry, &ignored) ? entry.invocations : 0;
    VEC_FREE(&reducer->elements);
    VEC_FREE(&reducer->owners);
    if (reducer->invocations != 0) {
        reducer->elements = launch_elements(&test, &entry);
        reducer->owners = launch_element_owners(&test, &entry);
    }
    reducer->cost = cost_of(&test, reducer->module);
    reducer->progress.instructions = module_instruction_count(reducer->module);
}

bool reducer_stopped(Reducer *reducer) {
    const ReduceOptions *options = reducer->options;
    reducer->progress.seconds = clock_seconds() - reducer->started;
    if (reducer->stop != REDUCE_MINIMAL) {
        return true;
    }
    if (options->interrupted && options->interrupted(options->context)) {
        reducer->stop = REDUCE_INTERRUPTED;
    } else if (options->seconds > 0 && reducer->progress.seconds >= options->seconds) {
        reducer->stop = REDUCE_TIME_LIMIT;
    }
    return reducer->stop != REDUCE_MINIMAL;
}

static bool has_stopped(void *reducer) {
    return reducer_stopped(reducer);
}

Interruption reducer_interruption(Reducer *reducer) {
    return (Interruption){has_stopped, reducer};
}

const Seen *reducer_seen(Reducer *reducer) {
    if (!reducer->seen) {
        reducer->seen = seen_new(&reducer->best, reducer->simulated ? reducer->invocations : 0,
                                 reducer_interruption(reducer));
    }
    return reducer->seen;
}

bool reducer_find_writer(Reducer *reducer, Note *writer) {
    Simulation simulation;
    SimOptions options = {.interruption = reducer_interruption(reducer)};
    if (!reducer->has_mismatch || !reducer->simulated ||
        !simulate(&reducer->best, &options, &simulation, &(Error){0})) {
        return false;
    }
    const Mismatch *mismatch = &reducer->mismatch;
    bool found = simulation.outcome == SIM_FINISHED &&
                 simulation_writer(&simulation, mismatch->buffer, 4 * mismatch->word, writer);
    simulation_free(&simulation);
    return found;
}

bool reducer_has_lanes(const Reducer *reducer) {
    return reducer->simulated && !reducer->test->module_only &&
           case_workgroups(&reducer->best) == 1;
}

uint32_t reducer_subgroup_size(const Reducer *reducer) {
    uint32_t size = case_subgroup_size(&reducer->best);
    return size != 0 ? size : SIM_DEFAULT_SUBGROUP_SIZE;
}

// The held cures stop code motion, so code without branches needs none.
static TrialResult run_with_held_cures(Reducer *reducer, const Case *test, Symptom *symptom) {
    const ReduceTest *runner = reducer->test;
    if (reducer->held_cures == 0) {
        return runner->run(runner->context, test, symptom, reducer->error);
    }
    Candidate cured = {reducer, case_with_module(test, (Words){0}),
                       module_read(&test->spirv, &(Error){0})};
    bool branches = inspect_has_op(cured.module, SpvOpSelectionMerge) ||
                    inspect_has_op(cured.module, SpvOpLoopMerge);
    if (branches) {
        cures_apply(&cured, reducer->held_cures);
    }
    cured.test.spirv = module_write(cured.module);
    TrialResult result = spirv_validate(&cured.test.spirv, &(Error){0})
                             ? runner->run(runner->context, &cured.test, symptom, reducer->error)
                             : TRIAL_DIFFERENT;
    symptom->has_mismatch &= symptom->mismatch.buffer < test->buffers.count;
    candidate_drop(&cured);
    return result;
}

// Runs the test and, if `keep` is set and it fails, makes a copy of `test` the best case.
static TrialResult run_test(Reducer *reducer, const Case *test, bool keep) {
    Symptom symptom = {0};
    TrialResult result = run_with_held_cures(reducer, test, &symptom);
    reducer->progress.tests++;
    if (result == TRIAL_SAME && keep) {
        Case kept = case_copy(test);
        if (symptom.layout.invocations != 0) {
            layout_free(&kept.layout);
            kept.layout = layout_copy(&symptom.layout);
        }
        reducer_adopt(reducer, kept);
        reducer->has_mismatch = symptom.has_mismatch;
        reducer->mismatch = symptom.mismatch;
        if (reducer->test->kept) {
            reducer->test->kept(reducer->test->context);
        }
    }
    layout_free(&symptom.layout);
    // An interruption also ends the test in flight, with an error.
    if (!reducer_stopped(reducer) && result == TRIAL_ERROR) {
        reducer->stop = REDUCE_TEST_ERROR;
    }
    if (reducer->options->progress) {
        reducer->options->progress(reducer->options->context, &reducer->progress);
    }
    return result;
}

bool reducer_confirm(Reducer *reducer) {
    return run_test(reducer, &reducer->best, true) == TRIAL_SAME;
}

Candidate candidate_open(Reducer *reducer) {
    Error ignored;
    Candidate candidate = {reducer, case_with_module(&reducer->best, (Words){0}),
                           module_read(&reducer->best.spirv, &ignored)};
    // An edit could make a draw record a layout that is possible but wrong, so its record becomes
    // plain data.
    int record = case_layout_buffer(&candidate.test);
    if (record >= 0 && case_stage(&candidate.test) == SHADER_FRAGMENT) {
        candidate.test.buffers.items[record].role = ROLE_DATA;
    }
    return candidate;
}

void candidate_drop(Candidate *candidate) {
    case_free(&candidate->test);
    module_free(candidate->module);
}

static uint64_t hash_case(const Case *test, bool module_only) {
    uint64_t hash = XXH3_64bits(test->spirv.items, test->spirv.count * sizeof(uint32_t));
    if (module_only) {
        return hash;
    }
    FOR_EACH (buffer, &test->buffers) {
        hash = XXH3_64bits_withSeed(buffer->data.items, buffer->data.count, hash + buffer->role);
    }
    const SubgroupControl *subgroup = &test->subgroup;
    uint32_t dispatch[] = {test->groups[0],    test->groups[1],   test->groups[2],
                           subgroup->required, subgroup->varying, subgroup->full};
    hash = XXH3_64bits_withSeed(dispatch, sizeof dispatch, hash);
    const Draw *draw = &test->draw;
    hash = XXH3_64bits_withSeed(draw->vertices.items, draw->vertices.count * sizeof(uint32_t),
                                hash + (uint64_t)draw->width * DRAW_REACH + draw->height);
    return XXH3_64bits_withSeed(test->push_constants.items, test->push_constants.count, hash);
}

static bool was_refused(const Reducer *reducer, uint64_t hash) {
    FOR_EACH (refused, &reducer->refused) {
        if (*refused == hash) {
            return true;
        }
    }
    return false;
}

static bool passes_simulation(const Candidate *candidate) {
    Reducer *reducer = candidate->reducer;
    SimOptions options = {.step_limit = reducer->step_limit,
                          .interruption = reducer_interruption(reducer)};
    Simulation simulation;
    if (!simulate(&candidate->test, &options, &simulation, &(Error){0})) {
        return false;
    }
    bool defined = simulation.outcome == SIM_FINISHED && !(reducer->proved && simulation.unproved);
    simulation_free(&simulation);
    return defined;
}

static bool passes_screen(const Candidate *candidate) {
    Error ignored;
    const Reducer *reducer = candidate->reducer;
    const Case *test = &candidate->test;
    const Target *target = reducer->test->target;
    return spirv_validate(&test->spirv, &ignored) &&
           (!target || target_runs(target, test, &ignored)) &&
           (!reducer->simulated || passes_simulation(candidate));
}

// Gives the candidate's case its module. False if the edit has left it beyond repair, or unsafe.
static bool finish(Candidate *candidate, Pruning level) {
    candidate->reducer->progress.candidates++;
    if (!repair(candidate->module)) {
        return false;
    }
    prune(candidate->module, &candidate->test, level);
    VEC_FREE(&candidate->test.spirv);
    candidate->test.spirv = module_write(candidate->module);
    return !candidate->reducer->test->fragile || guard_secure(candidate);
}

static CandidateResult run_candidate(Candidate *candidate, bool keep) {
    Reducer *reducer = candidate->reducer;
    if (reducer_stopped(reducer) || !passes_screen(candidate)) {
        return CANDIDATE_SCREENED;
    }
    // Without a buffer there is no wrong word.
    if (reducer->has_mismatch && candidate->test.buffers.count == 0) {
        return CANDIDATE_PASSES;
    }
    TrialResult result = run_test(reducer, &candidate->test, keep);
    if (result == TRIAL_SAME || (result == TRIAL_ALIKE && !keep)) {
        return CANDIDATE_FAILS;
    }
    return result == TRIAL_PASSES ? CANDIDATE_PASSES : CANDIDATE_DIFFERS;
}

bool candidate_try(Candidate *candidate) {
    Reducer *reducer = candidate->reducer;
    bool adopted = false;
    if (finish(candidate, reducer->pruning) &&
        cost_less(cost_of(&candidate->test, candidate->module), reducer->cost)) {
        uint64_t hash = hash_case(&candidate->test, reducer->test->module_only);
        if (!was_refused(reducer, hash)) {
            adopted = run_candidate(candidate, true) == CANDIDATE_FAILS;
            VEC_PUSH(&reducer->refused, hash);
        }
    }
    candidate_drop(candidate);
    return adopted;
}

static CandidateResult attempt_and_drop(Candidate *candidate, Pruning level, bool keep) {
    CandidateResult result =
        finish(candidate, level) ? run_candidate(candidate, keep) : CANDIDATE_SCREENED;
    candidate_drop(candidate);
    return result;
}

CandidateResult candidate_force(Candidate *candidate) {
    return attempt_and_drop(candidate, candidate->reducer->pruning, true);
}

CandidateResult candidate_test(Candidate *candidate) {
    return attempt_and_drop(candidate, candidate->reducer->pruning, false);
}

CandidateResult candidate_test_as_is(Candidate *candidate) {
    return attempt_and_drop(candidate, PRUNE_DECLARATIONS, false);
}
