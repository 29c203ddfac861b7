#include "triage/reduce/guard.h"

#include "triage/reduce/edit.h"
#include "triage/reduce/promote.h"
#include "triage/reduce/repair.h"

enum {
    MOST_TRIPS = 64 // few, since a driver may be told to unroll them all
};

// Takes a value that is used after the loop through a phi in its merge block.
static void carry_out(Module *module, const Cfg *cfg, const CfgNode *header, const Inst *value) {
    const CfgNode *merge = header->merge;
    Inst *phi = NULL;
    // An outer loop's header comes before this loop, and may still use the value in a phi.
    for (uint32_t order = 0; order < cfg->count; order++) {
        FOR_EACH_INST (user, &cfg->nodes[order]->block->insts) {
            bool in_loop = order >= header->order && order < merge->order;
            bool on_exit_edge = order == merge->order && user->op == SpvOpPhi;
            for (uint32_t i = 0; !in_loop && !on_exit_edge && i < user->count; i++) {
                Operand *operand = &user->operands[i];
                if (!operand->is_id || operand->word != value->id) {
                    continue;
                }
                Builder top = builder_before(module, merge->block->insts.first);
                phi = phi ? phi : build(&top, SpvOpPhi, value->type, NULL, 0);
                operand->word = phi->id;
            }
        }
    }
    for (uint32_t i = 0; phi && i < merge->predecessor_count; i++) {
        inst_add_operand(module, phi, ID(value->id));
        inst_add_operand(module, phi, ID(node_label(merge->predecessors[i])));
    }
}

static bool is_invariant(const Module *module, const Cfg *cfg, const CfgNode *header,
                         const Inst *inst) {
    const Inst *root = inst->op == SpvOpLoad ? pointer_root(module, inst_word(inst, 0)) : NULL;
    bool reads_constant = root && (inst_word(root, 0) == SpvStorageClassInput ||
                                   inst_word(root, 0) == SpvStorageClassPushConstant);
    bool is_arithmetic = (inst->op >= SpvOpIAdd && inst->op <= SpvOpFMul) ||
                         (inst->op >= SpvOpShiftRightLogical && inst->op <= SpvOpNot);
    bool invariant = reads_constant || is_arithmetic || inst->op == SpvOpAccessChain ||
                     inst->op == SpvOpCompositeExtract || inst->op == SpvOpBitcast;
    for (uint32_t i = 0; invariant && i < inst->count; i++) {
        const Block *block =
            inst->operands[i].is_id ? module_def(module, inst_word(inst, i))->block : NULL;
        invariant = !block || !cfg_contains(header, cfg_node(cfg, block->label->id));
    }
    return invariant;
}

// Through a phi, a value would no longer be provably uniform. So what can, moves before the loop.
static void hoist_bypassed(Module *module, const Cfg *cfg, const CfgNode *header,
                           const CfgNode *back) {
    Block *before = header->dominator->block;
    for (uint32_t order = header->order; order < header->merge->order; order++) {
        const CfgNode *node = cfg->nodes[order];
        FOR_EACH_INST (inst, &node->block->insts) {
            if (cfg_dominates(node, header->merge) && !cfg_dominates(node, back) &&
                is_invariant(module, cfg, header, inst)) {
                block_insert(before, block_merge(before) ? block_merge(before) : before->insts.last,
                             inst);
            }
        }
    }
}

// A new exit from the back-edge block bypasses what was made on the way to the other exits.
static void carry_out_bypassed(Module *module, const Cfg *cfg, const CfgNode *header,
                               const CfgNode *back) {
    for (const CfgNode *node = header->merge->dominator; node && !cfg_dominates(node, back);
         node = node->dominator) {
        FOR_EACH_INST (inst, &node->block->insts) {
            if (inst->type != 0) {
                carry_out(module, cfg, header, inst);
            }
        }
    }
}

// Gives the bool that says, at the end of an iteration, whether another may follow.
static Id build_counter(Module *module, const CfgNode *header, const CfgNode *back) {
    Id u32 = declare_type(module, (ValueType){SCALAR_U32, 1});
    Builder top = builder_before(module, header->block->insts.first);
    Inst *counter = build(&top, SpvOpPhi, u32, NULL, 0);
    Inst *merge = block_merge(back->block);
    Builder end = builder_before(module, merge ? merge : back->block->insts.last);
    Id next = BUILD(&end, SpvOpIAdd, u32, ID(counter->id), ID(declare_u32(module, 1)));
    for (uint32_t i = 0; i < header->predecessor_count; i++) {
        const CfgNode *from = header->predecessors[i];
        inst_add_operand(module, counter, ID(from == back ? next : declare_u32(module, 0)));
        inst_add_operand(module, counter, ID(node_label(from)));
    }
    return BUILD(&end, SpvOpULessThan, declare_type(module, (ValueType){SCALAR_BOOL, 1}), ID(next),
                 ID(declare_u32(module, MOST_TRIPS)));
}

// SPV 2.11.3: the back-edge block goes to the header, and otherwise only to the merge block.
static void add_counter(Module *module, const Cfg *cfg, const CfgNode *header) {
    const CfgNode *back = cfg_back_edge(header);
    Id again = node_label(header);
    Id stays = build_counter(module, header, back);
    Inst *branch = back->block->insts.last;
    if (branch->op == SpvOpBranchConditional && inst_word(branch, 1) != inst_word(branch, 2)) {
        Builder end = edit_after(module, module_def(module, stays));
        Id type = module_type_of(module, stays);
        Id condition = inst_word(branch, 0);
        if (inst_word(branch, 1) != again) {
            condition = BUILD(&end, SpvOpLogicalNot, type, ID(condition));
        }
        stays = BUILD(&end, SpvOpLogicalAnd, type, ID(stays), ID(condition));
    }
    hoist_bypassed(module, cfg, header, back);
    carry_out_bypassed(module, cfg, header, back);
    inst_rewrite(module, branch, SpvOpBranchConditional,
                 OPERANDS(ID(stays), ID(again), ID(node_label(header->merge))));
}

// A counter is recognised only as a phi. The case itself keeps its variables: a bug may need them.
bool guard_find_hazards(const Case *test, Hazards *hazards) {
    Error ignored;
    Module *module = module_read(&test->spirv, &ignored);
    variable_promote_all(module);
    Case promoted = case_with_module(test, module_write(module));
    module_free(module);
    // Hazards are known once the module is decoded, so one step of the run is enough.
    Simulation simulation;
    bool ran = simulate(&promoted, &(SimOptions){.step_limit = 1}, &simulation, &ignored);
    bool decoded = ran && simulation.outcome != SIM_UNSUPPORTED;
    *hazards = decoded ? simulation_hazards(&simulation) : (Hazards){0};
    if (ran) {
        simulation_free(&simulation);
    }
    case_free(&promoted);
    return decoded;
}

bool guard_has_counters(const Case *test) {
    Hazards hazards;
    bool counted = guard_find_hazards(test, &hazards) && hazards.uncounted_loops.count == 0;
    VEC_FREE(&hazards.uncounted_loops);
    return counted;
}

static bool add_counters(Candidate *candidate, const Words *headers) {
    Error ignored;
    Module *module = candidate->module;
    FOR_EACH (label, headers) {
        Cfg cfg;
        if (cfg_build(module, module_block(module, *label)->function, &cfg, &ignored)) {
            add_counter(module, &cfg, cfg_node(&cfg, *label));
            cfg_free(&cfg);
            repair(module);
        }
    }
    VEC_FREE(&candidate->test.spirv);
    candidate->test.spirv = module_write(module);
    return spirv_validate(&candidate->test.spirv, &ignored) && guard_has_counters(&candidate->test);
}

bool guard_secure(Candidate *candidate) {
    const Reducer *reducer = candidate->reducer;
    if (!reducer->simulated) {
        return !inspect_has_op(candidate->module, SpvOpLoopMerge);
    }
    Hazards hazards = {0};
    const Words *loops = &hazards.uncounted_loops;
    bool secure = spirv_validate(&candidate->test.spirv, &(Error){0}) &&
                  guard_find_hazards(&candidate->test, &hazards) &&
                  hazards.unforced_accesses <= reducer->unforced_accesses &&
                  (loops->count == 0 || add_counters(candidate, loops));
    VEC_FREE(&hazards.uncounted_loops);
    return secure;
}

void guard_start(Reducer *reducer) {
    Hazards hazards;
    guard_find_hazards(&reducer->best, &hazards);
    reducer->unforced_accesses = hazards.unforced_accesses;
    VEC_FREE(&hazards.uncounted_loops);
}
