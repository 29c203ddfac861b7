// Shrinks the workgroup: first to one whole subgroup, and at the very end to the fewest lanes. Any
// sooner, missing lanes could replace the branch that a bug needs, which would change its
// signature.
#include "triage/reduce/passes/passes.h"

#include "program/reflect.h"

// Gives the entry point a row of invocations, in place of all that set its local size.
static bool set_local_size(Candidate *candidate, uint32_t invocations) {
    Module *module = candidate->module;
    Error ignored;
    EntryPoint entry;
    if (!reflect_entry(module, &candidate->test, &entry, &ignored)) {
        return false;
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_EXECUTION_MODES]) {
        uint32_t mode = inst_word(inst, 1);
        if (inst_word(inst, 0) == entry.function->def->id &&
            (mode == SpvExecutionModeLocalSize || mode == SpvExecutionModeLocalSizeId)) {
            inst_remove(module, inst);
        }
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        if (inst_decorates(inst, SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize)) {
            inst_remove(module, inst);
        }
    }
    declare_in(module, SECTION_EXECUTION_MODES, SpvOpExecutionMode,
               OPERANDS(ID(entry.function->def->id), LITERAL(SpvExecutionModeLocalSize),
                        LITERAL(invocations), LITERAL(1), LITERAL(1)));
    candidate->test.subgroup.size = reducer_subgroup_size(candidate->reducer);
    layout_free(&candidate->test.layout);
    return true;
}

// The words that each lane has in a buffer, if it looks like one with an element a lane; else 0.
static size_t lane_words(const Reducer *reducer, const Buffer *buffer) {
    size_t words = buffer_words(buffer);
    return words % reducer->invocations == 0 && !buffer_is_image(buffer)
               ? words / reducer->invocations
               : 0;
}

// Keeps `count` lanes, which take over the elements of those from `first` on.
static bool keep_lanes(Reducer *reducer, uint32_t first, uint32_t count) {
    Candidate candidate = candidate_open(reducer);
    if (!set_local_size(&candidate, count)) {
        candidate_drop(&candidate);
        return false;
    }
    FOR_EACH (buffer, &candidate.test.buffers) {
        size_t dropped = 4 * lane_words(reducer, buffer) * first;
        if (dropped != 0) {
            buffer->data.count -= dropped;
            memmove(buffer->data.items, buffer->data.items + dropped, buffer->data.count);
        }
    }
    if (count % candidate.test.subgroup.size != 0) {
        candidate.test.subgroup.full = false;
    }
    return candidate_try(&candidate);
}

// The first lanes, or else the run of as many that has the wrong word.
static bool keep_some_lanes(Reducer *reducer, uint32_t count) {
    if (count > reducer->invocations || case_layout_buffer(&reducer->best) >= 0 ||
        case_stage(&reducer->best) != SHADER_COMPUTE || reducer_stopped(reducer)) {
        return false;
    }
    if (keep_lanes(reducer, 0, count)) {
        return true;
    }
    const Mismatch *mismatch = &reducer->mismatch;
    size_t words = reducer->has_mismatch
                       ? lane_words(reducer, &reducer->best.buffers.items[mismatch->buffer])
                       : 0;
    uint32_t first = words != 0 ? (uint32_t)(mismatch->word / words) / count * count : 0;
    return first != 0 && keep_lanes(reducer, first, count);
}

bool pass_one_subgroup(Reducer *reducer) {
    uint32_t size = reducer_subgroup_size(reducer);
    return keep_some_lanes(reducer, size) || keep_some_lanes(reducer, 2 * size);
}

bool pass_fewest_lanes(Reducer *reducer) {
    // A subgroup op in a single lane makes an unconvincing repro, so two lanes stay.
    uint32_t fewest = trigger_inst(reducer->module) ? 2 : 1;
    for (uint32_t count = fewest; count < reducer->invocations; count += MAX(1, count / 4)) {
        if (keep_some_lanes(reducer, count)) {
            return true;
        }
    }
    return false;
}
