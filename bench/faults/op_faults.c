// Faults in how one subgroup op is lowered.
#include "bench/faults/faults.h"

static bool is_arithmetic(const Site *site) {
    return group_op_info(site->call.op)->shape == SHAPE_ARITHMETIC;
}

static uint32_t bits_of(const Site *site) {
    return scalar_bits(site->call.type.scalar);
}

static Id with_op(Site *site, GroupOp op) {
    GroupCall call = site->call;
    call.op = op;
    return site_call(site, call);
}

static Id with_form(Site *site, GroupForm form) {
    GroupCall call = site->call;
    call.form = form;
    call.grouping = 0;
    return site_call(site, call);
}

// With `op` applied to its index and a constant.
static Id with_index(Site *site, SpvOp op, uint32_t constant) {
    GroupCall call = site->call;
    Id index = edit_convert(&site->builder, call.index, TYPE_U32);
    call.index = BUILD(&site->builder, op, declare_type(site->module, TYPE_U32), ID(index),
                       ID(declare_u32(site->module, constant)));
    return site_call(site, call);
}

static Id with_identity(Site *site, uint64_t bits) {
    Id first = site_call(site, (GroupCall){.op = GROUP_ELECT, .type = TYPE_BOOL});
    return site_select(site, first, declare_constant(site->module, site->call.type, bits),
                       site_call(site, site->call));
}

static Id component_of(Site *site, Id vector, uint32_t index) {
    Id scalar = declare_type(site->module, (ValueType){site->call.type.scalar, 1});
    return BUILD(&site->builder, SpvOpCompositeExtract, scalar, ID(vector), LITERAL(index));
}

// The lane's own value stays in the last component.
static Id without_last_component(Site *site) {
    uint32_t last = site->call.type.components - 1;
    Id own = component_of(site, site->call.value, last);
    Id result = site_call(site, site->call);
    return BUILD(&site->builder, SpvOpCompositeInsert, site->inst->type, ID(own), ID(result),
                 LITERAL(last));
}

// Takes the bits of `mask` from the op's result, and the others from `rest`.
static Id with_bits_from(Site *site, uint64_t mask, Id rest) {
    Builder *builder = &site->builder;
    ValueType bits = {SCALAR_U64, site->call.type.components};
    Id type = declare_type(site->module, bits);
    Id result = edit_convert(builder, site_call(site, site->call), bits);
    Id other = edit_convert(builder, rest, bits);
    Id kept = BUILD(builder, SpvOpBitwiseAnd, type, ID(result),
                    ID(declare_constant(site->module, bits, mask)));
    Id taken = BUILD(builder, SpvOpBitwiseAnd, type, ID(other),
                     ID(declare_constant(site->module, bits, ~mask)));
    Id joined = BUILD(builder, SpvOpBitwiseOr, type, ID(kept), ID(taken));
    return BUILD(builder, SpvOpBitcast, site->inst->type, ID(joined));
}

static bool is(const Site *site, GroupOp op, GroupForm form) {
    return site->call.op == op && site->call.form == form;
}

static Id scan_off_by_one(Site *site) {
    return is_arithmetic(site) && site->call.form == FORM_INCLUSIVE
               ? with_form(site, FORM_EXCLUSIVE)
               : 0;
}

static Id prefix_sum_inclusive(Site *site) {
    return is(site, GROUP_IADD, FORM_EXCLUSIVE) ? with_form(site, FORM_INCLUSIVE) : 0;
}

static Id signedness_lost(Site *site) {
    GroupOp op = site->call.op;
    return op == GROUP_SMIN || op == GROUP_SMAX
               ? with_op(site, op == GROUP_SMIN ? GROUP_UMIN : GROUP_UMAX)
               : 0;
}

static Id narrow_sign_extended(Site *site) {
    GroupOp op = site->call.op;
    return (op == GROUP_UMIN || op == GROUP_UMAX) && bits_of(site) < 32
               ? with_op(site, op == GROUP_UMIN ? GROUP_SMIN : GROUP_SMAX)
               : 0;
}

static Id product_identity(Site *site) {
    return is(site, GROUP_IMUL, FORM_EXCLUSIVE) ? with_identity(site, 0) : 0;
}

static Id and_identity(Site *site) {
    return is(site, GROUP_AND, FORM_EXCLUSIVE) ? with_identity(site, 1) : 0;
}

static Id first_drops_component(Site *site) {
    return site->call.op == GROUP_BROADCAST_FIRST && site->call.type.components > 1
               ? without_last_component(site)
               : 0;
}

static Id vec3_drops_component(Site *site) {
    return is_arithmetic(site) && site->call.type.components == 3 ? without_last_component(site)
                                                                  : 0;
}

static Id all_equal_first_component(Site *site) {
    GroupCall call = site->call;
    if (call.op != GROUP_ALL_EQUAL || call.type.components == 1) {
        return 0;
    }
    call.value = component_of(site, call.value, 0);
    call.type.components = 1;
    return site_call(site, call);
}

static Id shuffle_moves_half(Site *site) {
    return group_op_info(site->call.op)->shape == SHAPE_READ && bits_of(site) == 64
               ? with_bits_from(site, UINT32_MAX, site->call.value)
               : 0;
}

static Id sum_loses_high_half(Site *site) {
    return site->call.op == GROUP_IADD && bits_of(site) == 64
               ? with_bits_from(site, UINT32_MAX, edit_zero(site->module, site->inst->type))
               : 0;
}

static Id ballot_has_inactive(Site *site) {
    if (site->call.op != GROUP_BALLOT) {
        return 0;
    }
    Builder *builder = &site->builder;
    Id type = site->inst->type;
    Id below = build_load_builtin(builder, SpvBuiltInSubgroupLtMask, TYPE_BALLOT);
    Id rest = build_load_builtin(builder, SpvBuiltInSubgroupGeMask, TYPE_BALLOT);
    Id all = BUILD(builder, SpvOpBitwiseOr, type, ID(below), ID(rest));
    Id present = site_present(site);
    Id absent = BUILD(builder, SpvOpBitwiseXor, type, ID(all), ID(present));
    Id ballot = site_call(site, site->call);
    return BUILD(builder, SpvOpBitwiseOr, type, ID(ballot), ID(absent));
}

// The op's result where all lanes are present, else 0: what absent lanes' registers would give.
static Id zero_unless_full(Site *site) {
    Id present = site_present_count(site);
    Id size = site_builtin(site, SpvBuiltInSubgroupSize);
    Id full = BUILD(&site->builder, SpvOpIEqual, declare_type(site->module, TYPE_BOOL), ID(present),
                    ID(size));
    return site_select(site, full, site_call(site, site->call),
                       edit_zero(site->module, site->inst->type));
}

static Id all_reads_inactive(Site *site) {
    return site->call.op == GROUP_ALL ? zero_unless_full(site) : 0;
}

static Id umin_reads_inactive(Site *site) {
    return is(site, GROUP_UMIN, FORM_PLAIN) ? zero_unless_full(site) : 0;
}

static Id elect_lane_zero(Site *site) {
    if (site->call.op != GROUP_ELECT) {
        return 0;
    }
    Id lane = site_builtin(site, SpvBuiltInSubgroupLocalInvocationId);
    return BUILD(&site->builder, SpvOpIEqual, site->inst->type, ID(lane),
                 ID(declare_u32(site->module, 0)));
}

static Id constant_sum_folded(Site *site) {
    return is(site, GROUP_IADD, FORM_PLAIN) && value_is_constant(site->module, site->call.value)
               ? site->call.value
               : 0;
}

static Id constant_xor_folded(Site *site) {
    return (site->call.op == GROUP_XOR || site->call.op == GROUP_LOGICAL_XOR) &&
                   value_is_constant(site->module, site->call.value)
               ? site->call.value
               : 0;
}

static Id shuffle_down_goes_up(Site *site) {
    return site->call.op == GROUP_SHUFFLE_DOWN ? with_op(site, GROUP_SHUFFLE_UP) : 0;
}

static Id xor_mask_truncated(Site *site) {
    return site->call.op == GROUP_SHUFFLE_XOR ? with_index(site, SpvOpBitwiseAnd, 1) : 0;
}

static Id quad_swap_mixed_up(Site *site) {
    uint64_t direction = 0;
    GroupCall call = site->call;
    if (call.op != GROUP_QUAD_SWAP || !module_constant(site->module, call.index, &direction) ||
        direction != 2) {
        return 0;
    }
    call.index = declare_u32(site->module, 1);
    return site_call(site, call);
}

static Id rotate_off_by_one(Site *site) {
    return site->call.op == GROUP_ROTATE ? with_index(site, SpvOpIAdd, 1) : 0;
}

static Id cluster_ignored(Site *site) {
    return is_arithmetic(site) && site->call.form == FORM_CLUSTERED ? with_form(site, FORM_PLAIN)
                                                                    : 0;
}

static Id partition_ignored(Site *site) {
    return site->call.form == FORM_PARTITIONED ? with_form(site, FORM_PLAIN) : 0;
}

static Id bit_count_inclusive(Site *site) {
    return is(site, GROUP_BIT_COUNT, FORM_EXCLUSIVE) ? with_form(site, FORM_INCLUSIVE) : 0;
}

static Id msb_is_lsb(Site *site) {
    return site->call.op == GROUP_FIND_MSB ? with_op(site, GROUP_FIND_LSB) : 0;
}

static Id half_max_is_min(Site *site) {
    return site->call.op == GROUP_FMAX && bits_of(site) == 16 ? with_op(site, GROUP_FMIN) : 0;
}

static Id narrow_cluster_refused(Site *site) {
    if (site->call.form == FORM_CLUSTERED && bits_of(site) == 8) {
        error_set(site->refusal, ERROR_INPUT, "cannot select %%%u, instruction %u", site->inst->id,
                  site->inst->position);
    }
    return 0;
}

const Fault OP_FAULTS[] = {
    {"scan-off-by-one", "every inclusive scan is exclusive", scan_off_by_one},
    {"prefix-sum-inclusive", "an exclusive sum includes its own lane", prefix_sum_inclusive},
    {"signedness-lost", "signed min and max compare unsigned", signedness_lost},
    {"narrow-sign-extended", "8- and 16-bit unsigned min and max compare signed",
     narrow_sign_extended},
    {"product-identity", "an exclusive product starts from 0", product_identity},
    {"and-identity", "an exclusive AND starts from 1", and_identity},
    {"first-drops-component", "BroadcastFirst misses a vector's last component",
     first_drops_component},
    {"vec3-drops-component", "arithmetic misses the last of three components",
     vec3_drops_component},
    {"all-equal-first-component", "AllEqual compares only a vector's first component",
     all_equal_first_component},
    {"shuffle-moves-half", "a 64-bit read from another lane moves the low half",
     shuffle_moves_half},
    {"sum-loses-high-half", "a 64-bit sum is done in 32 bits", sum_loses_high_half},
    {"ballot-has-inactive", "a ballot has the bits of inactive lanes", ballot_has_inactive},
    {"all-reads-inactive", "inactive lanes vote false in All", all_reads_inactive},
    {"umin-reads-inactive", "inactive lanes give 0 to an unsigned minimum", umin_reads_inactive},
    {"elect-lane-zero", "Elect picks lane 0, active or not", elect_lane_zero},
    {"constant-sum-folded", "a constant's sum is folded without the lane count",
     constant_sum_folded},
    {"constant-xor-folded", "a constant's XOR is folded without the lane count",
     constant_xor_folded},
    {"shuffle-down-goes-up", "ShuffleDown reads from below", shuffle_down_goes_up},
    {"xor-mask-truncated", "ShuffleXor uses one bit of its mask", xor_mask_truncated},
    {"quad-swap-mixed-up", "a diagonal quad swap is vertical", quad_swap_mixed_up},
    {"rotate-off-by-one", "Rotate goes one lane too far", rotate_off_by_one},
    {"cluster-ignored", "a clustered reduction takes the whole subgroup", cluster_ignored},
    {"partition-ignored", "a partitioned reduction takes the whole subgroup", partition_ignored},
    {"bit-count-inclusive", "an exclusive bit count includes its own lane", bit_count_inclusive},
    {"msb-is-lsb", "FindMSB finds the lowest bit", msb_is_lsb},
    {"half-max-is-min", "FMax of halves is FMin", half_max_is_min},
    {"narrow-cluster-refused", "a clustered op on 8 bits does not compile", narrow_cluster_refused},
    {0},
};
