#include "oracle/soundness.h"

#include "oracle/compare.h"
#include "program/launch.h"

#include <inttypes.h>

const char *soundness_name(Soundness soundness) {
    static const char *const NAMES[SOUNDNESS_COUNT] = {
        "sound", "invalid", "unfinished", "unproved", "stopped", "contradicted", "raced"};
    return NAMES[soundness];
}

static bool choose_layout(Case *test, Random *random, Error *why) {
    Module *module = module_read(&test->spirv, why);
    EntryPoint entry;
    bool found = module && reflect_entry(module, test, &entry, why);
    if (found) {
        uint32_t size = test->subgroup.size;
        layout_free(&test->layout);
        test->layout = random_below(random, 2)
                           ? launch_shuffled_layout(&entry, size, test->subgroup.full, random)
                           : launch_layout(&entry, size);
    }
    module_free(module);
    return found;
}

static bool finishes(const Case *test, const SimOptions *options, Simulation *run, Error *why) {
    if (!simulate(test, options, run, why)) {
        return false;
    }
    if (run->outcome != SIM_FINISHED) {
        error_set(why, ERROR_INPUT, "%s", run->message);
        simulation_free(run);
        return false;
    }
    return true;
}

static Soundness check_run(const Case *test, const Simulation *oracle, const Simulation *run,
                           SoundnessCheck *check, Error *why) {
    if (run->race) {
        char *race = note_describe(run->race, &test->spirv);
        error_set(why, ERROR_INPUT, "%s", race);
        free(race);
        return UNSOUND_RACED;
    }
    Comparison comparison = compare_outputs(oracle, &run->buffers);
    check->differing += comparison.verdict == VERDICT_PORTABILITY;
    if (comparison.verdict != VERDICT_WRONG_RESULT) {
        return SOUND;
    }
    const Mismatch *first = &comparison.first;
    error_set(why, ERROR_INPUT, "word %zu of buffer %zu is 0x%08x, not 0x%08x", first->word,
              first->buffer, first->actual, first->expected);
    return UNSOUND_CONTRADICTED;
}

static Soundness check_schedule(const Case *test, const Simulation *oracle, uint64_t schedule,
                                SoundnessCheck *check, Error *why) {
    Simulation run;
    Soundness soundness = UNSOUND_STOPPED;
    if (finishes(test, &(SimOptions){.schedule = schedule}, &run, why)) {
        soundness = check_run(test, oracle, &run, check, why);
        simulation_free(&run);
    }
    if (soundness != SOUND) {
        error_prefix(why, "schedule %" PRIu64, schedule);
    }
    return soundness;
}

Soundness soundness_check(Case *test, SoundnessCheck *check, Error *why) {
    Random random = {check->seed};
    if (!spirv_validate(&test->spirv, why) || !choose_layout(test, &random, why)) {
        return UNSOUND_INVALID;
    }
    Simulation oracle;
    if (!finishes(test, &(SimOptions){.coverage = check->coverage}, &oracle, why)) {
        return UNSOUND_UNFINISHED;
    }
    Soundness soundness = SOUND;
    if (oracle.unproved) {
        char *doubt = note_describe(oracle.unproved, &test->spirv);
        error_set(why, ERROR_INPUT, "%s", doubt);
        free(doubt);
        soundness = UNSOUND_UNPROVED;
    }
    for (uint32_t i = 0; i < check->schedules && soundness == SOUND; i++) {
        soundness = check_schedule(test, &oracle, random_next(&random) >> 32 | 1, check, why);
    }
    simulation_free(&oracle);
    return soundness;
}
