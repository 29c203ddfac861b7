// Edits to the code of the module that SPIRV-Cross gets, mostly for quirks.
#include "backends/stages/dialect.h"
#include "program/launch.h"

void pass_through_variable(Module *module, Inst *user, Operand *operand) {
    Builder builder = builder_before(module, user);
    Id type = module_type_of(module, operand->word);
    Id variable = build_local(&builder, type);
    EMIT(&builder, SpvOpStore, ID(variable), *operand);
    operand->word = BUILD(&builder, SpvOpLoad, type, ID(variable));
}

// Within one block, where SPIRV-Cross builds a single expression out of several instructions.
static void pin_conditional_operands(Module *module, Block *block, Words *tainted) {
    FOR_EACH_INST (inst, &block->insts) {
        bool conditional =
            inst->op == SpvOpSelect || inst->op == SpvOpLogicalAnd || inst->op == SpvOpLogicalOr;
        GroupCall call;
        bool crosses_lanes = inst->op == SpvOpFunctionCall || inst_is_derivative(inst) ||
                             group_call_read(module, inst, &call);
        for (uint32_t i = 0; i < inst->count; i++) {
            Operand *operand = &inst->operands[i];
            if (!operand->is_id || operand->word >= tainted->count ||
                tainted->items[operand->word] != block->label->id) {
                continue;
            }
            if (conditional && i > 0) {
                pass_through_variable(module, inst, operand);
            } else {
                crosses_lanes = true;
            }
        }
        if (crosses_lanes && inst->id && inst->id < tainted->count) {
            tainted->items[inst->id] = block->label->id;
        }
    }
}

static void pin_subgroup_results(Module *module) {
    size_t bound = module->defs.count;
    // By id: the block within which the value is computed from a subgroup op.
    Words tainted = {mem_zeroed(bound, sizeof(uint32_t)), bound, bound};
    FOR_EACH_FUNCTION (function, module) {
        FOR_EACH_BLOCK (block, function) {
            pin_conditional_operands(module, block, &tainted);
        }
    }
    VEC_FREE(&tainted);
}

static void elect_before_exclusive_scans(Module *module) {
    FOR_EACH_MODULE_INST (inst, module) {
        GroupCall call;
        if (group_call_read(module, inst, &call) && call.form == FORM_EXCLUSIVE &&
            call.op != GROUP_BIT_COUNT) {
            Builder builder = builder_before(module, inst);
            build_group_call(&builder, &(GroupCall){.op = GROUP_ELECT, .type = TYPE_BOOL});
        }
    }
}

// A ballot with a bit for each lane below SubgroupSize, which is a power of two.
static Id build_size_mask(Builder *builder) {
    Module *module = builder->module;
    Id u32 = declare_type(module, TYPE_U32);
    Id boolean = declare_type(module, TYPE_BOOL);
    Id zero = declare_u32(module, 0);
    Id ones = declare_u32(module, UINT32_MAX);
    Id size = build_load_builtin(builder, SpvBuiltInSubgroupSize, TYPE_U32);
    Id spare = BUILD(builder, SpvOpISub, u32, ID(zero), ID(size));
    spare = BUILD(builder, SpvOpBitwiseAnd, u32, ID(spare), ID(declare_u32(module, 31)));
    Operand words[4] = {ID(BUILD(builder, SpvOpShiftRightLogical, u32, ID(ones), ID(spare)))};
    for (uint32_t i = 1; i < 4; i++) {
        Id reached =
            BUILD(builder, SpvOpUGreaterThan, boolean, ID(size), ID(declare_u32(module, 32 * i)));
        words[i] = ID(BUILD(builder, SpvOpSelect, u32, ID(reached), ID(ones), ID(zero)));
    }
    return build(builder, SpvOpCompositeConstruct, declare_type(module, TYPE_BALLOT), words, 4)->id;
}

static void clear_high_mask_bits(Module *module) {
    FOR_EACH_MODULE_INST (inst, module) {
        const Inst *pointer = inst->op == SpvOpLoad ? module_def(module, inst_word(inst, 0)) : NULL;
        bool component = pointer && pointer->op == SpvOpAccessChain && pointer->count == 2;
        uint32_t builtin = 0;
        if (!pointer ||
            !reflect_decoration(module, component ? inst_word(pointer, 0) : pointer->id,
                                SpvDecorationBuiltIn, &builtin) ||
            (builtin != SpvBuiltInSubgroupGeMask && builtin != SpvBuiltInSubgroupGtMask)) {
            continue;
        }
        Builder builder = builder_before(module, inst);
        Id loaded = BUILD(&builder, SpvOpLoad, inst->type, ID(pointer->id));
        Id mask = build_size_mask(&builder);
        if (component) {
            mask = BUILD(&builder, SpvOpVectorExtractDynamic, declare_type(module, TYPE_U32),
                         ID(mask), pointer->operands[1]);
        }
        inst_rewrite(module, inst, SpvOpBitwiseAnd, OPERANDS(ID(loaded), ID(mask)));
    }
}

static bool uses_builtin(const Module *module, SpvBuiltIn builtin) {
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        if (inst_decorates(inst, SpvDecorationBuiltIn, builtin)) {
            return true;
        }
    }
    return false;
}

static bool has_linear_layout(const Case *test) {
    if (test->layout.places.count == 0) {
        return true;
    }
    Layout linear = layout_linear(test->layout.invocations, layout_subgroup_size(&test->layout));
    bool same = layout_equals(&linear, &test->layout);
    layout_free(&linear);
    return same;
}

// HLSL has neither SubgroupId nor NumSubgroups. Its users divide by the lane count, which is right
// where lanes follow LocalInvocationIndex.
static void compute_subgroup_ids(Module *module, uint32_t invocations) {
    Id u32 = declare_type(module, TYPE_U32);
    Words replaced = {0};
    FOR_EACH_MODULE_INST (inst, module) {
        uint32_t builtin = 0;
        if (inst->op != SpvOpLoad ||
            !reflect_decoration(module, inst_word(inst, 0), SpvDecorationBuiltIn, &builtin) ||
            (builtin != SpvBuiltInSubgroupId && builtin != SpvBuiltInNumSubgroups)) {
            continue;
        }
        VEC_PUSH(&replaced, inst_word(inst, 0));
        Builder builder = builder_before(module, inst);
        Id size = build_load_builtin(&builder, SpvBuiltInSubgroupSize, TYPE_U32);
        Id place = builtin == SpvBuiltInSubgroupId
                       ? build_load_builtin(&builder, SpvBuiltInLocalInvocationIndex, TYPE_U32)
                       : BUILD(&builder, SpvOpIAdd, u32, ID(size),
                               ID(declare_u32(module, invocations - 1)));
        Id quotient = BUILD(&builder, SpvOpUDiv, u32, ID(place), ID(size));
        inst_rewrite(module, inst, inst->type == u32 ? SpvOpCopyObject : SpvOpBitcast,
                     OPERANDS(ID(quotient)));
    }
    FOR_EACH (variable, &replaced) {
        if (module_def(module, *variable)) {
            inst_remove(module, module_def(module, *variable));
        }
    }
    module_drop_dangling(module);
    VEC_FREE(&replaced);
}

// SPV_KHR_shader_ballot's ballot can only be written as ballotARB.
static bool overflows_arb_ballot(const Module *module, const Case *test) {
    uint32_t size = case_subgroup_size(test);
    FOR_EACH_MODULE_INST (inst, module) {
        if (inst->op == SpvOpSubgroupBallotKHR) {
            return size > ARB_BALLOT_LANES;
        }
    }
    return false;
}

static bool prepare_module(const StageCall *call, const Case *test, Module *module,
                           uint32_t invocations, Translation *translation) {
    Dialect dialect = dialect_of(call);
    if (dialect & DIALECTS_HLSL && uses_builtin(module, SpvBuiltInNumWorkgroups)) {
        return STEP_FAIL(translation, VERDICT_UNSUPPORTED, "HLSL lacks the NumWorkgroups built-in");
    }
    if (dialect & DIALECTS_DXC && (uses_builtin(module, SpvBuiltInSubgroupId) ||
                                   uses_builtin(module, SpvBuiltInNumSubgroups))) {
        if (!has_linear_layout(test)) {
            return STEP_FAIL(translation, VERDICT_UNSUPPORTED,
                             "HLSL lacks SubgroupId, and on this device it does not "
                             "follow from SV_GroupIndex");
        }
        compute_subgroup_ids(module, invocations);
    }
    if (overflows_arb_ballot(module, test)) {
        return STEP_FAIL(translation, VERDICT_UNSUPPORTED, "ballotARB holds only %d lanes",
                         ARB_BALLOT_LANES);
    }
    // OpenGL's extensions leave the high bits of these masks unspecified, so they are cleared.
    if (dialect & DIALECTS_OPENGL || quirk_is_active(call, QUIRK_HLSL_HIGH_MASK)) {
        clear_high_mask_bits(module);
    }
    if (dialect & DIALECTS_DXC) {
        prepare_hlsl(call, module);
    }
    if (quirk_is_active(call, QUIRK_SUNK_OP)) {
        pin_subgroup_results(module);
    }
    if (quirk_is_active(call, QUIRK_NV_EXCLUSIVE_SCAN)) {
        elect_before_exclusive_scans(module);
    }
    return prepare_interface(call, test, module, translation);
}

static Words keep_prepared(const Case *test, const Module *module, Translation *translation) {
    Words spirv = module_write(module);
    // The header's five words differ anyway.
    if (spirv.count != test->spirv.count ||
        memcmp(spirv.items + 5, test->spirv.items + 5, (spirv.count - 5) * 4) != 0) {
        Component maker = component_own("wavefuzz");
        translation_add(translation, TRANSLATION_INPUT, LANGUAGE_SPIRV, &maker, spirv.items,
                        spirv.count * 4);
    }
    return spirv;
}

bool prepare_for_writer(const StageCall *call, const Case *test, Words *spirv, char **entry,
                        Translation *translation) {
    Module *module = step_read(&test->spirv, translation);
    EntryPoint found;
    Error error;
    bool ok = module &&
              (reflect_entry(module, test, &found, &error) ||
               STEP_FAIL(translation, VERDICT_UNSUPPORTED, "%s", error.message)) &&
              prepare_module(call, test, module, found.invocations, translation);
    if (ok) {
        *spirv = keep_prepared(test, module, translation);
        const InstList *entries = &module->sections[SECTION_ENTRY_POINTS];
        if (entry && entries->first != entries->last) {
            *entry = inst_string(found.inst, 2);
        }
    }
    module_free(module);
    return ok;
}
