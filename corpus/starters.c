// Each starter covers a subject that has gone wrong in public. It makes the calls that the target
// has, and leaves out the rest.
#include "corpus/starters.h"

#include "corpus/starter_shader.h"
#include "program/reflect.h"

// Scans, built in and built from shuffles: if only one is wrong, the finding shows which.
static void build_prefix_sums(StarterShader *shader) {
    Builder *builder = &shader->builder;
    Id sum = starter_input(shader, TYPE_U32);
    for (GroupForm form = FORM_INCLUSIVE; form <= FORM_EXCLUSIVE; form++) {
        starter_call(shader, (GroupCall){GROUP_IADD, form, TYPE_U32, .value = sum});
        starter_call(shader, (GroupCall){GROUP_IADD, form, TYPE_U32, .value = shader->invocation});
    }
    GroupCall shuffle = {GROUP_SHUFFLE_UP, .type = TYPE_U32};
    if (shader->calls == 0 || !target_has_call(shader->target, &shuffle)) {
        return;
    }
    Id boolean = declare_type(builder->module, TYPE_BOOL);
    Id lane = build_load_builtin(builder, SpvBuiltInSubgroupLocalInvocationId, TYPE_U32);
    for (uint32_t delta = 1; delta < shader->invocations; delta *= 2) {
        shuffle.value = sum;
        shuffle.index = declare_u32(builder->module, delta);
        Id below = build_group_call(builder, &shuffle);
        Id added = BUILD(builder, SpvOpIAdd, shader->u32, ID(sum), ID(below));
        Id exists = BUILD(builder, SpvOpUGreaterThanEqual, boolean, ID(lane), ID(shuffle.index));
        sum = BUILD(builder, SpvOpSelect, shader->u32, ID(exists), ID(added), ID(sum));
    }
    starter_output(shader, sum, TYPE_U32);
}

static void call_ballot_family(StarterShader *shader) {
    GroupCall vote = {GROUP_BALLOT, .type = TYPE_BOOL};
    if (!target_has_call(shader->target, &vote)) {
        return;
    }
    Builder *builder = &shader->builder;
    vote.value = starter_input(shader, TYPE_BOOL);
    Id ballot = build_group_call(builder, &vote);
    starter_output(shader, ballot, TYPE_BALLOT);
    Id lane = build_load_builtin(builder, SpvBuiltInSubgroupLocalInvocationId, TYPE_U32);
    for (GroupForm form = FORM_PLAIN; form <= FORM_EXCLUSIVE; form++) {
        starter_call(shader, (GroupCall){GROUP_BIT_COUNT, form, TYPE_BALLOT, .value = ballot});
    }
    starter_call(shader, (GroupCall){GROUP_INVERSE_BALLOT, .type = TYPE_BALLOT, .value = ballot});
    starter_call(shader, (GroupCall){GROUP_FIND_LSB, .type = TYPE_BALLOT, .value = ballot});
    starter_call(shader, (GroupCall){GROUP_FIND_MSB, .type = TYPE_BALLOT, .value = ballot});
    starter_call(shader, (GroupCall){GROUP_BIT_EXTRACT, .type = TYPE_BALLOT, .value = ballot,
                                     .index = lane});
}

static void call_fallback_features(StarterShader *shader) {
    static const GroupOp votes[] = {GROUP_ELECT, GROUP_ALL, GROUP_ANY, GROUP_ALL_EQUAL};
    for (size_t i = 0; i < COUNT_OF(votes); i++) {
        starter_call(shader, (GroupCall){votes[i], .type = TYPE_BOOL});
    }
    call_ballot_family(shader);
    Id first_lane = declare_u32(shader->builder.module, 0);
    static const ValueType types[] = {{SCALAR_U32, 1}, {SCALAR_I32, 2}, {SCALAR_F32, 1}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        ValueType type = types[i];
        starter_call(shader, (GroupCall){GROUP_ALL_EQUAL, .type = type});
        starter_call(shader, (GroupCall){GROUP_BROADCAST_FIRST, .type = type});
        starter_call(shader, (GroupCall){GROUP_BROADCAST, .type = type, .index = first_lane});
        for (GroupForm form = FORM_PLAIN; form <= FORM_EXCLUSIVE && type.scalar != SCALAR_F32;
             form++) {
            starter_call(shader, (GroupCall){GROUP_IADD, form, .type = type});
            starter_call(shader, (GroupCall){GROUP_IMUL, form, .type = type});
        }
    }
}

// What SPIRV-Cross emulates for OpenGL, with all lanes and then with some: its emulated scans take
// another path when lanes are inactive.
static void build_fallback_features(StarterShader *shader) {
    Builder *builder = &shader->builder;
    call_fallback_features(shader);
    Id condition = starter_input(shader, TYPE_BOOL);
    Block *arm = block_new(builder->module);
    Block *merge = block_new(builder->module);
    EMIT(builder, SpvOpSelectionMerge, ID(merge->label->id), LITERAL(0));
    EMIT(builder, SpvOpBranchConditional, ID(condition), ID(arm->label->id), ID(merge->label->id));
    builder_enter(builder, arm);
    call_fallback_features(shader);
    EMIT(builder, SpvOpBranch, ID(merge->label->id));
    builder_enter(builder, merge);
}

static void build_rotates(StarterShader *shader) {
    Module *module = shader->builder.module;
    uint32_t cluster = MIN(4, shader->target->min_subgroup_size);
    uint32_t delta = 1;
    for (Scalar scalar = SCALAR_U8; scalar < SCALAR_COUNT; scalar++) {
        for (uint32_t components = 1; components <= 4; components++) {
            GroupCall call = {GROUP_ROTATE, .type = {scalar, components},
                              .index = declare_u32(module, delta)};
            delta += 2; // odd, so that no cluster is left as it was
            starter_call(shader, call);
            call.form = FORM_CLUSTERED;
            call.grouping = declare_u32(module, cluster);
            starter_call(shader, call);
        }
    }
}

// for (turn = 0; turn < 4; turn++) {
//     output(first(value + turn));
//     if (turn == key) { output(first(value)); break; }
// }
// The first read is exact under core rules too; the second only under maximal reconvergence.
static void build_read_first_loop(StarterShader *shader) {
    Builder *builder = &shader->builder;
    Module *module = builder->module;
    if (target_has(shader->target, FEATURE_MAXIMAL_RECONVERGENCE)) {
        declare_reconvergence(module, builder->block->function->def->id, MODE_MAXIMAL);
    }
    Id boolean = declare_type(module, TYPE_BOOL);
    Id turns = declare_u32(module, 4);
    Id value = starter_input(shader, TYPE_U32);
    Id key = BUILD(builder, SpvOpUMod, shader->u32, ID(value), ID(declare_u32(module, 5)));
    enum {
        HEADER,
        BODY,
        LEAVE,
        STAY,
        CONTINUE,
        MERGE,
        BLOCKS
    };
    Block *blocks[BLOCKS];
    Operand labels[BLOCKS];
    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[i] = block_new(module);
        labels[i] = ID(blocks[i]->label->id);
    }
    Id entry = builder->block->label->id;
    EMIT(builder, SpvOpBranch, labels[HEADER]);
    builder_enter(builder, blocks[HEADER]);
    Inst *turn =
        build(builder, SpvOpPhi, shader->u32, OPERANDS(ID(declare_u32(module, 0)), ID(entry)));
    Id more = BUILD(builder, SpvOpULessThan, boolean, ID(turn->id), ID(turns));
    EMIT(builder, SpvOpLoopMerge, labels[MERGE], labels[CONTINUE], LITERAL(0));
    EMIT(builder, SpvOpBranchConditional, ID(more), labels[BODY], labels[MERGE]);
    builder_enter(builder, blocks[BODY]);
    Id moving = BUILD(builder, SpvOpIAdd, shader->u32, ID(value), ID(turn->id));
    starter_call(shader, (GroupCall){GROUP_BROADCAST_FIRST, .type = TYPE_U32, .value = moving});
    Id served = BUILD(builder, SpvOpIEqual, boolean, ID(turn->id), ID(key));
    EMIT(builder, SpvOpSelectionMerge, labels[STAY], LITERAL(0));
    EMIT(builder, SpvOpBranchConditional, ID(served), labels[LEAVE], labels[STAY]);
    builder_enter(builder, blocks[LEAVE]);
    starter_call(shader, (GroupCall){GROUP_BROADCAST_FIRST, .type = TYPE_U32, .value = value});
    EMIT(builder, SpvOpBranch, labels[MERGE]);
    builder_enter(builder, blocks[STAY]);
    EMIT(builder, SpvOpBranch, labels[CONTINUE]);
    builder_enter(builder, blocks[CONTINUE]);
    Id next = BUILD(builder, SpvOpIAdd, shader->u32, ID(turn->id), ID(declare_u32(module, 1)));
    inst_add_operand(module, turn, ID(next));
    inst_add_operand(module, turn, labels[CONTINUE]);
    EMIT(builder, SpvOpBranch, labels[HEADER]);
    builder_enter(builder, blocks[MERGE]);
}

// A lowering must keep the signedness, and every component.
static void build_maxima(StarterShader *shader) {
    for (Scalar scalar = SCALAR_U8; scalar < SCALAR_COUNT; scalar++) {
        GroupOp op = scalar_is_float(scalar)    ? GROUP_FMAX
                     : scalar_is_signed(scalar) ? GROUP_SMAX
                                                : GROUP_UMAX;
        for (uint32_t components = 1; components <= 4; components++) {
            starter_call(shader, (GroupCall){op, .type = {scalar, components}});
        }
    }
}

static const struct {
    const char *name;
    void (*build)(StarterShader *shader);
    uint32_t local_size[2];
    uint32_t subgroup_size; // where the target offers it; else, and for 0, its own
    const char *needs;
} STARTERS[] = {
    {"prefix-sums", build_prefix_sums, {8, 8}, 64, "scans"},
    {"fallback-features", build_fallback_features, {64, 1}, 0, "votes, ballots and broadcasts"},
    {"rotates", build_rotates, {64, 1}, 0, "rotate"},
    {"read-first-loop", build_read_first_loop, {64, 1}, 0, "broadcast-first"},
    {"maxima", build_maxima, {64, 1}, 0, "smax, umax and fmax"},
};

size_t starter_count(void) {
    return COUNT_OF(STARTERS);
}

const char *starter_name(size_t index) {
    return STARTERS[index].name;
}

bool starter_case(size_t index, const Target *target, Case *test, Error *why) {
    const uint32_t *local_size = STARTERS[index].local_size;
    StarterShader shader = starter_begin(target, local_size[0], local_size[1]);
    STARTERS[index].build(&shader);
    *test = starter_finish(&shader);
    uint32_t size = STARTERS[index].subgroup_size;
    bool offered = target_has(target, FEATURE_REQUIRED_SIZE) && size >= target->min_subgroup_size &&
                   size <= target->max_subgroup_size && size != target->subgroup_size;
    test->subgroup = (SubgroupControl){offered ? size : target->subgroup_size, .required = offered};
    bool ok = shader.calls > 0 ? target_runs(target, test, why)
                               : FAIL(why, ERROR_MACHINE, "it lacks %s", STARTERS[index].needs);
    if (!ok) {
        case_free(test);
    }
    return ok;
}
