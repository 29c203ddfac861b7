// Notes the situation of a subgroup op, in each subgroup that runs it.
#include "oracle/machine/machine.h"

static const CfgNode *node_of(const Code *code, const Inst *inst) {
    FOR_EACH (routine, &code->routines) {
        const CfgNode *node = cfg_node(&(*routine)->cfg, inst->block->label->id);
        if (node) {
            return node;
        }
    }
    return NULL;
}

static Within within_header(const CfgNode *header) {
    if (!header) {
        return WITHIN_NOTHING;
    }
    if (header->continue_target) {
        return WITHIN_LOOP;
    }
    return header->block->insts.last->op == SpvOpSwitch ? WITHIN_SWITCH : WITHIN_IF;
}

static Beyond beyond_header(const CfgNode *header, const GroupSite *site) {
    if (site->contexts >> CONTEXT_IN_CALL & 1) {
        return BEYOND_CALL;
    }
    if (header && header->parent && cfg_loop_of(header->parent)) {
        return BEYOND_LOOP;
    }
    return site->contexts >> CONTEXT_AFTER_LOOP & 1 ? BEYOND_EARLIER_LOOP : BEYOND_NOTHING;
}

static LanesShape lanes_shape(const Machine *machine, const Tangle *tangle) {
    if (tangle->count == machine->populations[tangle->subgroup]) {
        return LANES_ALL;
    }
    if (tangle->count == 1) {
        return LANES_ONE;
    }
    if (tangle->lanes[0] != tangle->base) {
        return LANES_WITHOUT_FIRST;
    }
    bool has_gaps = tangle->lanes[tangle->count - 1] != tangle->base + tangle->count - 1;
    return has_gaps ? LANES_WITH_GAPS : LANES_PREFIX;
}

static bool is_uniform(const Machine *machine, Slot slot, const Tangle *tangle) {
    const uint64_t *values = values_of(machine, slot);
    FOR_EACH_LANE (lane, tangle) {
        if (values[lane] != values[tangle->lanes[0]]) {
            return false;
        }
    }
    return true;
}

// A vector goes by its first component.
static OperandsShape operands_shape(const Machine *machine, const Op *op, const Tangle *tangle) {
    if (op->value_count == 0 || info_of(machine, op->values[0])->constant) {
        return OPERANDS_CONSTANT;
    }
    if (is_uniform(machine, op->values[0], tangle)) {
        return OPERANDS_UNIFORM;
    }
    return op->site->call.index && is_uniform(machine, op->a, tangle) ? OPERANDS_UNIFORM_INDEX
                                                                      : OPERANDS_VARYING;
}

void note_situations(Machine *machine, const Op *op) {
    const GroupCall *call = &op->site->call;
    const CfgNode *node = node_of(machine->code, op->inst);
    const CfgNode *header = node->continue_target ? node : node->parent;
    bool(*seen)[OPERANDS_COUNT] =
        machine->situations->seen[call->op][call->type.scalar][within_header(header)]
                                 [beyond_header(header, op->site)];
    for (uint32_t subgroup = 0; subgroup < machine->subgroups; subgroup++) {
        Tangle tangle = active_in(machine, subgroup);
        if (tangle.count > 0) {
            seen[lanes_shape(machine, &tangle)][operands_shape(machine, op, &tangle)] = true;
        }
    }
}
