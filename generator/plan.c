#include "generator/plan.h"

static const char *const TRAIT_NAMES[] = {
#define X(suffix, name, percent) name,
    TRAITS(X)
#undef X
};

static const uint32_t TRAIT_PERCENTS[] = {
#define X(suffix, name, percent) percent,
    TRAITS(X)
#undef X
};

static const struct {
    Trait trait;
    Feature feature;
} TRAIT_NEEDS[] = {
    {TRAIT_PUSH_CONSTANT, FEATURE_PUSH_CONSTANTS},
    {TRAIT_SPEC_CONSTANT, FEATURE_SPEC_CONSTANTS},
    {TRAIT_DOT_PRODUCT, FEATURE_DOT_PRODUCT},
    {TRAIT_STORAGE_IMAGE, FEATURE_STORAGE_IMAGES},
    {TRAIT_DESCRIPTOR_INDEXING, FEATURE_DESCRIPTOR_INDEXING},
    {TRAIT_MEMORY_MODEL, FEATURE_MEMORY_MODEL},
    {TRAIT_DEMOTE, FEATURE_DEMOTE},
    {TRAIT_TERMINATE, FEATURE_TERMINATE},
};

// A program that draws the first has the second too, unless that is avoided.
static const Trait TRAIT_BRINGS[][2] = {
    {TRAIT_REGISTER_PRESSURE, TRAIT_VECTOR},
    {TRAIT_UNIFORM_ATOMIC, TRAIT_ATOMIC},
};

static const TraitSet TRAITS_NOT_IN[SHADER_STAGE_COUNT] = {
    [SHADER_COMPUTE] = ~(TRAIT_BIT(TRAIT_DEMOTE) - 1),
    [SHADER_FRAGMENT] = TRAIT_BIT(TRAIT_SHARED_MEMORY) | TRAIT_BIT(TRAIT_RELEASE_ACQUIRE),
};

// There are 16 arithmetic ops and few of each other shape, which real shaders use as often.
static const uint32_t SHAPE_WEIGHTS[] = {
    [SHAPE_ELECT] = 5,     [SHAPE_VOTE] = 2,           [SHAPE_ALL_EQUAL] = 4,
    [SHAPE_BALLOT] = 5,    [SHAPE_INVERSE_BALLOT] = 2, [SHAPE_BIT_EXTRACT] = 2,
    [SHAPE_BIT_COUNT] = 4, [SHAPE_BIT_FIND] = 2,       [SHAPE_READ_FIRST] = 10,
    [SHAPE_READ] = 4,      [SHAPE_ARITHMETIC] = 4,     [SHAPE_PARTITION] = 3,
    [SHAPE_BARRIER] = 1,   [SHAPE_SWIZZLE] = 3,        [SHAPE_WRITE] = 2,
};

// Sums are the commonest arithmetic by far, and compilers have the most rewrites for them.
static uint32_t op_weight(GroupOp op) {
    return SHAPE_WEIGHTS[group_op_info(op)->shape] * (op == GROUP_IADD   ? 4
                                                      : op == GROUP_FADD ? 2
                                                                         : 1);
}

const char *trait_name(Trait trait) {
    return TRAIT_NAMES[trait];
}

uint32_t generator_modes(const Target *target) {
    return 1U << MODE_CORE |
           (uint32_t)target_has(target, FEATURE_UNIFORM_CONTROL_FLOW) << MODE_SUBGROUP_UNIFORM |
           (uint32_t)target_has(target, FEATURE_MAXIMAL_RECONVERGENCE) << MODE_MAXIMAL;
}

OpSupport generator_op_support(const Target *target, GroupOp op) {
    OpSupport support = {.vectors = target->ops[op].vectors && group_op_takes_vectors(op)};
    for (GroupForm form = 0; form < FORM_COUNT; form++) {
        for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
            GroupCall call = {.op = op, .form = form, .type = {scalar, 1}};
            if (target_has_call(target, &call)) {
                support.forms |= FORM_BIT(form);
                support.scalars |= SCALAR_BIT(scalar);
            }
        }
    }
    return support;
}

// A byte for each member, so that one record holds them all, and a mutator can change just one.
static uint64_t choose_members(Tape *tape, const uint32_t *percents, size_t count) {
    uint64_t members = 0;
    uint32_t choice = 0;
    for (size_t i = 0; i < count; i++) {
        choice = i % 2 ? choice >> 8 : tape_below(tape, 1 << 16);
        members |= (uint64_t)((choice & 0xFF) * 100 / 256 + percents[i] >= 100) << i;
    }
    return members;
}

static TraitSet choose_traits(Tape *tape, const Target *target, TraitSet avoided) {
    TraitSet traits = choose_members(tape, TRAIT_PERCENTS, TRAIT_COUNT);
    for (size_t i = 0; i < COUNT_OF(TRAIT_NEEDS); i++) {
        avoided |= target_has(target, TRAIT_NEEDS[i].feature) ? 0 : TRAIT_BIT(TRAIT_NEEDS[i].trait);
    }
    for (size_t i = 0; i < COUNT_OF(TRAIT_BRINGS); i++) {
        bool brings = traits & ~avoided & TRAIT_BIT(TRAIT_BRINGS[i][0]);
        traits |= brings ? TRAIT_BIT(TRAIT_BRINGS[i][1]) : 0;
    }
    return traits & ~avoided;
}

static Reconvergence choose_mode(Tape *tape, uint32_t modes) {
    uint32_t weights[] = {[MODE_CORE] = 8, [MODE_SUBGROUP_UNIFORM] = 3, [MODE_MAXIMAL] = 9};
    for (Reconvergence mode = 0; mode < MODE_COUNT; mode++) {
        weights[mode] *= modes >> mode & 1;
    }
    return modes ? (Reconvergence)tape_weighted(tape, weights, MODE_COUNT) : MODE_CORE;
}

// Vulkan, Shaders: Varying Subgroup Size, Full Subgroups, Required Subgroup Size.
static void choose_subgroup(Tape *tape, const Target *target, Plan *plan) {
    SubgroupControl *control = &plan->subgroup;
    uint32_t sizes = 2 * target->max_subgroup_size - target->min_subgroup_size; // a bit for each
    if (plan->traits & TRAIT_BIT(TRAIT_SIZE_CONTROL)) {
        control->required = tape_chance(tape, 75) && target_has(target, FEATURE_REQUIRED_SIZE);
        control->varying = !control->required && target_has(target, FEATURE_VARYING_SIZE);
        control->full = tape_chance(tape, 35) && target_has(target, FEATURE_FULL_SUBGROUPS);
    }
    bool ranges = control->varying || plan->version >= SPIRV_VERSION(6);
    control->size = control->required ? 1U << tape_member(tape, sizes) : target->subgroup_size;
    ranges &= !control->required;
    plan->smallest_size = ranges ? MIN(target->min_subgroup_size, control->size) : control->size;
    plan->largest_size = ranges ? target->max_subgroup_size : control->size;
}

static uint32_t choose_divisor(Tape *tape, uint32_t number, uint32_t most) {
    uint64_t divisors = 1 << 1;
    for (uint32_t divisor = 2; divisor <= MIN(most, 8); divisor++) {
        divisors |= (uint64_t)(number % divisor == 0) << divisor;
    }
    return tape_member(tape, divisors);
}

// Workgroups are small, since each invocation costs the simulator time.
static void choose_workgroup(Tape *tape, const Target *target, Plan *plan) {
    static const uint32_t SUBGROUPS[] = {1, 1, 1, 1, 2, 2, 2, 3, 4};
    SubgroupControl *control = &plan->subgroup;
    choose_subgroup(tape, target, plan);
    uint32_t unit = plan->largest_size; // full subgroups need local size X to be a multiple of it
    uint32_t most = MIN(target->max_invocations, target->max_local_size[0]);
    if (control->required) {
        most = MIN(most, control->size * MIN(target->max_workgroup_subgroups, MAX_INVOCATIONS));
    }
    control->full &= unit <= most;
    unit = control->full ? unit : control->size;
    uint32_t subgroups = TAPE_ONE_OF(tape, SUBGROUPS) * MAX(8 / unit, 1);
    subgroups = MIN(subgroups, MAX(128 / unit, 2));
    plan->invocations = MIN(unit * MIN(subgroups, MAX(most / unit, 1)), most);
    if (!control->full && plan->traits & TRAIT_BIT(TRAIT_PARTIAL_SUBGROUP)) {
        plan->invocations -= tape_below(tape, MIN(unit, plan->invocations));
    }
    uint32_t kept_in_x = control->full ? unit : 1;
    uint32_t rest = plan->invocations / kept_in_x;
    for (size_t axis = 1; axis < 3; axis++) {
        bool spread = plan->traits & TRAIT_BIT(TRAIT_MULTI_DIMENSIONAL);
        plan->local_size[axis] =
            choose_divisor(tape, rest, spread ? target->max_local_size[axis] : 1);
        rest /= plan->local_size[axis];
    }
    plan->local_size[0] = rest * kept_in_x;
}

// A tile has at most a word's bits of pixels, in whole blocks of four by four.
static void choose_draw(Tape *tape, const Target *target, Plan *plan) {
    static const uint32_t TILES[][3] = {{8, 4, 1}, {8, 4, 1}, {4, 8, 1}, {4, 4, 1}};
    choose_subgroup(tape, target, plan);
    memcpy(plan->local_size, TAPE_ONE_OF(tape, TILES), sizeof plan->local_size);
    plan->invocations = plan->local_size[0] * plan->local_size[1];
    bool controls_quads = target_has(target, FEATURE_QUAD_CONTROL);
    plan->relies_on_helpers =
        tape_chance(tape, 94) && plan->mode == MODE_MAXIMAL && target_has(target, FEATURE_QUAD);
    plan->quad_derivatives = (tape_chance(tape, 40) || plan->relies_on_helpers) && controls_quads;
    plan->full_quads = tape_chance(tape, 40) && controls_quads;
}

// With the varying flag, the subgroups of one draw could have different sizes.
Target plan_target(const Target *target, ShaderStage stage) {
    Target left = *target;
    if (stage == SHADER_FRAGMENT) {
        left.features &= ~(FEATURE_BIT(FEATURE_SUBGROUP_ID) | FEATURE_BIT(FEATURE_VARYING_SIZE) |
                           FEATURE_BIT(FEATURE_FULL_SUBGROUPS) | COMPUTE_ONLY_OPS);
        if (!target_has(target, FEATURE_FRAGMENT_REQUIRED_SIZE)) {
            left.features &= ~FEATURE_BIT(FEATURE_REQUIRED_SIZE);
        }
        left.min_subgroup_size =
            MIN(MAX(left.min_subgroup_size, QUAD_SIZE), left.max_subgroup_size);
    }
    return left;
}

// Each member stays with the same odds. An empty outcome is no use, and gives the whole set.
static uint64_t choose_subset(Tape *tape, uint64_t set, size_t count) {
    static const uint32_t SHARES[] = {100, 60, 35, 35, 15};
    uint32_t percents[64];
    uint32_t share = TAPE_ONE_OF(tape, SHARES);
    for (size_t i = 0; i < count; i++) {
        percents[i] = share;
    }
    uint64_t subset = set & choose_members(tape, percents, count);
    return subset ? subset : set;
}

static void choose_ops(Tape *tape, const Target *target, Plan *plan) {
    static const FormSet PARTITIONED = (FormSet)(0xFFU << FORM_PARTITIONED);
    uint64_t ops = 0;
    uint64_t amd_ops = 0;
    ScalarSet scalars = 0;
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        plan->ops[op] = generator_op_support(target, op);
        ops |= (uint64_t)(plan->ops[op].scalars != 0) << op;
        amd_ops |= (uint64_t)(group_op_info(op)->feature == FEATURE_AMD_BALLOT) << op;
        scalars |= plan->ops[op].scalars;
    }
    // Few real shaders have AMD's ops, so few programs do, unless there are no others.
    bool with_amd = tape_chance(tape, 8) || (ops & ~amd_ops) == 0;
    plan->scalars = (ScalarSet)choose_subset(tape, scalars, SCALAR_COUNT);
    ops = choose_subset(tape, with_amd ? ops : ops & ~amd_ops, GROUP_OP_COUNT);
    plan->scalars |= SCALAR_BIT(SCALAR_U32);
    bool partitions = tape_chance(tape, 35);
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        OpSupport *support = &plan->ops[op];
        plan->op_weights[op] = ops >> op & 1 ? op_weight(op) : 0;
        if (support->scalars & plan->scalars) {
            support->scalars &= plan->scalars;
        }
        if (!partitions && support->forms & ~PARTITIONED) {
            support->forms &= (FormSet)~PARTITIONED;
        }
        support->vectors &= (plan->traits & TRAIT_BIT(TRAIT_VECTOR)) != 0;
    }
}

Plan plan_program(Tape *tape, const Target *target, const GeneratorOptions *options) {
    Plan plan = {.stage = options->stage, .slices = options->workgroups};
    tape_advance(tape);
    plan.traits = choose_traits(tape, target, options->avoided | TRAITS_NOT_IN[plan.stage]);

    tape_advance(tape);
    uint32_t sizes = options->max_instructions - options->min_instructions + 1;
    plan.instructions = options->min_instructions + tape_below(tape, sizes);
    plan.mode = choose_mode(tape, options->modes & generator_modes(target));
    uint32_t versions = (target->max_spirv_version - SPIRV_VERSION(3)) / 0x100 + 1;
    plan.version = SPIRV_VERSION(3 + tape_below(tape, versions));
    (plan.stage == SHADER_FRAGMENT ? choose_draw : choose_workgroup)(tape, target, &plan);
    plan.wraps_ops = tape_chance(tape, 12) && plan.traits & TRAIT_BIT(TRAIT_CALL);

    tape_advance(tape);
    choose_ops(tape, target, &plan);
    return plan;
}
