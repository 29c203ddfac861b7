#include "triage/finding_reduce.h"

#include "base/json.h"
#include "triage/command_trial.h"
#include "triage/identity/place.h"
#include "triage/identity/route_cure.h"
#include "triage/identity/shape.h"
#include "triage/identity/signature.h"

#include <xxhash.h>

static const char TEST_COMMAND_BLAME[] = "test command";

// A finding is signed only once: the last passes drop lanes that are needed to tell its enclosure.
static bool is_to_be_signed(const Finding *finding, const Reduction *reduction) {
    return reduction->examined && !finding_is_signed(finding);
}

// Takes `smallest` over.
static void record(Finding *finding, Repro *smallest, const Reduction *reduction,
                   const char *route_cure, const Error *error, Triaged *triaged) {
    ReduceStop stop = reduction->stop;
    triaged->stop = stop;
    triaged->progress = reduction->progress;
    free(finding->stop);
    finding->stop = stop == REDUCE_TEST_ERROR
                        ? text_format("%s: %s", reduce_stop_text(stop), error->message)
                        : text_copy(reduce_stop_text(stop));
    if (stop == REDUCE_NOT_REPRODUCED) {
        return;
    }
    bool signs = is_to_be_signed(finding, reduction);
    smallest->pinned = finding_repro(finding)->pinned;
    shape_set(smallest);
    repro_free(&finding->smallest);
    finding->smallest = *smallest;
    *smallest = (Repro){0};
    finding->reduced |= stop == REDUCE_MINIMAL;
    if (signs) {
        signature_sign(finding, &reduction->examination, route_cure);
    }
}

void finding_reduce_trial(Finding *finding, RouteTrial *trial, const TriageOptions *options,
                          Triaged *triaged) {
    Error error = {0};
    Reduction reduction = route_reduce(trial, options, &error);
    char *cure =
        is_to_be_signed(finding, &reduction) ? route_cure_find(trial, &options->backend) : NULL;
    if (reduction.stop == REDUCE_MINIMAL || reduction.stop == REDUCE_TIME_LIMIT) {
        repro_attach(&trial->best, trial->backend);
    }
    record(finding, &trial->best, &reduction, cure, &error, triaged);
    free(cure);
    if (finding->hints && trial->held_cures != 0) {
        json_object_set_new(finding->hints, "held_cures", json_integer(trial->held_cures));
    }
}

static bool is_same_kind(const Finding *finding, const Judgement *judgement) {
    return judgement->verdict == finding->verdict &&
           strcmp(judgement->blame.component.name, finding_repro(finding)->blame.component.name) ==
               0;
}

static bool reduce_on_route(Finding *finding, const TriageOptions *options, Triaged *triaged,
                            Error *error) {
    const Repro *repro = finding_repro(finding);
    Backend *backend = backend_open(&repro->route, &options->backend, error);
    Judgement judgement;
    if (!backend || !judge(backend, &repro->test, NULL, &judgement, error)) {
        backend_close(backend);
        return false;
    }
    if (is_same_kind(finding, &judgement)) {
        RouteTrial trial = route_trial_new(backend, &judgement);
        trial.held_cures = (CureSet)json_count_at(finding->hints, "held_cures") & CURES_OF_MOTION;
        route_pin(&trial, options);
        finding_reduce_trial(finding, &trial, options, triaged);
        route_trial_free(&trial);
    } else {
        record(finding, NULL, &(Reduction){.stop = REDUCE_NOT_REPRODUCED}, NULL, error, triaged);
    }
    judgement_free(&judgement);
    backend_close(backend);
    return true;
}

static bool open_command(const char *command, const TriageOptions *options, CommandTrial *trial,
                         Error *error) {
    double timeout = options->backend.timeout;
    bool opened =
        command_trial_open(command, timeout > 0 ? timeout : BACKEND_DEFAULT_TIMEOUT, trial, error);
    trial->interruption = (Interruption){options->reduce.interrupted, options->reduce.context};
    return opened;
}

static bool reduce_by_command(Finding *finding, const TriageOptions *options, Triaged *triaged,
                              Error *error) {
    CommandTrial trial;
    if (!open_command(finding->test_command, options, &trial, error)) {
        return false;
    }
    const Repro *repro = finding_repro(finding);
    ReduceTest test = command_trial_test(&trial);
    Reduction reduction;
    bool ran = reduce(&repro->test, &test, &options->reduce, &reduction, error);
    if (ran) {
        Repro smallest = repro_from_case(&reduction.best, TEST_COMMAND_BLAME, repro->message);
        record(finding, &smallest, &reduction, NULL, error, triaged);
        repro_free(&smallest);
        case_free(&reduction.best);
    }
    command_trial_free(&trial);
    return ran;
}

bool finding_reduce(Finding *finding, const TriageOptions *options, Triaged *triaged,
                    Error *error) {
    return finding->test_command ? reduce_by_command(finding, options, triaged, error)
                                 : reduce_on_route(finding, options, triaged, error);
}

bool finding_store(Store *store, FindingId former, Finding *finding, const TriageOptions *options,
                   Triaged *triaged, Error *error) {
    Placement placement;
    bool stored = place_reduced(store, former, finding, &options->backend, &placement, error);
    triaged->is_new = placement.is_new;
    triaged->regressed = placement.regressed;
    return stored;
}

bool finding_from_command(const Case *test, const char *command, const char *origin,
                          const TriageOptions *options, Finding *finding, Error *error) {
    CommandTrial trial;
    if (!open_command(command, options, &trial, error)) {
        return false;
    }
    TrialResult result = command_trial_test(&trial).run(&trial, test, &(Symptom){0}, error);
    if (result == TRIAL_DIFFERENT) {
        error_set(error, ERROR_INPUT, "a test must exit with 0 where the bug shows, but %s",
                  trial.outcome);
    } else if (result == TRIAL_SAME) {
        // The command does not say what went wrong, only that it will not take a valid module.
        *finding = (Finding){
            .verdict = VERDICT_REJECTED,
            .origin = text_copy(origin),
            .test_command = text_copy(command),
            .original = repro_from_case(test, TEST_COMMAND_BLAME, trial.outcome),
        };
        signature_sign_unreduced(
            finding, XXH3_64bits(test->spirv.items, test->spirv.count * sizeof(uint32_t)));
    }
    command_trial_free(&trial);
    return result == TRIAL_SAME;
}
