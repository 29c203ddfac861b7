#include "triage/identity/trigger.h"

#include "triage/reduce/inspect.h"

static const struct {
    const char *name;
    const char *words;
} ENCLOSURE_TEXTS[] = {
#define X(suffix, name, words) {name, words},
    ENCLOSURES(X)
#undef X
};

static const char *const BREADTH_NAMES[] = {"no-op", "op", "family", "any", "legacy", "index"};

const char *enclosure_name(Enclosure enclosure) {
    return ENCLOSURE_TEXTS[enclosure].name;
}

const char *enclosure_words(Enclosure enclosure) {
    return ENCLOSURE_TEXTS[enclosure].words;
}

bool enclosure_is_vague(Enclosure enclosure) {
    return enclosure == ENCLOSURE_BRANCH ||
           (enclosure >= ENCLOSURE_SWITCH && enclosure <= ENCLOSURE_LOOP);
}

Inst *trigger_inst(const Module *module) {
    Inst *last = NULL;
    FOR_EACH_MODULE_INST (inst, module) {
        GroupCall call;
        if (!group_call_read(module, inst, &call)) {
            continue;
        }
        if (call.op == GROUP_BARRIER) {
            return inst;
        }
        last = inst;
    }
    return last;
}

static Enclosure enclosure_of(const Module *module, const Cfg *cfg, const Inst *inst) {
    for (uint32_t i = 0; i < inst->count; i++) {
        if (operand_leaves_loop(module, cfg, inst, i)) {
            return ENCLOSURE_AFTER_LOOP;
        }
        if (operand_selects_group_op(module, inst, i)) {
            return ENCLOSURE_SELECT;
        }
    }
    GroupCall call;
    CfgNode *node = cfg_node(cfg, inst->block->label->id);
    if (node && group_call_read(module, inst, &call) && node_ends_loop(cfg, node)) {
        return ENCLOSURE_BREAK_BLOCK;
    }
    switch (inst->op) {
    case SpvOpLoopMerge:
        return ENCLOSURE_LOOP;
    case SpvOpFunctionCall:
        return ENCLOSURE_CALL;
    case SpvOpSwitch:
        return ENCLOSURE_SWITCH;
    case SpvOpBranchConditional:
        return ENCLOSURE_BRANCH;
    default:
        return ENCLOSURE_NONE;
    }
}

Trigger trigger_read(const Module *module) {
    Trigger trigger = {0};
    const Inst *op = trigger_inst(module);
    if (op && group_call_read(module, op, &trigger.call)) {
        trigger.breadth = BREADTH_OP;
    }
    FOR_EACH_FUNCTION (function, module) {
        Error ignored;
        Cfg cfg;
        if (!cfg_build(module, function, &cfg, &ignored)) {
            continue;
        }
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_INST (inst, &block->insts) {
                Enclosure enclosure = enclosure_of(module, &cfg, inst);
                trigger.enclosure = MAX(trigger.enclosure, enclosure);
            }
        }
        cfg_free(&cfg);
    }
    // A barrier gives no value, so the bug is the barrier's own, whatever encloses it.
    if (op && trigger.call.op == GROUP_BARRIER) {
        trigger.enclosure = MIN(trigger.enclosure, ENCLOSURE_BRANCH);
    }
    if (!op && trigger.enclosure != ENCLOSURE_AFTER_LOOP) {
        trigger.plain = plain_op_find(module, trigger.enclosure == ENCLOSURE_NONE);
    }
    return trigger;
}

static bool op_is_legacy(GroupOp op) {
    Feature feature = group_op_info(op)->feature;
    return feature == FEATURE_KHR_BALLOT || feature == FEATURE_KHR_VOTE;
}

// Whether a failure in this enclosure is blamed on the control flow, whichever op it holds.
static bool enclosure_is_bug(Enclosure enclosure) {
    // pass_isolate has shown that the op is right by itself, on the same lanes and operands.
    return enclosure > ENCLOSURE_BRANCH;
}

bool trigger_blames_op(const Trigger *trigger) {
    return trigger->breadth != BREADTH_NO_OP && trigger->breadth != BREADTH_ANY &&
           !enclosure_is_bug(trigger->enclosure);
}

bool trigger_names_instruction(const Trigger *trigger) {
    return trigger_blames_op(trigger) || trigger->plain.op != SpvOpNop;
}

bool trigger_matches_plain(const Trigger *trigger, const Module *module, const Inst *inst) {
    PlainOp blamed = plain_op_family(trigger->plain, false);
    for (int widely = 0; widely < 2; widely++) {
        PlainOp plain = plain_op_family(plain_op_of(module, inst), widely);
        if (plain.op == blamed.op && plain.detail == blamed.detail) {
            return true;
        }
    }
    return false;
}

// A minimum and its maximum share their code in any compiler, and so their bugs.
static const char *op_kind(const Trigger *trigger, GroupOp op) {
    if (trigger->breadth == BREADTH_FAMILY) {
        return group_op_info(op)->shape == SHAPE_ARITHMETIC ? "arithmetic" : "lane-read";
    }
    switch (op) {
    case GROUP_SMIN:
    case GROUP_SMAX:
        return "smin/smax";
    case GROUP_UMIN:
    case GROUP_UMAX:
        return "umin/umax";
    case GROUP_FMIN:
    case GROUP_FMAX:
        return "fmin/fmax";
    default:
        return group_op_info(op)->name;
    }
}

// pass_narrow has tried a u32 in its place, so any other type is part of the bug. A float's width
// is left out: float controls go by width, and may be the only reason why the reducer kept it.
static const char *scalar_kind(const GroupCall *call) {
    Scalar scalar = call->type.scalar;
    if (!group_op_takes_vectors(call->op) || scalar == SCALAR_U32) {
        return NULL;
    }
    if (scalar == SCALAR_BOOL || scalar == SCALAR_I32 || scalar_is_float(scalar)) {
        return scalar == SCALAR_BOOL ? "bool" : scalar == SCALAR_I32 ? "signed" : "float";
    }
    return scalar_bits(scalar) == 64 ? "64-bit" : "narrow";
}

static bool is_vector(const GroupCall *call) {
    return group_op_takes_vectors(call->op) && call->type.components > 1;
}

static bool covers_scalar(const GroupCall *blamed, Scalar scalar) {
    Scalar own = blamed->type.scalar;
    if (!scalar_kind(blamed)) {
        return true;
    }
    if (own == SCALAR_I32 || scalar_is_float(own)) {
        return own == SCALAR_I32 ? scalar_is_signed(scalar) : scalar_is_float(scalar);
    }
    return scalar_bits(own) == scalar_bits(scalar) ||
           (scalar_bits(own) < 32 && own != SCALAR_BOOL && scalar_bits(scalar) < 32);
}

bool trigger_matches(const Trigger *trigger, const GroupCall *call) {
    if (trigger->breadth == BREADTH_LEGACY || trigger->breadth == BREADTH_INDEX) {
        return trigger->breadth == BREADTH_LEGACY && op_is_legacy(call->op);
    }
    const GroupCall *blamed = &trigger->call;
    OpShape shape = group_op_info(call->op)->shape;
    bool same_op = shape == group_op_info(blamed->op)->shape &&
                   strcmp(op_kind(trigger, blamed->op), op_kind(trigger, call->op)) == 0;
    return same_op && (blamed->form == FORM_PLAIN || blamed->form == call->form) &&
           covers_scalar(blamed, call->type.scalar) && (!is_vector(blamed) || is_vector(call));
}

char *trigger_kind(const Trigger *trigger) {
    if (trigger->breadth == BREADTH_LEGACY || trigger->breadth == BREADTH_INDEX) {
        return text_copy(trigger->breadth == BREADTH_LEGACY ? "legacy ops" : "lane index width");
    }
    const GroupCall *call = &trigger->call;
    const char *parts[] = {call->form != FORM_PLAIN ? group_form_name(call->form) : NULL,
                           scalar_kind(call), is_vector(call) ? "vector" : NULL};
    TextStream stream;
    text_open(&stream);
    fputs(op_kind(trigger, call->op), stream.file);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]) {
            fprintf(stream.file, " %s", parts[i]);
        }
    }
    return text_close(&stream);
}

bool trigger_equals(const Trigger *a, const Trigger *b) {
    bool same_op = !trigger_blames_op(a) || a->breadth > BREADTH_ANY ||
                   (trigger_matches(a, &b->call) && trigger_matches(b, &a->call));
    return trigger_blames_op(a) == trigger_blames_op(b) && same_op &&
           (a->breadth == BREADTH_NO_OP) == (b->breadth == BREADTH_NO_OP) &&
           (a->breadth <= BREADTH_ANY ? b->breadth <= BREADTH_ANY : a->breadth == b->breadth) &&
           a->enclosure == b->enclosure && a->plain.op == b->plain.op &&
           a->plain.detail == b->plain.detail && a->needs_more == b->needs_more &&
           a->cures == b->cures;
}

// By name: true for a cure, and false for one that was tried in vain.
static json_t *cures_to_json(const Trigger *trigger) {
    json_t *json = json_object();
    for (Cure cure = 0; cure < CURE_COUNT; cure++) {
        if ((trigger->cures | trigger->failed_cures) & CURE_BIT(cure)) {
            json_object_set_new(json, cure_name(cure),
                                json_boolean(trigger->cures & CURE_BIT(cure)));
        }
    }
    return json;
}

json_t *trigger_to_json(const Trigger *trigger) {
    const GroupCall *call = &trigger->call;
    return json_pack("{ss ss ss ss ss si si si sb so}", "breadth", BREADTH_NAMES[trigger->breadth],
                     "enclosure", enclosure_name(trigger->enclosure), "op",
                     group_op_info(call->op)->name, "form", group_form_name(call->form), "scalar",
                     scalar_name(call->type.scalar), "components", (int)call->type.components,
                     "opcode", (int)trigger->plain.op, "detail", (int)trigger->plain.detail,
                     "needs_more", trigger->needs_more, "cures", cures_to_json(trigger));
}

bool trigger_from_json(const json_t *json, Trigger *trigger) {
    const char *breadth = NULL;
    const char *enclosure = NULL;
    const char *op = NULL;
    const char *form = NULL;
    const char *scalar = NULL;
    int components = 0;
    int opcode = 0;
    int detail = 0;
    if (json_unpack((json_t *)json, "{ss ss ss ss ss si si si}", "breadth", &breadth, "enclosure",
                    &enclosure, "op", &op, "form", &form, "scalar", &scalar, "components",
                    &components, "opcode", &opcode, "detail", &detail) != 0) {
        return false;
    }
    *trigger = (Trigger){.call.type.components = (uint32_t)components,
                         .plain = {(SpvOp)opcode, (uint32_t)detail},
                         .needs_more = json_is_true(json_object_get(json, "needs_more"))};
    for (Cure cure = 0; cure < CURE_COUNT; cure++) {
        const json_t *cured = json_object_get(json_object_get(json, "cures"), cure_name(cure));
        trigger->cures |= json_is_true(cured) ? CURE_BIT(cure) : 0;
        trigger->failed_cures |= json_is_false(cured) ? CURE_BIT(cure) : 0;
    }
    GroupCall *call = &trigger->call;
    while (trigger->breadth < BREADTH_COUNT &&
           strcmp(breadth, BREADTH_NAMES[trigger->breadth]) != 0) {
        trigger->breadth++;
    }
    while (trigger->enclosure < ENCLOSURE_COUNT &&
           strcmp(enclosure, enclosure_name(trigger->enclosure)) != 0) {
        trigger->enclosure++;
    }
    while (call->form < FORM_COUNT && strcmp(form, group_form_name(call->form)) != 0) {
        call->form++;
    }
    return trigger->breadth < BREADTH_COUNT && trigger->enclosure < ENCLOSURE_COUNT &&
           call->form < FORM_COUNT && group_op_from_name(op, &call->op) &&
           scalar_from_name(scalar, &call->type.scalar);
}
