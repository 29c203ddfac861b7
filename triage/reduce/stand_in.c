#include "triage/reduce/stand_in.h"

#include "triage/reduce/lane_data.h"

typedef struct {
    Candidate *candidate;
    Builder *builder;
    const Inst *value;
    ValueType type; // 0 components unless it is a scalar or a vector
} WantedValue;

typedef Id StandIn(const WantedValue *wanted, uint32_t which);

static bool is_computed(const Module *module, Operand operand) {
    const Inst *def = operand.is_id ? module_def(module, operand.word) : NULL;
    return def && (inst_is_value(module, def) || def->op == SpvOpFunctionParameter);
}

static Id as_wanted(const WantedValue *wanted, Id id) {
    const Module *module = wanted->builder->module;
    ValueType type;
    if (module_type_of(module, id) == wanted->value->type) {
        return id;
    }
    return wanted->type.components != 0 && value_type_of(module, id, &type)
               ? edit_convert(wanted->builder, id, wanted->type)
               : 0;
}

static Id an_operand(const WantedValue *wanted, uint32_t which) {
    const Inst *value = wanted->value;
    for (uint32_t i = 0; i < value->count; i++) {
        if (is_computed(wanted->builder->module, value->operands[i]) &&
            inst_word(value, i) != value->id && which-- == 0) {
            return as_wanted(wanted, inst_word(value, i));
        }
    }
    return 0;
}

static Id the_lane(const WantedValue *wanted, uint32_t which) {
    (void)which;
    if (wanted->candidate->reducer->invocations == 0 || wanted->type.components == 0) {
        return 0;
    }
    Id lane = lane_index(wanted->candidate, wanted->builder);
    return edit_convert(wanted->builder, lane, wanted->type);
}

static Id a_constant(const WantedValue *wanted, uint32_t which) {
    Module *module = wanted->builder->module;
    uint64_t bits[4] = {0};
    bool always = false;
    if (which == 2 || wanted->type.components == 0) {
        return edit_zero(module, wanted->value->type);
    }
    if (which == 1) {
        return edit_one(module, wanted->type);
    }
    return seen_value(reducer_seen(wanted->candidate->reducer), wanted->value, bits, &always)
               ? edit_constant(module, wanted->type, bits)
               : 0;
}

// A condition that splits off the first lane, or the first two.
static Id a_lane_test(const WantedValue *wanted, uint32_t which) {
    static const SpvOp TESTS[] = {SpvOpIEqual, SpvOpUGreaterThan, SpvOpULessThan};
    if (wanted->candidate->reducer->invocations == 0 || wanted->type.components != 1 ||
        wanted->type.scalar != SCALAR_BOOL) {
        return 0;
    }
    Id lane = lane_index(wanted->candidate, wanted->builder);
    return BUILD(wanted->builder, TESTS[which], wanted->value->type, ID(lane),
                 ID(declare_u32(wanted->builder->module, which)));
}

static Id an_input(const WantedValue *wanted, uint32_t which) {
    (void)which;
    return lane_replay(wanted->candidate, wanted->builder, wanted->value);
}

// Keeps two operands alive with the plainest op, as for a bug that needs both of a select's arms.
static Id a_sum(const WantedValue *wanted, uint32_t which) {
    (void)which;
    const Inst *value = wanted->value;
    const Module *module = wanted->builder->module;
    if (value->op == SpvOpPhi || value->count < 2 || wanted->type.components == 0) {
        return 0;
    }
    const Operand *last = &value->operands[value->count - 2];
    for (size_t i = 0; i < 2; i++) {
        if (!is_computed(module, last[i]) || module_type_of(module, last[i].word) != value->type) {
            return 0;
        }
    }
    Scalar scalar = wanted->type.scalar;
    SpvOp op = scalar == SCALAR_BOOL     ? SpvOpLogicalNotEqual
               : scalar_is_float(scalar) ? SpvOpFAdd
                                         : SpvOpIAdd;
    return build(wanted->builder, op, value->type, last, 2)->id;
}

// The nearest earlier values of its type, apart from its operands, that dominate it.
static Id an_earlier_value(const WantedValue *wanted, uint32_t which) {
    const Inst *value = wanted->value;
    Error ignored;
    Cfg cfg;
    if (!value->block ||
        !cfg_build(wanted->builder->module, value->block->function, &cfg, &ignored)) {
        return 0;
    }
    Id found = 0;
    const CfgNode *node = cfg_node(&cfg, value->block->label->id);
    for (; node && found == 0; node = node->dominator) {
        const Inst *inst = node->block == value->block ? value->previous : node->block->insts.last;
        for (; inst && found == 0; inst = inst->previous) {
            bool is_operand = false;
            for (uint32_t i = 0; i < value->count; i++) {
                is_operand |= value->operands[i].is_id && inst_word(value, i) == inst->id;
            }
            found = inst->type == value->type && !is_operand && which-- == 0 ? inst->id : 0;
        }
    }
    cfg_free(&cfg);
    return found;
}

static const struct {
    StandIn *make;
    uint32_t which;
} STAND_INS[STAND_IN_COUNT] = {
    {the_lane, 0},   {an_operand, 0},       {an_operand, 1},       {an_operand, 2},
    {a_constant, 0}, {a_lane_test, 0},      {a_lane_test, 1},      {a_lane_test, 2},
    {an_input, 0},   {a_constant, 1},       {a_constant, 2},       {an_operand, 3},
    {a_sum, 0},      {an_earlier_value, 0}, {an_earlier_value, 1}, {an_earlier_value, 2},
};

Id stand_in(Candidate *candidate, Builder *builder, const Inst *value, uint32_t which) {
    WantedValue wanted = {candidate, builder, value, {0}};
    if (!module_value_type(candidate->module, value->type, &wanted.type)) {
        wanted.type.components = 0;
    }
    Id id = STAND_INS[which].make(&wanted, STAND_INS[which].which);
    return id != value->id ? id : 0;
}
